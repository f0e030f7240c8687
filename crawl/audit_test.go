package crawl_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

// suggestions returns the suggestion for each href, with "!" after a certain one.
func suggestions(r *report.Report) map[string]string {
	all := map[string]string{}
	for _, f := range r.Findings {
		for _, s := range f.Sources {
			if all[s.Href] = s.Suggestion; s.Certain {
				all[s.Href] += "!"
			}
		}
	}
	return all
}

func expectSuggestions(t *testing.T, r *report.Report, want map[string]string) {
	t.Helper()
	got := suggestions(r)
	for href, suggestion := range want {
		if have, ok := got[href]; !ok || have != suggestion {
			t.Errorf("%s: got %q (a finding: %v), want %q", href, have, ok, suggestion)
		}
	}
}

func TestSuggestionsInAFolder(t *testing.T) {
	const site = "https://example.com/project/"
	want := map[string]string{
		"../About.html?a=1#team": "../about.html?a=1#team!", "../About": "../about!", "/project/Guide/": "/project/guide/!",
		site + "ABOUT.html": site + "about.html!", "//example.com/project/About.html": "//example.com/project/about.html!",
		"../About.html#gone": "../about.html#gone", "../about.md#team": "../about.html#team!", "../guide.md": "../guide/!", "../about/": "../about.html",
		"./instalation.html": "./installation.html", "installation.htlm": "installation.html", "../giude/": "../guide/", "../guide/indx.html": "../guide/index.html",
		"pricing.html": "../shop/pricing.html", "../shpo/faq.html": "../shop/faq.html", "faq.html#returns": "../shop/faq.html#returns",
		"/about.html#team": "/project/about.html#team", "../logo.jpg": "../logo.png", "../Café.html": "../café.html!", "../Caf%C3%A9.html": "../caf%C3%A9.html!",
		"../a b.html": "../a%20b.html!", "../about.html?a|b": "../about.html?a%7Cb!", "../../../project/about.html": "../about.html",
		"ann@example.com": "mailto:ann@example.com", "example.com": "https://example.com", "https//example.org/a": "https://example.org/a",
		"htp://example.com": "http://example.com", "localhost:3000/a": "http://localhost:3000/a",
		"../about.html#Team": "../about.html#team", "../about.html#our_history": "../about.html#our-history", "../about.html#histroy-2": "../about.html#history-2",
		"../Ruled.html": "../ruled.html", "../Stub.html": "../stub.html", "../about.html#contact": "../about.html#contact-us",
		// These have no likely target, or several.
		"faq.html": "", "v3.html": "", "car.html": "", "uninstallation-notes.html": "", "setup.py": "", "icon@2x.png": "", "/elsewhere": "",
		"../about.html#history-3": "", "../about.html#java.nio": "", "/project/old/pricing/index.html": "", "../about.html#step": "", "../about.html?{{id}}": "",
	}
	files := map[string]string{
		"docs/page.html":  Links(slices.Collect(maps.Keys(want))...),
		"about.html":      "<p id=team><p id=our-history><p id=history-2><p id=contact-us><p id=java.io><p id=step-one><p id=step-two>",
		"shop/faq.html":   "<p id=returns>",
		"notes/README.md": "[a](Other.md) [b](../notes/other/#title) [c](other.md#titel)", "notes/other.md": "# Title",
		"_redirects": "/ruled.html /about.html 410!", "ruled.html": "", "stub.html": `<meta http-equiv=refresh content="0;url=nowhere">`,
		"based.html": `<base href="shop/">` + Links("About.html"),
	}
	for _, name := range []string{"guide/index.html", "docs/installation.html", "shop/pricing.html", "help/faq.html", "logo.png", "café.html", "a b.html", "docs/v2.html", "docs/cat.html"} {
		files[name] = ""
	}
	maps.Copy(want, map[string]string{"Other.md": "other.md!", "../notes/other/#title": "other.md#title", "other.md#titel": "other.md#title", "About.html": "../about.html"})
	expectSuggestions(t, run(t, crawl.Options{Offline: true, SiteURL: site}, Folder(t, files)), want)
}

func TestSuggestionsForRedirects(t *testing.T) {
	s := New(t)
	s.Add("*", Reply(200, "<p id=a><p id=b>"))
	s.Add("/next", Redirect(302, "/new"))
	s.Add("/docs/gone", http.NotFound)
	s.Add("/docs/instalation", http.NotFound)
	for from, to := range map[string]string{
		"/docs/old": "/docs/new", "/2016/tides.html": "/blog/tides/", "/article": "/404.html", "/blog/2016/tide-tables/": "/developers/",
		"/part": "/new#b", "/member": "/users/sign_in", "/old-post": "/en/", "/track": "/new?visit=1", "/twice": "/next",
		"/account": "/users/log_in", "/post": "/en/index.html", "/cart": "/new;jsessionid=1", "/list?v=1": "/new?v=1&session=2",
	} {
		s.Add(from, Redirect(301, to))
	}
	want := map[string]string{
		"old#a": "new#a!", s.URL + "/docs/old": s.URL + "/docs/new", "/2016/tides.html": "/blog/tides/!", "/article": "", "/blog/2016/tide-tables/": "",
		"/part#a": "/new#b", "/member": "", "/old-post": "",
		"/track": "/new?visit=1", "/twice": "/next", "instalation": "installation", "gone": "",
		"/account": "", "/post": "", "/cart": "/new;jsessionid=1", "/list?v=1": "/new?v=1&session=2",
	}
	expectSuggestions(t, run(t, crawl.Options{}, s.Add("/docs/", Page(append(slices.Collect(maps.Keys(want)), "installation")...))), want)
}

func TestOrphansAndTheGraph(t *testing.T) {
	r := run(t, crawl.Options{Orphans: true, KeepGraph: true}, Folder(t, map[string]string{
		"index.html": Links("a", "sub/", "old.html"), "a.html": Links("a.html#top"), "sub/index.html": "", "404.html": "",
		"old.html": `<meta http-equiv=refresh content="0;url=new.html">`, "new.html": "", "alone.html": Links("alone.html", "index.html"),
		"sitemap.xml": "<urlset><url><loc>/alone.html</loc></url></urlset>",
	}))
	if len(r.Findings) != 1 || r.Findings[0].Reason != report.Orphan || !strings.HasSuffix(r.Findings[0].URL, "/alone.html") {
		t.Errorf("got %+v", r.Findings)
	}
	edges := 0
	for _, page := range r.Pages {
		edges += len(page.Links)
	}
	equal(t, "edges", edges, 5)
}

type setCache struct{ has, added map[string]bool }

func (c setCache) Has(url string) bool { return c.has[url] }
func (c setCache) Add(url string)      { c.added[url] = true }

func TestTheCacheHasOnlyPlainSuccessOnOtherSites(t *testing.T) {
	own, other := New(t), New(t)
	good, plain := other.Add("/good", Reply(200, "<p id=a>")), other.Add("/plain", Page())
	start := own.Add("/", Page(own.Add("/own", Page()), plain, good+"#a", good+"#gone", other.URL+"/gone",
		other.Add("/teapot", Reply(418, "")), other.Add("/old", Redirect(301, good))))
	cache := setCache{added: map[string]bool{}}
	options := crawl.Options{Cache: cache, Accept: []int{418}, Severity: map[report.Reason]report.Status{report.Moved: report.OK}}
	first := run(t, options, start)
	if want := map[string]bool{plain: true, good + "#a": true}; !maps.Equal(cache.added, want) {
		t.Errorf("got %v, want %v", cache.added, want)
	}
	options.Cache = setCache{cache.added, map[string]bool{}}
	equal(t, "summary", run(t, options, start).Summary, first.Summary)
	equal(t, "requests for a cached link", other.Count("/plain"), 1)
	equal(t, "requests for a page with an anchor that is not", other.Count("/good"), 2)
}

func TestAHostsHeadersGoToItAlone(t *testing.T) {
	named, other := New(t), New(t)
	href := named.Add("/", Redirect(302, other.Add("/", Page())))
	header := http.Header{"X-Token": {"secret"}}
	runLinks(t, crawl.Options{Hosts: map[string]crawl.HostOptions{strings.TrimPrefix(named.URL, "http://"): {Header: header}}}, href)
	equal(t, "at the host", named.Requests()[0].Header.Get("X-Token"), "secret")
	equal(t, "after its redirect", other.Requests()[0].Header.Get("X-Token"), "")
}
