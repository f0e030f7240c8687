package crawl

import (
	"github.com/linkvet/linkvet/extract"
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
	var sitemaps []uriresolve.URL
	if h.robots != nil {
		base := uriresolve.NewBase(start.job.URL, nil)
		for _, written := range h.robots.Sitemaps {
			if u, flaw := base.Resolve(written); !flaw.Fatal() && u.Origin() == h.origin {
				u, _ = u.CutFragment()
				sitemaps = append(sitemaps, u)
			}
		}
	}
	if sitemaps == nil {
		sitemaps = []uriresolve.URL{uriresolve.URL(h.origin + "/sitemap.xml")}
	}
	for _, u := range sitemaps {
		if !c.excludes(u, "") && !c.excludesPage(u) {
			c.ask(c.target(u), demand{want: Assets, as: extract.Sitemap, reach: c.reachAfter(h.local, start.Zone), guessed: true})
		}
	}
}
