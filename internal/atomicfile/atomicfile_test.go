package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/linkvet/linkvet/dev/testsite"
)

func TestASweepTakesOnlyWhatWasAbandoned(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{"a": "old", ".b.linkvet-ABCD2345": "", ".a.linkvet-notes": "", "a.linkvet-ABCD2345": ""})
	name, past := filepath.Join(dir, "a"), time.Now().Add(-time.Hour)
	err := errors.Join(os.Chtimes(filepath.Join(dir, ".b.linkvet-ABCD2345"), past, past), Write(name, []byte("new"), func() error {
		Sweep(name)
		return nil
	}))
	text, _ := os.ReadFile(name)
	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	if want := []string{filepath.Join(dir, ".a.linkvet-notes"), name, name + ".linkvet-ABCD2345"}; err != nil || string(text) != "new" || !slices.Equal(left, want) {
		t.Errorf("got %v, %q and %q", err, text, left)
	}
}

func TestAFailedWriteLeavesTheOldContent(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{"a": "old"})
	err := Stream(filepath.Join(dir, "a"), func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, io.ErrShortWrite)
	}, nil)
	text, _ := os.ReadFile(filepath.Join(dir, "a"))
	if left, _ := os.ReadDir(dir); !errors.Is(err, io.ErrShortWrite) || string(text) != "old" || len(left) != 1 {
		t.Errorf("got %v, %q and %v", err, text, left)
	}
}
