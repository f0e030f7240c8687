package crawl_test

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/extract"
)

func TestRedirectsFile(t *testing.T) {
	for _, c := range []struct{ rules, href, want string }{
		{"/old /new.html", "/old", "warning:moved"},
		{"\ufeff# note\r\n\r\n/old/  /new.html  302 # why\r\n", "/old", ""},
		{"/old /gone.html 302", "/old", "broken:not-found"},
		{"/old /new.html 302", "/old#here", ""},
		{"/old /new.html 302", "/old#gone", "broken:missing-fragment"},
		{"/blog/* /news/:splat 302", "/blog/2020/a", ""},
		{"/blog/* /news/:splat 302", "/blog/2020/b", "broken:not-found"},
		{"/p/:name/:year /news/:year/:name 302", "/p/a/2020", ""},
		{"/p/:name /new.html 302", "/p/a/b", "broken:not-found"},
		{"/shop id=:id /news/2020/:id 302", "/shop?id=a", ""},
		{"/shop id=:id /news/2020/:id 302", "/shop", "broken:not-found"},
		{"/new.html /gone.html 302", "/new.html", ""},
		{"/new.html /gone.html 302!", "/new.html", "broken:not-found"},
		{"/*.php /new.html 302", "/a.php", "broken:not-found"},
		{"/a/v:x /new.html 302", "/a/v1", "broken:not-found"},
		{"/old new.html 302", "/old", "broken:not-found"},
		{"/a /b\r/old /new.html 302\r", "/old", ""},
		{"/old /new.html 410", "/old", "broken:not-found"},
		{"/* /new.html 200", "/any/route#here", ""},
		{"/* /new.html 200", "/logo.png", "broken:not-found"},
		{"/* /new.html 404", "/any", "broken:not-found"},
		{"/a /b 302\n/b /a 302", "/a", "broken:redirect-loop"},
		{"/old /new.html 302 Country=nz", "/old", "broken:not-found"},
		{"/old/* /gone 302\n/old/a /new.html 302", "/old/a", "broken:not-found"},
	} {
		t.Run(c.rules+" "+c.href, func(t *testing.T) {
			r := run(t, crawl.Options{Offline: true}, Folder(t, map[string]string{
				"_redirects": c.rules, "index.html": Links(c.href), "new.html": "<p id=here>", "news/2020/a.html": "",
			}))
			if c.want == "" {
				expect(t, r)
			} else {
				expect(t, r, c.want+" "+c.href)
			}
		})
	}
}

func TestRedirectsBelowASitePrefix(t *testing.T) {
	dir := Folder(t, map[string]string{
		"_redirects": "/a /new.html 302\n/project/b /project/new.html 302\n/hidden.html /new.html 302!\nnonsense",
		"index.html": Links("a", "b", "c"), "new.html": "", "hidden.html": Links("gone"),
	})
	var hints []string
	r := run(t, crawl.Options{SiteURL: "https://example.com/project/", Hint: func(s string) { hints = append(hints, s) }}, dir)
	expect(t, r, "broken:not-found c", "broken:not-found gone")
	if len(hints) != 1 || !strings.Contains(hints[0], "line 4") {
		t.Errorf("hints: %q", hints)
	}
}

func TestIndexFilesAndPrettyURLs(t *testing.T) {
	dir := Folder(t, map[string]string{"top.html": Links("a/", "b"), "a/default.html": "", "b.html": ""})
	expect(t, run(t, crawl.Options{}, dir), "broken:not-found a/")
	expect(t, run(t, crawl.Options{IndexFiles: []string{"default.html"}, NoPrettyURLs: true}, dir), "broken:not-found b")
}

func TestRemap(t *testing.T) {
	s := New(t)
	s.Add("/isbn/9780134190440", Page())
	remaps := []crawl.Remap{
		{Pattern: regexp.MustCompile(`^urn:isbn:(.*)`), Replacement: s.URL + "/isbn/$1"},
		{Pattern: regexp.MustCompile(`^https://old\.example`), Replacement: "http://"},
	}
	expect(t, runLinks(t, crawl.Options{Remaps: remaps}, "urn:isbn:9780134190440", "urn:isbn:0131103628", "https://old.example"),
		"broken:not-found urn:isbn:0131103628", "malformed:invalid-url https://old.example")
}

func TestGitignore(t *testing.T) {
	files := map[string]string{
		".gitignore":     "build/\r\n*.tmp.md\n!keep.tmp.md\n/top.md\n",
		"sub/.gitignore": "local.md\n",
		"README.md":      "[still there](build/a.md)",
	}
	for _, name := range strings.Fields("build/a.md sub/build/a.md a.tmp.md keep.tmp.md top.md sub/top.md sub/local.md local.md node_modules/a.md") {
		files[name] = "[x](/gone/" + name + ")"
	}
	dir := Folder(t, files)
	expect(t, run(t, crawl.Options{}, dir), "broken:not-found /gone/keep.tmp.md", "broken:not-found /gone/sub/top.md", "broken:not-found /gone/local.md")
	expect(t, run(t, crawl.Options{}, filepath.Join(dir, "build")), "broken:not-found /gone/build/a.md")
}

func TestHintAtTheSitesAddress(t *testing.T) {
	canonical := func(href string) string { return `<link rel=canonical href="` + href + `">` }
	for want, files := range map[string]map[string]string{
		"add --site-url https://example.com/project/": {"guide/index.html": canonical("https://example.com/project/guide/")},
		"add --site-url https://example.com/":         {"sitemap.xml": "<urlset><url><loc>https://example.com/a</loc></url><url><loc>https://example.com/b</loc></url></urlset>"},
		"add --root-dir public":                       {"public/guide/a.html": canonical("/guide/a.html")},
		"":                                            {"a.html": canonical("/a"), "b.html": canonical("https://example.com/another")},
	} {
		t.Chdir(Folder(t, files))
		hint := ""
		run(t, crawl.Options{Offline: true, Hint: func(s string) { hint = s }})
		if !strings.HasSuffix(hint, want) || want == "" && hint != "" {
			t.Errorf("got %q, want %q", hint, want)
		}
	}
}

func TestARepositoryIsNoStaticHost(t *testing.T) {
	dir := Folder(t, map[string]string{
		"README.md": "# Intro\n[1](sub/#setup) [2](guide) [3](bare#gone) [4](#readme) [5](#INTRO) [6](gone.png)", "index.html": Links("guide", "bare/", "gone.png"),
		"sub/README.md": "## Setup", "sub/index.html": "", "guide.html": "", "bare/x.txt": "",
	})
	always := []string{"broken:not-found guide", "broken:missing-fragment bare#gone", "broken:not-found bare/", "broken:not-found gone.png", "broken:not-found gone.png"}
	r := run(t, crawl.Options{}, dir)
	expect(t, r, always...)
	equal(t, "findings", len(r.Findings), 4)
	expect(t, run(t, crawl.Options{SlugStyle: extract.MkDocs}, dir), append(always, "broken:missing-fragment #readme", "broken:missing-fragment #INTRO")...)
}

func TestOptionsAreValidated(t *testing.T) {
	for option, o := range map[string]crawl.Options{
		"MaxConcurrency": {MaxConcurrency: -1}, "MaxRetries": {MaxRetries: new(-1)}, "Exclude": {Exclude: []*regexp.Regexp{nil}},
		"SiteURL": {SiteURL: "example"}, "RootDir": {RootDir: "gone"}, "ExcludePaths": {ExcludePaths: []string{"["}}, "InputFormat": {InputFormat: 200},
		"Offline": {Offline: true, Inputs: []string{"https://a.test/"}},
	} {
		_, err := crawl.Run(t.Context(), o)
		if e, ok := errors.AsType[*crawl.OptionError](err); !ok || e.Option != option || strings.Contains(e.Error(), "--") {
			t.Errorf("%s: got %v", option, err)
		}
	}
}
