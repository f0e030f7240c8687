package crawl

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A scope says which live pages are read, and when.
type scope struct {
	starts   []*target
	prefixes []uriresolve.URL       // pages at or below these are read
	headers  map[string]http.Header // by the origin that they go to
	online   bool                   // some public host has answered

	// A limit must cut the same pages in every run, so under one the crawl goes
	// a level at a time. The first level always waits for the scope to be known.
	level      int32
	held       []*target
	ownPending int
	leftOut    int // by --max-pages
}

// wantOf returns what the scope wants of a target.
func (c *crawler) wantOf(t *target) Want {
	if t.host.own && !t.host.local && c.inScope(t.url) && (c.MaxDepth == nil || int(t.depth) <= *c.MaxDepth) {
		return Links
	}
	return Existence
}

func (c *crawler) inScope(u uriresolve.URL) bool {
	return slices.ContainsFunc(c.scope.prefixes, func(prefix uriresolve.URL) bool { return strings.HasPrefix(string(u), string(prefix)) }) &&
		(len(c.ExcludePaths) == 0 || !c.excludesPath(uriresolve.Unescape(u.Path()[1:])))
}

// reachTo narrows the reach of a link under --exclude-private.
func (c *crawler) reachTo(t *target, reach fetch.Zone) fetch.Zone {
	if c.ExcludePrivate && !t.host.own && !t.start && !t.chain.forRobots() {
		return fetch.Public
	}
	return reach
}

// reachAfter returns the reach of the links and redirects that a settled target has.
func (c *crawler) reachAfter(t *target) fetch.Zone {
	if t.host.local {
		return c.reachFrom(fetch.Loopback)
	}
	return c.reachFrom(t.answer.zone)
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

// assetExtensions are the common ones that are surely not pages.
var assetExtensions = strings.Fields(`.avif .bz2 .css .csv .deb .dmg .doc .docx .eot .epub .exe .gif .gz .ico .iso .jar .jpeg .jpg .js .json .map
	.mjs .mov .mp3 .mp4 .msi .ogg .otf .pdf .png .rpm .svg .tar .tgz .ttf .txt .wasm .wav .webm .webp .woff .woff2 .xlsx .xml .xz .zip`)

func mayBePage(u uriresolve.URL) bool {
	return !slices.Contains(assetExtensions, strings.ToLower(path.Ext(u.Path())))
}

func (c *crawler) notePageLimit() {
	if n := c.scope.leftOut; n > 0 {
		c.ledger.cut(fmt.Sprintf("--max-pages ended the crawl at %s, and left out %s that they link to",
			report.Count(c.MaxPages, "page"), report.Count(n, "more page")))
	}
}
