package crawl

import (
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// findSitemaps looks for a start page's sitemaps, so that the crawl reaches
// pages that nothing links to. Under --max-depth it does not, since such pages
// have no distance from the start.
func (c *crawler) findSitemaps(start *task) {
	h := start.target.host
	if h.local || !start.job.URL.IsHTTP() || !start.Document.Format.IsHTML() || c.MaxDepth != nil {
		return
	}
	ask := func(u uriresolve.URL) *target {
		if u, _ = u.CutFragment(); c.excludes(u, "") || c.excludesPage(u) {
			return nil
		}
		t := c.target(u)
		c.ask(t, demand{want: Assets, as: extract.Sitemap, reach: c.reachAfter(h.local, start.Zone), guessed: true, loaded: true})
		return t
	}
	isNamed := false
	if h.robots != nil {
		base := uriresolve.NewBase(start.job.URL, nil)
		for _, s := range h.robots.Sitemaps {
			u, flaw := base.Resolve(s.URL)
			if flaw.Fatal() || u.Origin() != h.origin {
				continue
			}
			isNamed = true
			if t := ask(u); t != nil {
				c.scope.sitemaps[t] = report.Source{Page: h.origin + "/robots.txt", Line: s.Line, Column: s.Column, Href: uriresolve.Redact(s.URL)}
			}
		}
	}
	if !isNamed {
		ask(uriresolve.URL(h.origin + "/sitemap.xml"))
	}
}

// judgeSitemaps reports those that robots.txt names in vain.
func (c *crawler) judgeSitemaps() {
	for t, source := range c.scope.sitemaps {
		w := c.follow(fetch.LinkLocal, t, "")
		switch a, v := w.end.answer, c.rank(w.verdict); {
		case a == nil:
		case v.Status.Fails(false):
			c.ledger.summary.Add(v.Status, 1)
			c.ledger.aboutPages = append(c.ledger.aboutPages,
				report.Finding{URL: c.site.show(t.url), Verdict: v, HTTPStatus: int(a.status), Sources: []report.Source{source}})
		case v.Status > report.Unverified, v.Status == report.OK && a.unread.Status == report.OK && a.format != extract.Sitemap && a.format != extract.Feed:
			c.unreadable(t.url, extract.Sitemap, report.Unverified.Because(report.Unreadable, "robots.txt names it as a sitemap, but it is none"))
		}
	}
}
