package crawl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// unread counts the own documents that were not read.
type unread struct {
	byReason map[report.Reason]int
	// missed has those that nobody chose to leave out, by the message that says why. They fail the run.
	missed map[string]int
}

func (u *unread) leave(reason report.Reason) {
	if u.byReason == nil {
		u.byReason, u.missed = map[report.Reason]int{}, map[string]int{}
	}
	u.byReason[reason]++
}

func (u *unread) miss(why report.Verdict) {
	u.leave(why.Reason)
	u.missed[why.Message]++
}

// unreadable records that some or all of a document's links were not checked.
// A run may pass without a style sheet or a PDF, but not without a page or what leads to pages.
func (c *crawler) unreadable(u uriresolve.URL, format extract.Format, why report.Verdict) {
	if why.Status != report.Unverified {
		why.Status, why.Reason = report.Unverified, report.Unreadable
	}
	if isVital := format.IsHTML() || format == extract.Markdown || format == extract.Sitemap || format == extract.Unknown; isVital && c.rank(why).Status > report.Skipped {
		c.ledger.unread.miss(why)
	} else {
		c.ledger.unread.leave(why.Reason)
	}
	why.Message += ", so not all its links were checked"
	c.aboutPage(u, why)
}

// countUnread looks at what became of each target on a live own site.
func (c *crawler) countUnread(r *report.Report) {
	u := &c.ledger.unread
	for _, t := range c.targets {
		if t.host.local || !t.host.own || t.answer == nil || t.read {
			continue
		}
		v, isPage := t.answer.verdict, mayBePage(t.url) && c.inScope(t.url)
		if next := t.answer.next; next != nil && (next.chain != nil || c.wallVerdict(t) == lostLogin) { // else the next one counts for itself
			if w := c.follow(fetch.LinkLocal, t, ""); w.end.host.own && w.end.chain != nil || w.verdict == lostLogin {
				v = w.verdict
			}
		}
		switch {
		case v.Reason == report.Robots, v == trapped, v == pageLimit, v == wantsLogin:
			if isPage {
				u.leave(v.Reason)
			}
		case v.Status == report.Unverified && (v.Reason != report.Blocked || isPage) && (v != lostLogin || !t.guessed && t.hops == 0):
			u.miss(v)
		case t.view:
			u.leave(report.View)
		case isPage && v.Status == report.OK && t.answer.next == nil && c.excludesPage(t.url):
			u.leave(report.Excluded)
		}
	}
	r.Unread, r.MissesPages = u.byReason, len(u.missed) > 0
	if !r.MissesPages {
		return
	}
	causes, total := slices.Sorted(maps.Keys(u.missed)), 0
	slices.SortStableFunc(causes, func(a, b string) int { return u.missed[b] - u.missed[a] })
	for i, cause := range causes {
		if total += u.missed[cause]; len(causes) > 1 {
			causes[i] = fmt.Sprintf("%s (%s)", cause, report.Number(u.missed[cause]))
		}
	}
	c.ledger.cut(fmt.Sprintf("%s could not be read: %s", report.Count(total, "own page"), strings.Join(causes[:min(len(causes), 5)], "; ")))
	if c.login.failure != nil {
		c.ledger.cut(c.login.failure.Error())
	}
}
