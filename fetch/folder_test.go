package fetch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/uriresolve"
)

func newFolder(t *testing.T) *Folder {
	dir := testsite.Folder(t, map[string]string{
		"site/index.html": "home", "site/about.html": "about", "site/a b.txt": "space", "site/guide/index.html": "guide",
		"site/files/x.txt": "x", "site/news.html": "news", "site/news/1.html": "1", "site/node_modules/m.html": "", "outside/o.html": "o",
		"site/same -> guide": "", "site/out -> ../outside": "", "site/guide/up -> ..": "", "site/lost.html -> nowhere": "", "site/me -> me": "",
	})
	return &Folder{Dir: filepath.Join(dir, "site"), URL: "https://h/p/", IndexFiles: []string{"index.html"}, PrettyURLs: true}
}

func TestFolderAnswersAsAStaticHost(t *testing.T) {
	f := newFolder(t)
	for path, want := range map[string]string{
		"/about.html": "about", "/a%20b.txt": "space", "/out/o.html": "o", "/same/up/about.html": "about",
		"": "-> https://h/p/index.html", "/guide": "-> https://h/p/guide/index.html", "/guide//?q": "-> https://h/p/guide/index.html",
		"/about": "-> https://h/p/about.html", "/%61bout.html": "-> https://h/p/about.html", "/news": "-> https://h/p/news.html",
		"/files/": "directory", "/about.html/": "broken not-found", "/files%2Fx.txt": "broken not-found",
		"/..%2Foutside%2Fo.html": "broken not-found", "/%2E%2E/outside/o.html": "broken not-found",
		"/Guide/": "broken wrong-case: the name on disk is guide/index.html", "/ABOUT": "broken wrong-case",
		"/lost.html": "broken not-found: it is a symbolic link to", "/me": "broken not-found: it is a symbolic link that loops",
	} {
		expect(t, f, "https://h/p"+path, want)
	}
	f.PrettyURLs = false
	expect(t, f, "https://h/p/about", "broken not-found")
	if f.Serves("https://h/private") {
		t.Error("a folder at /p/ serves /private")
	}
}

func TestWalk(t *testing.T) {
	var got []string
	for w := range newFolder(t).Walk("", func(name string) bool { return name == "news/" }) {
		got = append(got, map[bool]string{true: "loop:"}[w.Loop]+map[bool]string{true: "bad:"}[w.Failure != nil]+w.Name)
	}
	want := "a b.txt,about.html,files/x.txt,guide/index.html,loop:guide/up/,index.html,bad:lost.html,bad:me,news.html,out/o.html"
	if !slices.Equal(got, strings.Split(want, ",")) {
		t.Errorf("got %q", got)
	}
}

func TestFiles(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{"a #1.txt": "text", "huge": ""})
	if err := os.Truncate(filepath.Join(dir, "huge"), 1<<30); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a #1.txt": "text", ".": "", "gone": "broken not-found", "huge": "unverified too-large"} {
		expect(t, new(Files), string(FileURL(filepath.Join(dir, name))), want)
	}
	if !onWindows {
		expect(t, new(Files), "file://pc/share/a", "unverified remote-file")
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

func FuzzRules(f *testing.F) {
	f.Add("/a/:b/* x=:y /c/:splat/:y 302!\n!/d/**\n[e", "/a/b/c", "x=1")
	f.Fuzz(func(t *testing.T, text, path, query string) {
		if rule, _ := parseRedirects(text, "https://example.com").match(path, query, true); rule != nil && !rule.forced {
			t.Errorf("a rule that is not forced hides a file: %+v", rule)
		}
	})
}
