package crawl

import (
	"net/http"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/links"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Each hop of a redirect is a target like any other, so it is judged on its own
// for scope, exclusions, robots, credentials and pace, and is requested once.

// A chain is what the hops of one redirect have that no other link shares.
type chain struct {
	cookies  session.Jar // that were set on the way
	robotsOf *host       // whose robots.txt is being fetched
}

func (ch *chain) forRobots() bool { return ch != nil && ch.robotsOf != nil }

func (ch *chain) jar() *session.Jar {
	if ch == nil {
		return nil
	}
	return &ch.cookies
}

func (c *crawler) redirect(t *task, a *judge.Answer) {
	from := t.target
	u, flaw := uriresolve.NewBase(from.URL, nil).Resolve(escapeInvalidUTF8(t.Location))
	switch {
	case t.Alias:
		a.Via = judge.Alias
	case t.Status == http.StatusMovedPermanently || t.Status == http.StatusPermanentRedirect:
		a.Via = judge.Permanent
	default:
		a.Via = judge.Temporary
	}
	switch {
	case flaw.Fatal():
		a.Verdict = report.Broken.Because(report.HTTPError, "it redirects to a malformed address: "+flaw.Message)
	case !u.Fetched():
		a.Verdict = report.Skipped.Because(report.Scheme, "it redirects to a "+u.Scheme()+" link, which is not fetched")
	case !from.host.IsLocal() && c.site.IsLocal(u), u.Scheme() == "file":
		a.Verdict = links.LocalFile
	case !t.Alias && !from.isStart && !from.chain.forRobots() && c.rules.Excludes(u, ""):
		a.Verdict = links.Excluded
	default:
		c.leadTo(t, a, u)
	}
}

// escapeInvalidUTF8 keeps the bytes of a Location in a legacy encoding, as browsers do.
func escapeInvalidUTF8(location string) string {
	if strings.ToValidUTF8(location, "") == location {
		return location
	}
	var b strings.Builder
	for i := range len(location) {
		if location[i] < 0x80 {
			b.WriteByte(location[i])
		} else {
			b.WriteString(uriresolve.EscapePath(location[i : i+1]))
		}
	}
	return b.String()
}

// followRefresh makes a page with a prompt meta refresh a redirect.
func (c *crawler) followRefresh(t *task, a *judge.Answer) {
	if u, _ := t.Refresh.URL.CutFragment(); t.Refresh.Follow && u != t.target.URL {
		a.Via = judge.Refresh
		c.leadTo(t, a, t.Refresh.URL)
	}
}

func (c *crawler) leadTo(t *task, a *judge.Answer, u uriresolve.URL) {
	u, fragment := u.CutFragment()
	from, ch := t.target, t.target.chain
	if len(t.Cookies) > 0 && t.Location != "" {
		if ch == nil {
			ch = new(chain)
		}
		if !t.job.Own { // the session has those of the own site
			ch.cookies.Keep(from.URL, t.Cookies)
		}
	}
	var next *target
	if ch == nil {
		next = c.target(u)
	} else {
		next = c.newTarget(u)
		next.chain, next.IsChosen = ch, ch.forRobots()
	}
	a.ToLogin = !from.host.IsLocal() && !ch.forRobots() && session.IsLoginAddress(u) && !session.IsLoginAddress(from.URL)
	switch acts := !ch.forRobots() && c.guard.addressActs(next, from.loaded); {
	case a.ToLogin && (acts || c.wallVerdict(from) == lostLogin):
		a.Verdict = c.wallVerdict(from)
		return
	case acts:
		a.Verdict = mayAct
		return
	}
	a.Next, a.Fragment = next, strings.Clone(fragment)
}

// passOn hands the demand on a target to the one that it leads to.
func (c *crawler) passOn(t *target) {
	a, next := t.Answer, t.next()
	d := demand{depth: t.depth, hops: t.hops, want: t.want & visit.Anchors, reach: c.policy.ReachAfter(t.host.IsLocal(), a.Zone), text: t.text, guessed: t.guessed, linkage: t.linkage}
	if t.as.Is(extract.SiteIndex|extract.Asset) || t.isIncidental {
		d.as, d.want = t.as, t.want&visit.Assets
	}
	if a.Via != judge.Alias {
		d.hops++
	}
	switch {
	case t.chain.forRobots() && int(d.hops) > *c.MaxRedirects:
		c.openGate(t.chain.robotsOf, a)
		return
	case t.chain.forRobots():
		d.want = visit.Content
	case t.isStart && !next.isStart && !next.host.IsLocal():
		c.moveStart(t, next)
		d.want = visit.Links
	}
	if !next.host.IsOwn && !next.isStart && !t.chain.forRobots() {
		d.want &= visit.Anchors
	}
	c.ask(next, d)
}
