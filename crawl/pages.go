package crawl

import (
	"cmp"
	"slices"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A pageDetail is what only some runs keep of a page.
type pageDetail struct {
	title    string
	checksum uint32
	features extract.Features
	leadsTo  []*target // of the own site
}

func (l *ledger) keepDetails(t *task, all targets) {
	d := t.Document
	detail := pageDetail{title: uriresolve.Redact(cmp.Or(extract.Text(d.Title), extract.Text(d.Heading)))}
	if t.job.IsLocal {
		detail.checksum, detail.features = d.Checksum(), d.Features
	}
	if l.options.KeepGraph || l.options.Orphans {
		seen := map[uriresolve.URL]bool{}
		for _, link := range t.Links {
			u, _ := link.URL.CutFragment()
			if seen[u] {
				continue
			}
			seen[u] = true
			if to := all[u]; to != nil {
				detail.leadsTo = append(detail.leadsTo, to)
			}
		}
	}
	l.details = append(l.details, detail)
}

// graph returns for each page the other pages that it leads to, through any redirects.
// A sitemap or a feed leads nowhere, since no reader follows it.
func (l *ledger) graph() [][]int {
	pages := l.pages
	ids := make(map[uriresolve.URL]int, len(pages))
	for id, p := range pages {
		if p.Format.Is(extract.Page) {
			ids[p.URL] = id
		}
	}
	edges := make([][]int, len(pages))
	for _, from := range ids {
		for _, t := range l.details[from].leadsTo {
			for hops := 0; t != nil && t.Answer != nil && hops <= l.judge.MaxRedirects; t, hops = t.next(), hops+1 {
				if to, ok := ids[t.URL]; ok && to != from {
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

var orphan = report.Warning.Because(report.Orphan, "no other page links to it")

// findOrphans spares the pages that are there without a link: the ways in, the error page, and redirects.
func (l *ledger) findOrphans(all targets, folders []uriresolve.URL) {
	if l.incomplete {
		l.notes = append(l.notes, "--orphans found nothing, since the pages that were left out may hold the links")
		return
	}
	linked := make([]bool, len(l.pages))
	for _, targets := range l.graph() {
		for _, to := range targets {
			linked[to] = true
		}
	}
	for id, p := range l.pages {
		if t := all[p.URL]; p.Format.Is(extract.Page) && !linked[id] && !t.isStart && !t.isLoose && t.next() == nil && !l.judge.Site.IsWayIn(p.URL, folders) {
			l.aboutPage(p.URL, orphan)
		}
	}
}

func (k *compiler) reportPages() (pages []report.Page) {
	var edges [][]int
	if k.options.KeepGraph {
		edges = k.graph()
	}
	for id, detail := range k.details {
		page := report.Page{Name: k.nameOf(id), Title: detail.title, Checksum: detail.checksum, Features: uint32(detail.features)}
		if k.options.KeepGraph {
			for _, to := range edges[id] {
				page.Links = append(page.Links, k.nameOf(to))
			}
			slices.Sort(page.Links)
		}
		pages = append(pages, page)
	}
	return pages
}
