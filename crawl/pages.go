package crawl

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A pageDetail is what only some runs keep of a page.
type pageDetail struct {
	title    string
	checksum uint32
	leadsTo  []*target // of the own site
}

func (c *crawler) keepPage(t *task) {
	d := t.Document
	detail := pageDetail{title: uriresolve.Redact(cmp.Or(extract.Text(d.Title), extract.Text(d.Heading)))}
	if t.target.host.local {
		detail.checksum = d.Checksum()
	}
	if c.KeepGraph || c.Orphans {
		seen := map[uriresolve.URL]bool{}
		for _, l := range t.links {
			u, _ := l.url.CutFragment()
			if seen[u] {
				continue
			}
			seen[u] = true
			if to := c.targets[u]; to != nil {
				detail.leadsTo = append(detail.leadsTo, to)
			}
		}
	}
	c.ledger.details = append(c.ledger.details, detail)
}

// graph returns for each page the other pages that it leads to, through any redirects.
// A sitemap or a feed leads nowhere, since no reader follows it.
func (c *crawler) graph() [][]int {
	pages := c.ledger.pages
	ids := make(map[uriresolve.URL]int, len(pages))
	for id, p := range pages {
		if p.isForReaders() {
			ids[p.url] = id
		}
	}
	edges := make([][]int, len(pages))
	for _, from := range ids {
		for _, t := range c.ledger.details[from].leadsTo {
			for hops := 0; t != nil && t.answer != nil && hops <= *c.MaxRedirects; t, hops = t.answer.next, hops+1 {
				if to, ok := ids[t.url]; ok && to != from {
					edges[from] = append(edges[from], to)
					break
				}
			}
		}
		slices.Sort(edges[from])
		edges[from] = slices.Compact(edges[from])
	}
	return edges
}

func (p *page) isForReaders() bool { return p.format.IsHTML() || p.format == extract.Markdown }

var orphan = report.Warning.Because(report.Orphan, "no other page links to it")

// findOrphans spares the pages that are there without a link: the ways in, the error page, and redirects.
func (c *crawler) findOrphans() {
	if c.ledger.incomplete {
		c.ledger.notes = append(c.ledger.notes, "--orphans found nothing, since the pages that were left out may hold the links")
		return
	}
	linked := make([]bool, len(c.ledger.pages))
	for _, targets := range c.graph() {
		for _, to := range targets {
			linked[to] = true
		}
	}
	for id, p := range c.ledger.pages {
		t, name := c.targets[p.url], strings.ToLower(path.Base(p.url.Path()))
		isFront := slices.Contains(c.scope.folders, p.url.Directory()) && (name == "readme.md" || name == "index.md" || slices.Contains(c.IndexFiles, name))
		if p.isForReaders() && !linked[id] && !isFront && name != "404.html" && !t.start && !t.loose && (t.answer == nil || t.answer.next == nil) {
			c.aboutPage(p.url, orphan)
		}
	}
}

func (k *compiler) reportPages(r *report.Report) {
	var edges [][]int
	if k.KeepGraph {
		edges = k.graph()
	}
	for id, detail := range k.ledger.details {
		page := report.Page{Name: k.nameOf(id), Title: detail.title, Checksum: detail.checksum}
		if k.KeepGraph {
			for _, to := range edges[id] {
				page.Links = append(page.Links, k.nameOf(to))
			}
			slices.Sort(page.Links)
		}
		r.Pages = append(r.Pages, page)
	}
	scope := k.scope.folders
	if k.isCrawlWhole() {
		scope = slices.Concat(scope, k.scope.prefixes)
	}
	for _, u := range scope {
		r.Scope = append(r.Scope, k.site.pageName(u))
	}
}

// isCrawlWhole reports whether the crawl read every page that a reader can still reach.
func (c *crawler) isCrawlWhole() bool {
	if c.ledger.incomplete || len(c.pruning.left) > 0 || c.MaxDepth != nil || slices.ContainsFunc(c.ledger.aboutPages, func(f report.Finding) bool { return f.Status == report.Unverified }) {
		return false
	}
	for u := range c.ledger.unfollowed {
		if c.inScope(u) && mayBePage(u) && c.excludes(u, "") {
			return false
		}
	}
	for _, t := range c.targets {
		if t.host.local || t.answer == nil || !c.inScope(t.url) || !mayBePage(t.url) {
			continue
		}
		if v := t.answer.verdict; c.excludesPage(t.url) || v.Status != report.OK && v.Status != report.Warning && v.Reason != report.NotFound {
			return false
		}
	}
	return true
}
