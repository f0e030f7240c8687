// Package layout tests that the code keeps to docs/architecture.md.
package layout

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestImportsPointDownTheTable(t *testing.T) {
	const module = "github.com/linkvet/linkvet/"
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	table, _, _ := strings.Cut(string(page), "## A link's way")
	rows := map[string]int{}
	for i, row := range regexp.MustCompile(`(?m)^\|[^|]*`).FindAllString(table, -1) {
		for _, name := range regexp.MustCompile(`[a-z/]+`).FindAllString(row, -1) {
			rows[module+name] = i
		}
	}
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		names := strings.Fields(line)
		if strings.HasPrefix(names[0], module+"dev/") {
			continue
		}
		if rows[names[0]] == 0 {
			t.Errorf("%s is not in the table", names[0])
		}
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && rows[imported] <= rows[names[0]] {
				t.Errorf("%s imports %s, which is not below it", names[0], imported)
			}
		}
	}
}
