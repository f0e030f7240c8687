package crawl

import (
	"fmt"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// A way is where a link leads, as far as that is known.
type way struct {
	end      *target // its answer is nil if it has none yet
	fragment string  // at the end
	verdict  report.Verdict
	hops     int
	bare     bool    // it leads to a directory with no index
	movedTo  *target // the end of the permanent redirects that it starts with
}

var (
	redirectLoop = report.Broken.Because(report.RedirectLoop, "the redirects go round in a loop")
	privateHost  = report.Skipped.Because(report.Excluded, "the link leads to an address that is not public")
	noIndex      = report.Broken.Because(report.NotFound, "the folder has no index page")
)

// follow walks the redirects from a target, for a link that may reach so far.
func (c *crawler) follow(reach fetch.Zone, t *target, fragment string) way {
	w := way{end: t, fragment: fragment}
	for moving, toLogin := true, false; w.end.answer != nil; w.end = w.end.answer.next {
		a := w.end.answer
		if a.zone > reach {
			w.verdict = fetch.Unsafe(a.zone)
			break
		}
		if a.zone > c.reachTo(w.end, reach) {
			w.verdict = privateHost
			break
		}
		w.bare = w.bare || a.directory
		if a.next == nil || a.via == refresh && w.fragment != "" && hasAnchor(w.end, w.fragment) {
			if w.verdict = a.verdict; toLogin && w.verdict.Status < report.Malformed {
				w.verdict = wantsLogin
			}
			break
		}
		toLogin = a.toLogin || toLogin && a.next.url.Path() == w.end.url.Path()
		if a.fragment != "" {
			w.fragment = a.fragment
		}
		reach = c.reachAfter(w.end.host.local, a.zone)
		if a.via == alias {
			continue
		}
		if moving = moving && a.via == permanent; moving {
			w.movedTo = a.next
		}
		if w.hops++; w.hops > *c.MaxRedirects {
			w.verdict = c.tooManyRedirects(t, w.end)
			break
		}
	}
	return w
}

func (c *crawler) tooManyRedirects(first, last *target) report.Verdict {
	for t := first; ; t = t.answer.next {
		if t.url == last.answer.next.url {
			return redirectLoop
		}
		if t == last {
			return report.Broken.Because(report.RedirectLoop, fmt.Sprintf("it redirects more than %d times", *c.MaxRedirects))
		}
	}
}

// judge returns the verdict on a link from a page, and false if it is too early for one.
func (c *crawler) judge(from *page, t *target, fragment string) (w way, known bool) {
	w = c.follow(from.reach, t, fragment)
	a := w.end.answer
	var lost report.Verdict
	if w.hops > 0 && t.answer.via > refresh && !t.host.local && (t.answer.via == permanent || !t.screening.loggedIn) { // an application sends its user home after a switch
		lost = judgeRedirect(t.url, w.end.url, t.answer.via)
	}
	switch {
	case a == nil:
		return w, false
	case w.verdict.Status != report.OK:
		w.verdict = c.rank(w.verdict)
		return w, true // a move to a page that may not work is no advice
	case w.bare && from.format != extract.Markdown:
		w.verdict = c.rank(noIndex)
	case lost.Status != report.OK:
		w.verdict = c.rank(lost)
		return w, true
	case len(w.fragment) > 1 && !c.IgnoreFragments:
		if w.end.state == held {
			return w, false // it waits to be asked for more
		}
		w.verdict = c.rank(c.judgeFragment(from, w.end, w.fragment))
	}
	if w.movedTo != nil && w.verdict.Status == report.OK {
		w.verdict = c.rank(report.Warning.Because(report.Moved, "it has moved to "+c.site.show(w.movedTo.url)))
	}
	return w, true
}

// rank applies --severity.
func (c *crawler) rank(v report.Verdict) report.Verdict {
	if len(c.Severity) > 0 {
		if status, ok := c.Severity[v.Reason]; ok {
			v.Status = status
		}
	}
	return v
}

func (c *crawler) worse(a, b report.Verdict) report.Verdict { return c.rank(a).Worse(c.rank(b)) }
