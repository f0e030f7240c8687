package crawl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A scope says which live pages are read, and when.
type scope struct {
	starts   []*target
	prefixes []uriresolve.URL          // pages at or below these are read
	folders  []uriresolve.URL          // and so are the files below these
	sitemaps map[*target]report.Source // that robots.txt names

	// A limit must cut the same pages in every run, so under one the crawl goes
	// a level at a time. The first level always waits for the scope to be known.
	level      int32
	held       []*target
	ownPending int
	leftOut    int // by --max-pages
}

// wantOf returns what the scope wants of a target. The style sheets of the
// pages in scope are read wherever on their site they are.
func (c *crawler) wantOf(t *target) Want {
	switch {
	case !t.host.own, t.host.local, t.guessed, !t.url.IsHTTP(), c.MaxDepth != nil && int(t.depth) > *c.MaxDepth, c.excludesPage(t.url):
		return Existence
	case c.inScope(t.url):
		return Links
	}
	return Assets
}

func (c *crawler) inScope(u uriresolve.URL) bool {
	return slices.ContainsFunc(c.scope.prefixes, func(prefix uriresolve.URL) bool { return strings.HasPrefix(string(u), string(prefix)) })
}

func (c *crawler) excludesPage(u uriresolve.URL) bool {
	return len(c.ExcludePaths) > 0 && c.excludesPath(uriresolve.Unescape(u.Path()[1:]))
}

// reachTo narrows the reach of a link under --exclude-private.
func (c *crawler) reachTo(t *target, reach fetch.Zone) fetch.Zone {
	if c.ExcludePrivate && !t.host.own && !t.start && !t.chain.forRobots() {
		return fetch.Public
	}
	return reach
}

// reachAfter returns how private an address a link or a redirect may lead to,
// from an answer in this zone. None leads to a link-local one.
func (o *Options) reachAfter(local bool, zone fetch.Zone) fetch.Zone {
	switch {
	case o.AllowPrivate:
		return fetch.LinkLocal
	case local:
		return fetch.Loopback
	}
	return min(zone, fetch.Loopback)
}

// hold keeps a target back until the crawl reaches its level.
func (c *crawler) hold(t *target) bool {
	s := &c.scope
	limited := c.MaxDepth != nil || c.MaxPages > 0
	if t.host.local || len(s.starts) == 0 || t.depth <= s.level || s.level > 0 && (!limited || !t.host.own) {
		return false
	}
	t.state = held
	s.held = append(s.held, t)
	return true
}

var pageLimit = report.Unverified.Because(report.Limit, "left out by --max-pages")

// releaseLevel admits the next of the held targets.
func (c *crawler) releaseLevel() {
	s := &c.scope
	slices.SortFunc(s.held, func(a, b *target) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.url, b.url)) })
	all, room := s.held, c.MaxPages-len(c.ledger.pages)
	s.held, s.level = nil, max(s.level, all[0].depth)
	full := room <= 0
	for _, t := range all {
		t.want = max(t.want, c.wantOf(t))
		takesRoom := c.MaxPages > 0 && t.want == Links && mayBePage(t.url)
		switch {
		case takesRoom && full:
			t.answer = &answer{verdict: pageLimit}
			s.leftOut++
		case t.depth > s.level, takesRoom && room == 0:
			s.held = append(s.held, t)
		default:
			if takesRoom {
				room--
			}
			c.admit(t)
		}
	}
}

func (c *crawler) notePageLimit() {
	if n := c.scope.leftOut; n > 0 {
		c.ledger.cut(fmt.Sprintf("--max-pages ended the crawl at %s, and left out %s that they link to",
			report.Count(c.MaxPages, "page"), report.Count(n, "more page")))
	}
}
