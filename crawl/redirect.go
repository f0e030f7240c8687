package crawl

import (
	"net/http"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/session"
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

func (c *crawler) redirect(t *task, a *answer) {
	from := t.target
	u, flaw := uriresolve.NewBase(from.url, nil).Resolve(escapeInvalidUTF8(t.Location))
	switch {
	case t.Alias:
		a.via = alias
	case t.Status == http.StatusMovedPermanently || t.Status == http.StatusPermanentRedirect:
		a.via = permanent
	default:
		a.via = temporary
	}
	switch {
	case flaw.Fatal():
		a.verdict = report.Broken.Because(report.HTTPError, "it redirects to a malformed address: "+flaw.Message)
	case !u.Fetched():
		a.verdict = report.Skipped.Because(report.Scheme, "it redirects to a "+u.Scheme()+" link, which is not fetched")
	case !from.host.local && c.site.isLocal(u), u.Scheme() == "file":
		a.verdict = localFile
	case !t.Alias && !from.start && !from.chain.forRobots() && c.excludes(u, ""):
		a.verdict = excluded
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
func (c *crawler) followRefresh(t *task, a *answer) {
	if u, _ := t.refresh.url.CutFragment(); t.refresh.follow && u != t.target.url {
		a.via = refresh
		c.leadTo(t, a, t.refresh.url)
	}
}

func (c *crawler) leadTo(t *task, a *answer, u uriresolve.URL) {
	u, fragment := u.CutFragment()
	from, ch := t.target, t.target.chain
	if len(t.Cookies) > 0 && t.Location != "" {
		if ch == nil {
			ch = new(chain)
		}
		if !t.job.Own { // the session has those of the own site
			ch.cookies.Keep(from.url, t.Cookies)
		}
	}
	var next *target
	if ch == nil {
		next = c.target(u)
	} else {
		next = c.newTarget(u)
		next.chain = ch
	}
	a.toLogin = !from.host.local && !ch.forRobots() && session.IsLoginAddress(u) && !session.IsLoginAddress(from.url)
	switch acts := !ch.forRobots() && c.addressActs(next, from.loaded); {
	case a.toLogin && (acts || c.wallVerdict(from) == lostLogin):
		a.verdict = c.wallVerdict(from)
		return
	case acts:
		a.verdict = mayAct
		return
	}
	a.next, a.fragment = next, strings.Clone(fragment)
}

// passOn hands the demand on a target to the one that it leads to.
func (c *crawler) passOn(t *target) {
	a := t.answer
	d := demand{depth: t.depth, hops: t.hops, want: min(t.want, Anchors), reach: c.reachAfter(t.host.local, a.zone), words: t.words, guessed: t.guessed}
	d.linked, d.endorsed, d.isNext, d.loaded = t.linked, t.endorsed, t.isNext, t.loaded
	if t.as == extract.Sitemap || t.as == extract.Manifest {
		d.as, d.want = t.as, min(t.want, Assets)
	}
	if a.via != alias {
		d.hops++
	}
	switch {
	case t.chain.forRobots() && int(d.hops) > *c.MaxRedirects:
		c.openGate(t.chain.robotsOf, a)
		return
	case t.chain.forRobots():
		d.want = Content
	case t.start && !a.next.start && !a.next.host.local:
		c.moveStart(t, a.next)
		d.want = Links
	}
	if !a.next.host.own && !a.next.start && !t.chain.forRobots() {
		d.want = min(d.want, Anchors)
	}
	c.ask(a.next, d)
}
