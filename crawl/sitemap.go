package crawl

import (
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// findSitemaps looks for a start page's sitemaps, so that the crawl reaches
// pages that nothing links to. Under --max-depth it does not, since such pages
// have no distance from the start.
func (c *crawler) findSitemaps(start *task) {
	h := start.target.host
	if !start.job.URL.IsHTTP() || !start.Document.Format.Is(extract.WebPage) || c.MaxDepth != nil {
		return
	}
	for _, s := range h.robots.SitemapsOf(start.job.URL) {
		if c.rules.Excludes(s.URL, "") || c.scope.excludesPage(s.URL) {
			continue
		}
		t := c.target(s.URL)
		c.ask(t, demand{want: visit.Assets, as: s.As, reach: c.policy.ReachAfter(false, start.Zone), guessed: true, linkage: linkage{loaded: true}})
		if s.Href != "" {
			c.scope.sitemaps[t] = report.Source{Page: h.origin + "/robots.txt", Line: s.Line, Column: s.Column, Href: uriresolve.Redact(s.Href)}
		}
	}
}

// judgeSitemaps reports those that robots.txt names in vain.
func (c *crawler) judgeSitemaps() {
	for t, source := range c.scope.sitemaps {
		w := c.judge.Follow(fetch.LinkLocal, t, "")
		switch a, v := w.End.(*target).Answer, c.judge.Severity.Apply(w.Verdict); {
		case a == nil:
		case v.Status.Fails(false):
			c.ledger.addFinding(report.Finding{URL: c.site.Show(t.URL), Verdict: v, HTTPStatus: int(a.Status), Sources: []report.Source{source}})
		case v.Status == report.Warning, v.Status == report.OK && a.Unread.Status == report.OK && (!a.Parsed || a.Format.Is(extract.WebPage)):
			c.ledger.unreadable(t.URL, t.as, report.Unverified.Because(report.Unreadable, "robots.txt names it as a sitemap, but it is none"))
		}
	}
}
