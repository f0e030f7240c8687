package fetch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

func TestFiles(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{"a #1.txt": "text", "huge": ""})
	if err := os.Truncate(filepath.Join(dir, "huge"), 1<<30); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a #1.txt": "text", ".": "", "gone": "broken not-found", "huge": "unverified too-large"} {
		expect(t, Files{files.NewTree(nil)}, string(FileURL(filepath.Join(dir, name))), want)
	}
	if !onWindows {
		expect(t, Files{files.NewTree(nil)}, "file://pc/share/a", "unverified remote-file")
	}
}

func TestWindowsPaths(t *testing.T) {
	for u, want := range map[uriresolve.URL]string{"file:///C:/Web/a%20b.html": "C:/Web/a b.html", "file://pc/share/a": "//pc/share/a"} {
		if got, ok := filePath(u, true); got != want || !ok || fileURL(want) != u {
			t.Errorf("%s is %q, %v on Windows, and back %s", u, got, ok, fileURL(want))
		}
		if _, ok := filePath(u, false); ok {
			t.Errorf("%s has a path on Unix", u)
		}
	}
	if got, _ := filePath("file:////pc/share/a", true); got != "//pc/share/a" {
		t.Errorf("got %q", got)
	}
}
