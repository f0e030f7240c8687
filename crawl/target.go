package crawl

import (
	"cmp"
	"math"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A target is one URL, without a fragment, that links or redirects lead to. A
// run has millions, so it is kept small.
type target struct {
	url     uriresolve.URL
	host    *host
	answer  *answer // nil until there is one
	anchors extract.Anchors
	waiting places // of the links to it that are not known to be good
	chain   *chain // set for a hop that is not shared
	demand

	state     state
	got       Want // what the answer was asked for
	screening screening
	view      bool // it was not read, since it only shows another page again
	isRetried bool // it is asked for again after a new login
	seeded    bool // it is a file that waits its turn
	loose     bool // it was named as a file
	start     bool // it is a start URL, or a redirect from one
	counted   bool // it is among scope.ownPending
	hasWords  bool // its words were asked for
	read      bool // its links were taken
}

type state uint8

const (
	idle    state = iota
	held          // until the crawl reaches its depth
	pending       // in a queue, in flight, or waiting for a retry
)

// A demand is the most that any link has asked of a target. Since it only
// grows, verdicts do not depend on the order in which links are met.
type demand struct {
	depth int32 // the fewest links from an input
	hops  uint8 // the fewest redirects from a link
	want  Want
	reach fetch.Zone
	as    extract.Format
	words bool // a text fragment points into it
	// guessed is true while no link leads to it, as for a sitemap that was looked for.
	guessed bool
	// linked is true if a page links to it, endorsed if that is without nofollow, and isNext if with rel=next.
	linked, endorsed, isNext bool
	loaded                   bool // a browser requests it by itself
}

var noDemand = demand{depth: math.MaxInt32, hops: math.MaxUint8, guessed: true}

func (t *target) isUnasked() bool { return t.depth == noDemand.depth }

// target returns the shared target of a URL.
func (c *crawler) target(u uriresolve.URL) *target {
	t := c.targets[u]
	if t == nil {
		t = c.newTarget(u)
		c.targets[t.url] = t
	}
	return t
}

func (c *crawler) newTarget(u uriresolve.URL) *target {
	u = uriresolve.URL(strings.Clone(string(u)))
	return &target{url: u, host: c.hostOf(u), demand: noDemand}
}

// ask adds to the demand on a target.
func (c *crawler) ask(t *target, d demand) {
	d = demand{
		min(t.depth, d.depth), min(t.hops, d.hops), max(t.want, d.want), max(t.reach, d.reach),
		max(t.as, d.as), t.words || d.words, t.guessed && d.guessed,
		t.linked || d.linked, t.endorsed || d.endorsed, t.isNext || d.isNext, t.loaded || d.loaded,
	}
	if d.as != t.as || t.view && (d.endorsed != t.endorsed || d.isNext != t.isNext) {
		t.got, t.view = min(t.got, Anchors), false // it may have been taken for something else
	}
	if d != t.demand {
		t.demand = d
		c.advance(t)
	}
}

// advance takes the next step that the demand on a target calls for, if any.
func (c *crawler) advance(t *target) {
	if t.state != idle || t.seeded || int(t.hops) > *c.MaxRedirects {
		return
	}
	t.want = max(t.want, c.wantOf(t))
	switch a := t.answer; {
	case a == nil, t.lacks(), a.guarded && a.zone <= c.reachTo(t, t.reach):
		if !c.hold(t) {
			c.admit(t)
		}
	case a.next != nil:
		c.passOn(t)
	}
}

// lacks reports whether asking again would tell more than the target's answer does.
func (t *target) lacks() bool {
	a := t.answer
	if a.verdict.Status != report.OK && a.verdict.Status != report.Warning || a.next != nil && a.via != refresh {
		return false
	}
	format := a.format
	if format == extract.Unknown || format == extract.Code {
		format = cmp.Or(t.as, format)
	}
	had, needs := Job{Want: t.got, As: t.as}, Job{Want: t.want, As: t.as}
	return needs.reads(format, int(a.status)) && !had.reads(format, int(a.status)) || needs.wantsLinks(format) && !had.wantsLinks(format) ||
		t.words && !t.hasWords && hasWords(format)
}

var (
	offline    = report.Skipped.Because(report.Offline, "the link needs the network")
	external   = report.Skipped.Because(report.Excluded, "the link leads to another site")
	disallowed = report.Skipped.Because(report.Robots, "robots.txt forbids it (--ignore-robots overrides that)")
)

// admit queues a target, or settles it if it is not to be requested.
func (c *crawler) admit(t *target) {
	h := t.host
	t.state, t.answer = pending, nil
	c.pending++
	if t.counted = !h.local && (h.own || t.start); t.counted {
		c.scope.ownPending++
	}
	switch {
	case c.Dump && !t.hasLinksToList():
		c.settle(t, answer{verdict: dumped})
	case h.local:
		c.enqueue(t)
	case c.Offline:
		c.settle(t, answer{verdict: offline})
	case c.NoExternal && !h.own && !t.start && !t.chain.forRobots():
		c.settle(t, answer{verdict: external})
	default:
		c.passGate(t)
	}
}

// settle gives a pending target its answer.
func (c *crawler) settle(t *target, a answer) {
	if t.answer = c.answers[a]; t.answer == nil {
		// Most answers are alike, and are stored once.
		if t.answer = new(a); a.next == nil {
			c.answers[a] = t.answer
		}
	}
	t.state = idle
	c.pending--
	c.done++
	if t.counted {
		c.scope.ownPending--
	}
	if t.chain.forRobots() && a.next == nil {
		c.openGate(t.chain.robotsOf, t.answer)
	}
	c.advance(t)
	c.dropGood(t)
}
