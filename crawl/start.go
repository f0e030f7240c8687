package crawl

import (
	"net/http"
	"slices"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// addStart makes a URL an input.
func (c *crawler) addStart(u uriresolve.URL) {
	u, _ = u.CutFragment()
	if u.IsHTTP() {
		header := c.Header
		if user, password := u.Userinfo(); user != "" || password != "" {
			// As a header, the login is not inherited by every relative link.
			header = BasicAuth(header, uriresolve.Unescape(user)+":"+uriresolve.Unescape(password))
			u = u.WithoutUserinfo()
		}
		c.session.Trust(u.Origin(), header)
	}
	t := c.target(u)
	t.isStart = true
	c.scope.starts = append(c.scope.starts, t)
}

// BasicAuth returns a copy of header with an Authorization for "user:password".
func BasicAuth(header http.Header, login string) http.Header {
	return session.BasicAuth(header, login)
}

func (c *crawler) beginStarts() {
	if len(c.Header) > 0 && !slices.ContainsFunc(c.scope.starts, func(t *target) bool { return t.URL.IsHTTP() }) {
		c.Hint("--header and --basic-auth go only to a start URL's origin, and this run has none")
	}
	for _, t := range c.scope.starts {
		c.markStart(t)
		c.closeGate(t, fetch.LinkLocal)
		d := demand{want: visit.Links, reach: fetch.LinkLocal} // the user chose it, wherever it is
		if t.URL.IsHTTP() {
			d.as = extract.FormatOfStart(t.URL.Path())
		}
		c.ask(t, d)
	}
}

// moveStart follows a start URL's redirect. Its credentials stay behind,
// unless the same host moves it to https.
func (c *crawler) moveStart(from, to *target) {
	if to.host.origin == "https://"+from.host.Name && from.URL.Port() == 80 {
		header, _ := c.session.Trusted(from.host.origin)
		c.session.Trust(to.host.origin, header)
	}
	c.markStart(to)
	c.closeGate(to, c.policy.ReachAfter(from.host.IsLocal(), from.Answer.Zone))
}

func (c *crawler) markStart(t *target) {
	h := t.host
	t.isStart, t.IsChosen, h.hasStart = true, true, true
	h.isLoggedIn = h.isLoggedIn || t.URL.IsHTTP() && c.session.IsLoggedIn(t.URL)
}

// enterSite makes the site of a start page the own site.
func (c *crawler) enterSite(t *task) {
	h, u := t.target.host, t.target.URL
	if h.IsLocal() {
		return
	}
	switch {
	case !u.IsHTTP():
	case t.Document != nil && t.Document.Format.Is(extract.SiteIndex):
		c.scope.prefixes = append(c.scope.prefixes, uriresolve.URL(h.origin+"/"))
	default:
		c.scope.prefixes = append(c.scope.prefixes, u.Directory())
	}
	if !h.IsOwn {
		h.IsOwn = true
		h.queue.SetLimits(c.limitsOf(h))
		c.judgeCertificate(t)
	}
}

// certificateNotice is how long before it expires the own site's certificate gets a warning.
const certificateNotice = 14 * 24 * time.Hour

func (c *crawler) judgeCertificate(t *task) {
	var message string
	switch expires := t.CertificateExpires; {
	case !expires.IsZero() && time.Until(expires) < certificateNotice:
		message = "the site's certificate runs out on " + expires.UTC().Format(time.DateOnly)
	case t.IncompleteChain:
		message = "the server omits an intermediate certificate, which browsers fetch and other programs do not"
	default:
		return
	}
	c.ledger.aboutPage(t.target.URL, report.Warning.Because(report.Certificate, message))
}

// hintAtRendering speaks of a start page that has scripts, and next to no links to other pages.
func (c *crawler) hintAtRendering(start *task) {
	if c.Rendered || !start.Document.Scripted {
		return
	}
	pages := 0
	for _, l := range start.Links {
		if u, _ := l.URL.CutFragment(); l.Follow && u != start.job.URL && u.Origin() == start.target.host.origin && mayBePage(u) {
			pages++
		}
	}
	if pages < 2 {
		c.Hint("the start page has scripts and next to no links; if the scripts make them, add --render")
	}
}
