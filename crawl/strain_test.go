package crawl_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

const loginForm = `<title>Sign in</title><form method=post><input type=hidden name=csrf value=k9><input name=user><input type=password name=pass></form>`

// actionLinks lead to addresses that have "harm" in them.
var actionLinks = []string{
	`<a href="/harm/%d/delete">x</a>`, `<a href="/harm?n=%d&amp;nonce=5f2a9c41be">x</a>`, `<a href="/harm/%d" data-method=put>x</a>`,
	`<a href="/harm/r%d" rel=nofollow>x</a>`, `<a href="/hop/%d">x</a>`, `<a href="/harm/c%d"><img alt=""></a><a href="/harm/c%[1]d" onclick="confirm()">x</a>`,
}

// An app is a random site behind a login, whose troubles come by the count of its requests.
type app struct {
	*Server
	t     *testing.T
	pages []string
	dead  []string

	mu                sync.Mutex
	requests, session int
	sessionLeft       int

	sessionLength    int
	wall             http.HandlerFunc
	trouble          http.HandlerFunc
	from, to, period int // of the trouble, which comes again after each period
}

func newApp(t *testing.T, random *rand.Rand) *app {
	a := &app{Server: New(t), t: t, pages: make([]string, 80), sessionLength: []int{1000, 40, 25}[random.IntN(3)]}
	for i := range a.pages {
		a.pages[i] += Links(fmt.Sprint("/p/", random.IntN(len(a.pages)))) + fmt.Sprintf(actionLinks[random.IntN(len(actionLinks))], i)
		if i > 0 {
			a.pages[random.IntN(i)] += Links(fmt.Sprint("/p/", i))
		}
		if random.IntN(10) == 0 {
			a.dead = append(a.dead, fmt.Sprint([]string{"/gone/", "/faulty/"}[random.IntN(2)], i))
			a.pages[i] += Links(a.dead[len(a.dead)-1])
		}
	}
	a.wall = []http.HandlerFunc{Redirect(302, "/login"), Redirect(302, "/gate"), Reply(200, loginForm), Reply(403, loginForm)}[random.IntN(4)]
	a.trouble = []http.HandlerFunc{Reply(503, ""), Reply(429, ""), Reply(502, ""), Drop}[random.IntN(4)]
	a.from, a.period = 10+random.IntN(40), 70+random.IntN(100)
	a.to = a.from + []int{0, 3, 12, 1e6}[random.IntN(4)]
	a.Add("*", func(w http.ResponseWriter, r *http.Request) { a.route(r)(w, r) })
	return a
}

func (a *app) route(r *http.Request) http.HandlerFunc {
	a.mu.Lock()
	defer a.mu.Unlock()
	if strings.Contains(r.RequestURI, "harm") {
		a.t.Errorf("%s was requested", r.RequestURI)
	}
	a.requests++
	var n int
	switch path := r.URL.Path; {
	case a.requests >= a.from && (a.requests-a.from)%a.period < a.to-a.from:
		return a.trouble
	case r.PostFormValue("pass") == "s3cret" && r.PostFormValue("csrf") == "k9":
		a.session, a.sessionLeft = a.session+1, a.sessionLength
		return Reply(303, "", "Location", "/p/0", "Set-Cookie", fmt.Sprint(`s={"n":`, a.session, "}"))
	case path == "/login", path == "/gate":
		return Reply(200, loginForm)
	case path == "/robots.txt", path == "/sitemap.xml":
		return http.NotFound
	case r.Header.Get("Cookie") != fmt.Sprint(`s={"n":`, a.session, "}") || a.sessionLeft == 0:
		return a.wall
	}
	switch _, err := fmt.Sscanf(r.URL.Path, "/p/%d", &n); {
	case err == nil:
		a.sessionLeft--
		return Reply(200, a.pages[n])
	case strings.HasPrefix(r.URL.Path, "/hop/"):
		return Redirect(302, "/harm/logout")
	case strings.HasPrefix(r.URL.Path, "/faulty/"):
		return Reply(500, "")
	}
	return http.NotFound
}

func TestRandomSitesUnderStrain(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 1))
			a := newApp(t, random)
			o := crawl.Options{LoginURL: a.URL + "/login", LoginFields: url.Values{"user": {"ann"}, "pass": {"s3cret"}}}
			mayLogIn := random.IntN(4) > 0
			if !mayLogIn {
				o, a.sessionLeft = crawl.Options{Header: http.Header{"Cookie": {`s={"n":0}`}}}, a.sessionLength
			}
			r := run(t, o, a.URL+"/p/0")
			var broken []string
			for _, f := range r.Findings {
				if path := strings.TrimPrefix(f.URL, a.URL); f.Status == report.Broken && !slices.Contains(a.dead, path) {
					t.Errorf("%s is called broken: %s", path, f.Message)
				} else if f.Status == report.Broken {
					broken = append(broken, path)
				}
			}
			if !r.MissesPages && (len(broken) < len(a.dead) || r.Summary.Pages < len(a.pages)) {
				t.Errorf("the run found %q of %q on %d pages, and misses none", broken, a.dead, r.Summary.Pages)
			}
			if isHopeless := a.to > 1e6 || !mayLogIn && a.sessionLength < 1000; r.MissesPages != isHopeless {
				t.Errorf("misses pages: %v, %q", r.MissesPages, r.Notes)
			}
		})
	}
}

func TestALoginThatIsRefusedOrUnsafe(t *testing.T) {
	s := New(t)
	s.Add("/", Page())
	for form, want := range map[string]string{
		loginForm:            "refused the login; its form has the fields user, pass",
		"<title>App</title>": "no form",
		strings.Replace(loginForm, "method=post", "action=https://b.test/", 1): "another site",
	} {
		o := crawl.Options{Inputs: []string{s.URL}, LoginURL: s.Add("/login", Reply(200, form)), LoginFields: url.Values{"password": {"s3cret"}}}
		if _, err := crawl.Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAVisitorIsNotStoppedByLogins(t *testing.T) {
	s := New(t)
	box := `<form><input name=u><input type=password name=p></form>`
	s.Add("/login", Reply(200, loginForm))
	s.Add("/leaf", Reply(200, box))
	s.Add("/account", Redirect(302, "/login"))
	r := run(t, crawl.Options{}, s.Add("/", Reply(200, box+Links("/login", "/leaf", "/account"))))
	expect(t, r, "unverified:login /account")
	equal(t, "misses pages", r.MissesPages, false)
}

func TestFindingsBelongToThePageAndNotToItsViews(t *testing.T) {
	s := New(t)
	s.Add("/a", Reply(200, Links("/gone", "/a?oldid=1", "/log", "/a?colour=red")+`<a class=new href="/w?title=B&amp;redlink=1">B</a>`))
	s.Add("/a?oldid=1", Page("/gone", "/mended", "/a?oldid=0"))
	s.Add("/log", Reply(200, Links("/mended", "/log?user=ann&type=move"), "X-Robots-Tag", "noindex, nofollow"))
	s.Add("/a?colour=red", Reply(200, `<link rel=canonical href=/a>`+Links("/gone", "/item")))
	s.Add("/item", Page("/lost"))
	r := run(t, crawl.Options{}, s.Add("/", Page("/a")))
	expect(t, r, "broken:not-found /gone", "broken:not-found /lost", "warning:soft-404 /w?title=B&redlink=1")
	equal(t, "views", r.Unread[report.View], 3)
	equal(t, "requests for the views of views", s.Count("/a?oldid=0")+s.Count("/log?user=ann&type=move"), 0)
}

func TestSitemapsThatRobotsNamesMustBeRead(t *testing.T) {
	s := New(t)
	s.Add("/robots.txt", Reply(200, "Sitemap: /gone.xml\nSitemap: /cut.xml"))
	s.Add("/cut.xml", Reply(200, "<urlset><url><loc>"+s.URL+"/</loc></url><url><lo", "Content-Type", "text/xml"))
	r := run(t, crawl.Options{}, s.Add("/", Page()))
	expect(t, r, "broken:not-found /gone.xml", "unverified:unreadable")
	equal(t, "misses pages", r.MissesPages, true)
}
