package files

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
)

func TestWalk(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{
		"site/index.html": "", "site/about.html": "", "site/a b.txt": "", "site/guide/index.html": "", "site/guide/README.md": "",
		"site/files/x.txt": "", "site/news.html": "", "site/news/1.html": "", "site/node_modules/m.html": "", "outside/o.html": "",
		"site/same -> guide": "", "site/out -> ../outside": "", "site/guide/up -> ..": "", "site/lost.html -> nowhere": "", "site/me -> me": "",
	})
	var got []string
	for w := range (Dir{NewTree(nil), filepath.Join(dir, "site")}).Walk("", func(name string) bool { return name == "news/" }) {
		got = append(got, map[bool]string{true: "loop:"}[w.Loop]+map[bool]string{true: "bad:"}[w.Err != nil]+w.Name)
	}
	want := "a b.txt,about.html,files/x.txt,guide/README.md,guide/index.html,loop:guide/up/,index.html,bad:lost.html,bad:me,news.html,out/o.html"
	if !slices.Equal(got, strings.Split(want, ",")) {
		t.Errorf("got %q", got)
	}
}
