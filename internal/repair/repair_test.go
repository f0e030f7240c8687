package repair_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/internal/repair"
	"github.com/linkvet/linkvet/report"
)

func check(t *testing.T, page string) (r *report.Report, file string) {
	dir := testsite.Folder(t, map[string]string{"index.html": page, "a.html": ""})
	r, err := crawl.Run(t.Context(), crawl.Options{Inputs: []string{dir}, Offline: true, KeepPages: true})
	if err != nil {
		t.Fatal(err)
	}
	return r, filepath.Join(dir, "index.html")
}

func TestAFileThatChangedIsLeft(t *testing.T) {
	const edited = "<a href=A.html>edited"
	for _, editFirst := range []bool{true, false} {
		r, file := check(t, "<a href=A.html>")
		var told error
		tell := func(_ string, why error) { told = why }
		edit := func(now bool) {
			if now && os.WriteFile(file, []byte(edited), 0o644) != nil {
				t.Fatal("cannot edit the file")
			}
		}
		edit(editFirst)
		changes := repair.Plan(r, r.Inputs, tell)
		edit(!editFirst)
		repair.Apply(r, changes, tell)
		files, _ := os.ReadDir(filepath.Dir(file))
		if now, _ := os.ReadFile(file); string(now) != edited || told == nil || !r.Fails(false) || len(files) != 2 {
			t.Errorf("the file is %q, the reason %v, and the folder has %v", now, told, files)
		}
	}
}

func TestADiffHasNoPasswordAndNoCommand(t *testing.T) {
	r, _ := check(t, "::error::x\n\t<a href=A.html>\x1b[2J\n\t<a href=ftp://ann:secret@example.com/> ##[error]\n")
	diff := repair.Plan(r, r.Inputs, nil)[0].Diff()
	for _, unwanted := range []string{" ::error", "\x1b", "secret", "##["} {
		if strings.Contains(diff, unwanted) || !strings.Contains(diff, "<a href=a.html>") {
			t.Errorf("%q is in\n%s", unwanted, diff)
		}
	}
}
