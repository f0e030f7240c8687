package testsite

import (
	"fmt"
	"os"
	"sync"
	"testing"
)

const noBrowser = "the browser tests are skipped, since there is no Chromium on PATH"

var tellOnce sync.Once

// Browser returns the Chromium that find finds. Without one the test is skipped, or fails if LINKVET_REQUIRE_BROWSER is set.
func Browser(t testing.TB, find func(name string) (string, error)) string {
	t.Helper()
	program, err := find("")
	if err == nil {
		return program
	}
	if os.Getenv("LINKVET_REQUIRE_BROWSER") != "" {
		t.Fatal(err)
	}
	// Without -v, go test shows nothing that a passing package prints.
	tellOnce.Do(func() {
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			fmt.Fprintln(terminal, noBrowser)
			terminal.Close()
		}
	})
	t.Skip(noBrowser)
	return ""
}
