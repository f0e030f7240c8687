package dialect

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

func newFolder(t *testing.T) Folder {
	dir := testsite.Folder(t, map[string]string{
		"site/index.html": "", "site/about.html": "", "site/a b.txt": "", "site/guide/index.html": "", "site/guide/README.md": "",
		"site/files/x.txt": "", "site/news.html": "", "site/news/1.html": "", "site/node_modules/m.html": "", "outside/o.html": "",
		"site/same -> guide": "", "site/out -> ../outside": "", "site/guide/up -> ..": "", "site/lost.html -> nowhere": "", "site/me -> me": "",
	})
	return Folder{Dir: files.Dir{Tree: files.NewTree(nil), Path: filepath.Join(dir, "site")}, URL: "https://h/p/"}
}

func expectFinds(t *testing.T, d Dialect, cases map[string]string) {
	t.Helper()
	for path, want := range cases {
		found := d.Find(uriresolve.URL("https://h/p" + path))
		got := found.File
		if found.Listing {
			got = "a listing"
		} else if found.Failure != nil {
			got = string(found.Failure.Reason) + ": " + found.Failure.Message
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestAStaticHost(t *testing.T) {
	s := &Static{Folder: newFolder(t), IndexFiles: []string{"index.html"}, PrettyURLs: true}
	expectFinds(t, s, map[string]string{
		"/about.html": "about.html", "/a%20b.txt": "a b.txt", "/out/o.html": "out/o.html", "/same/up/about.html": "same/up/about.html",
		"": "index.html", "/guide": "guide/index.html", "/guide//?q": "guide/index.html", "/about": "about.html", "/%61bout.html": "about.html", "/news": "news.html",
		"/files/": "not-found: the folder has no index", "/about.html/": "not-found", "/files%2Fx.txt": "not-found",
		"/..%2Foutside%2Fo.html": "not-found", "/%2E%2E/outside/o.html": "not-found",
		"/Guide/": "wrong-case: the name on disk is guide/index.html", "/ABOUT": "wrong-case",
		"/lost.html": "not-found: it is a symbolic link to", "/me": "not-found: it is a symbolic link that loops",
	})
	s.PrettyURLs = false
	expectFinds(t, s, map[string]string{"/about": "not-found"})
	if s.Serves("https://h/private") {
		t.Error("a folder at /p/ serves /private")
	}
}

func TestARepository(t *testing.T) {
	expectFinds(t, &Repository{Folder: newFolder(t)}, map[string]string{
		"/guide": "guide/README.md", "/guide/index.html": "guide/index.html", "/about": "not-found", "/news": "a listing", "/FILES/": "wrong-case",
	})
}

func FuzzRules(f *testing.F) {
	f.Add("/a/:b/* x=:y /c/:splat/:y 302!\n!/d/**\n[e", "/a/b/c", "x=1")
	f.Fuzz(func(t *testing.T, text, path, query string) {
		if rule, _ := parseRedirects(text, "https://example.com").match(path, query, true); rule != nil && !rule.forced {
			t.Errorf("a rule that is not forced hides a file: %+v", rule)
		}
	})
}
