package crawl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A scope says which live pages are read, and when.
type scope struct {
	options  *Options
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
func (s *scope) wantOf(t *target) visit.Want {
	switch {
	case !t.host.IsOwn, t.host.IsLocal(), t.guessed, !t.URL.IsHTTP(), s.options.MaxDepth != nil && int(t.depth) > *s.options.MaxDepth, s.excludesPage(t.URL):
		return visit.Existence
	case s.contains(t.URL):
		return visit.Links
	}
	return visit.Assets
}

func (s *scope) contains(u uriresolve.URL) bool {
	return slices.ContainsFunc(s.prefixes, func(prefix uriresolve.URL) bool { return strings.HasPrefix(string(u), string(prefix)) })
}

func (s *scope) excludesPage(u uriresolve.URL) bool {
	return len(s.options.ExcludePaths) > 0 && site.Globs(s.options.ExcludePaths).Match(uriresolve.Unescape(u.Path()[1:]))
}

// hold keeps a target back until the crawl reaches its level.
func (s *scope) hold(t *target) bool {
	limited := s.options.MaxDepth != nil || s.options.MaxPages > 0
	if t.host.IsLocal() || len(s.starts) == 0 || t.depth <= s.level || s.level > 0 && (!limited || !t.host.IsOwn) {
		return false
	}
	t.state, t.AwaitsMore = held, true
	s.held = append(s.held, t)
	return true
}

var pageLimit = report.Unverified.Because(report.Limit, "left out by --max-pages")

// releaseLevel returns the next of the held targets, once so many pages are read.
func (s *scope) releaseLevel(read int) (released []*target) {
	slices.SortFunc(s.held, func(a, b *target) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.URL, b.URL)) })
	all, room := s.held, s.options.MaxPages-read
	s.held, s.level = nil, max(s.level, all[0].depth)
	full := room <= 0
	for _, t := range all {
		t.want |= s.wantOf(t)
		takesRoom := s.options.MaxPages > 0 && t.want == visit.Links && mayBePage(t.URL)
		switch {
		case takesRoom && full:
			t.Answer = &judge.Answer{Verdict: pageLimit}
			s.leftOut++
		case t.depth > s.level, takesRoom && room == 0:
			s.held = append(s.held, t)
		default:
			if takesRoom {
				room--
			}
			released = append(released, t)
		}
	}
	return released
}

func (s *scope) notePageLimit(l *ledger) {
	if n := s.leftOut; n > 0 {
		l.cut(fmt.Sprintf("--max-pages ended the crawl at %s, and left out %s that they link to",
			report.Count(s.options.MaxPages, "page"), report.Count(n, "more page")))
	}
}
