package crawl

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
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
	t.start = true
	c.scope.starts = append(c.scope.starts, t)
}

// BasicAuth returns a copy of header with an Authorization for "user:password".
func BasicAuth(header http.Header, login string) http.Header {
	return session.BasicAuth(header, login)
}

func (c *crawler) beginStarts() {
	if len(c.Header) > 0 && !slices.ContainsFunc(c.scope.starts, func(t *target) bool { return t.url.IsHTTP() }) {
		c.Hint("--header and --basic-auth go only to a start URL's origin, and this run has none")
	}
	for _, t := range c.scope.starts {
		c.markStart(t)
		c.closeGate(t, fetch.LinkLocal)
		d := demand{want: Links, reach: fetch.LinkLocal} // the user chose it, wherever it is
		if t.url.IsHTTP() && extensionOf(t.url.Path()) == ".txt" {
			d.as = extract.Sitemap
		}
		c.ask(t, d)
	}
}

// moveStart follows a start URL's redirect. Its credentials stay behind,
// unless the same host moves it to https.
func (c *crawler) moveStart(from, to *target) {
	if to.host.origin == "https://"+from.host.name && from.url.Port() == 80 {
		header, _ := c.session.Trusted(from.host.origin)
		c.session.Trust(to.host.origin, header)
	}
	c.markStart(to)
	c.closeGate(to, c.reachAfter(from.host.local, from.answer.zone))
}

func (c *crawler) markStart(t *target) {
	h := t.host
	t.start, h.hasStart, h.loggedIn = true, true, h.loggedIn || !h.local && c.session.IsLoggedIn(t.url, h.options.Header)
}

// enterSite makes the site of a start page the own site.
func (c *crawler) enterSite(t *task) {
	h, u := t.target.host, t.target.url
	if h.local {
		return
	}
	switch {
	case !u.IsHTTP():
	case t.Document != nil && t.Document.Format == extract.Sitemap:
		c.scope.prefixes = append(c.scope.prefixes, uriresolve.URL(h.origin+"/"))
	default:
		c.scope.prefixes = append(c.scope.prefixes, u.Directory())
	}
	if !h.own {
		h.own = true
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
	c.aboutPage(t.target.url, report.Warning.Because(report.Certificate, message))
}

// verifyStarts returns an error for a start URL that led to no page.
func (c *crawler) verifyStarts() error {
	for _, t := range c.scope.starts {
		w := c.follow(fetch.LinkLocal, t, "")
		v := w.verdict
		switch {
		case w.end.answer == nil && v.Status == report.OK:
			continue // the run ended first
		case v.Status == report.OK && t.url.IsHTTP() && !w.end.answer.parsed:
			v = v.Worse(w.end.answer.unread).Worse(report.Skipped.Because(report.Unreadable, "it is not a page"))
		}
		if v == wantsLogin {
			v.Message += " (--login or --cookie-jar gives a login)"
		}
		if v.Status != report.OK && v.Status != report.Warning {
			return fmt.Errorf("%s: %s", c.site.show(w.end.url), v.Message)
		}
	}
	return nil
}
