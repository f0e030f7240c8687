package crawl_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
)

func TestRedirects(t *testing.T) {
	s := New(t)
	s.Add("/caf%C3%A9%20x", Reply(200, "<p id=here>"))
	s.Add("/%E9", Page())
	s.Add("/b", Redirect(302, "/a"))
	s.Add("*", func(w http.ResponseWriter, r *http.Request) { Redirect(302, r.URL.Path+"x")(w, r) })
	raw := s.Add("/raw", Redirect(307, "/café x"))
	r := runLinks(t, crawl.Options{Exclude: []*regexp.Regexp{regexp.MustCompile("secret")}},
		raw+"#here", raw+"#gone", s.Add("/own", Redirect(302, "/raw#here"))+"#gone", s.Add("/latin", Redirect(302, "/\xe9")),
		s.Add("/a", Redirect(302, "/b")), s.URL+"/endless", s.Add("/bad", Redirect(302, "http://")), s.Add("/none", Reply(302, "")),
		s.Add("/app", Redirect(302, "myapp://open")), s.Add("/hide", Redirect(302, "/secret")),
		s.Add("/stub", Reply(200, `<meta http-equiv=refresh content="0;url=/raw">`))+"#here")
	expect(t, r, "broken:missing-fragment /raw#gone", "broken:redirect-loop /a", "broken:redirect-loop /endless",
		"broken:http-error /bad", "broken:http-error /none", "skipped:scheme /app")
	equal(t, "requests for an excluded hop", s.Count("/secret"), 0)
	equal(t, "requests for a shared hop", s.Count("/raw"), 1)
}

func TestAPermanentRedirectIsMoved(t *testing.T) {
	s := New(t)
	s.Add("/end", Page())
	s.Add("/new", Redirect(302, "/end"))
	r := runLinks(t, crawl.Options{}, s.Add("/old", Redirect(301, s.Add("/older", Redirect(308, "/new")))), s.Add("/now", Redirect(302, "/old")))
	expect(t, r, "warning:moved /old")
	equal(t, "message", r.Findings[0].Message, "it has moved to "+s.URL+"/new")
	equal(t, "redirects", len(r.Findings[0].Redirects), 3)
}

func TestCookiesAreKeptAlongAChain(t *testing.T) {
	s := New(t)
	s.Add("/login", Reply(302, "", "Location", "/in", "Set-Cookie", "seen=1"))
	s.Add("/in", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Cookie") == "seen=1" {
			Page("/gone")(w, r)
		} else {
			Redirect(302, "/login")(w, r)
		}
	})
	expect(t, run(t, crawl.Options{}, s.Add("/", Page("/in", "/login"))), "broken:not-found /gone")
}

func TestBotWalls(t *testing.T) {
	walls := []http.HandlerFunc{
		Reply(401, ""), Reply(403, ""), Reply(999, ""), Reply(503, "", "Cf-Mitigated", "challenge"),
		Reply(200, "<title>Just a moment...</title>"), Reply(503, "<title>Just a moment...</title>"),
	}
	s := New(t)
	for i, wall := range walls {
		s.Add(fmt.Sprint("/", i), wall)
	}
	hrefs := numbered(s.URL+"/%d", len(walls))
	expect(t, runLinks(t, crawl.Options{}, hrefs...), numbered("unverified:blocked /%d", len(walls))...)
	equal(t, "requests", len(s.Requests()), len(walls))
	expect(t, run(t, crawl.Options{}, s.Add("/", Page(hrefs...))), numbered("broken:http-error /%d", len(walls))...)
}

func TestSoft404(t *testing.T) {
	s := New(t)
	s.Add("/", Page())
	var hrefs, want []string
	add := func(path string, route http.HandlerFunc, soft bool) {
		if hrefs = append(hrefs, s.Add(path, route)); soft {
			want = append(want, "warning:soft-404 "+path)
		}
	}
	for markup, soft := range map[string]bool{
		"<title>Page not found</title>": true, "<title>404 | Shop</title>": true, "<title>Shop</title><h1>Oops! This page doesn't exist.</h1>": true,
		"<title>Error 404 (Not Found)</title>": true, "<title>Fixing 404 errors</title>": false, "<title>Peugeot 404</title>": false,
		"<title>Module not found - Help</title>": false, "<title>Error</title>": false, "<h1>Guide</h1><h1>Not found</h1>": false,
	} {
		add("/p"+strings.Repeat("x", len(hrefs)), Reply(200, markup), soft)
	}
	add("/status/404", Reply(200, "<title>404 Not Found - HTTP</title>"), false)
	add("/blog/post", Redirect(301, "/"), true)
	add("/index.php", Redirect(302, "/"), false)
	add("/en/", Redirect(302, "/"), false)
	expect(t, runLinks(t, crawl.Options{}, hrefs...), want...)
}
