package site

import (
	"slices"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
)

func TestWhichFilesArePagesAndUnderWhoseRules(t *testing.T) {
	t.Chdir(testsite.Folder(t, map[string]string{".gitignore": "public\n", "a.md": "", "b.html": "", "c.png": "", "draft.md": "", "public/index.html": "", ".git/HEAD": ""}))
	s, in, err := Open(Config{Tree: files.NewTree(nil), Excluded: Globs{"draft.md"}}, []string{".", "public"})
	if err != nil {
		t.Fatal(err)
	}
	contents, err := s.Gather(in, extract.Unknown)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range contents.Documents {
		got = append(got, s.PageName(d.URL)+map[bool]string{true: " as a source"}[s.MountOf(d.URL).Rules.ShowsSource()])
	}
	if !slices.Equal(got, []string{"a.md as a source", "b.html", "public/index.html"}) || contents.LeftOut[report.Excluded] != 1 {
		t.Errorf("got %q, and left out %v", got, contents.LeftOut)
	}
}
