package crawl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/prune"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// pruning is what keeps a crawl off views and out of traps.
type pruning struct {
	startRobots extract.Robots
	// sighted are the pages that views link to. Any that no page links to are read last.
	sighted map[uriresolve.URL]demand
	traps   prune.Traps[request]
	left    []*target // in traps
}

// A request is a demand that waits to be made.
type request struct {
	target *target
	demand
}

var trapped = report.Skipped.Because(report.Trap, "it is one of an endless series of pages")

// isView reports whether a document only shows another page again.
func (c *crawler) isView(t *task) bool {
	d, target := t.Document, t.target
	if target.host.local || !d.Format.IsHTML() {
		return false
	}
	p := prune.Page{URL: target.url, Robots: prune.RobotsOf(d, t.RobotsTags)}
	if target.start {
		c.pruning.startRobots = p.Robots
		return false
	}
	if !target.endorsed {
		p.Linked |= extract.NoFollow
	}
	if target.isNext {
		p.Linked |= extract.Next
	}
	if i := slices.IndexFunc(d.Links, func(l extract.Link) bool { return l.Href == d.Canonical }); d.Canonical != "" && i >= 0 && t.links[i].url.IsHTTP() {
		p.Canonical, _ = t.links[i].url.CutFragment()
	}
	return p.IsView(c.pruning.startRobots)
}

// sight notes the plain pages that a view links to, since a filter may be the only way to an item.
func (c *crawler) sight(t *task) {
	if t.target.view = true; !t.target.linked {
		return // or views would lead to views without end
	}
	screen, from := c.newLinkScreen(t), page{reach: c.reachAfter(false, t.Zone)}
	for i, l := range t.links {
		u, _ := l.url.CutFragment()
		written := &t.Document.Links[i]
		if !l.follow || written.Kind != extract.Get || written.Signs.Has(extract.NoFollow|extract.Loaded) || !c.inScope(u) || !mayBePage(u) || !prune.IsPlain(u) {
			continue
		}
		if to := c.target(u); to.isUnasked() && screen.refusal(to, written).Status == report.OK {
			if c.pruning.sighted == nil {
				c.pruning.sighted = map[uriresolve.URL]demand{}
			}
			c.pruning.sighted[to.url] = demand{depth: t.target.depth + 1, reach: from.reach, endorsed: true}
		}
	}
}

func (c *crawler) releaseSighted() {
	sighted := c.pruning.sighted
	c.pruning.sighted = nil
	for _, u := range slices.Sorted(maps.Keys(sighted)) {
		if t := c.targets[u]; t.isUnasked() {
			c.ask(t, sighted[u])
		}
	}
}

// A trapWatch holds back the links of one suspect page.
type trapWatch struct {
	prune.Suspect
	isKin func(uriresolve.URL) bool
}

func (c *crawler) watchForTrap(t *task) *trapWatch {
	if !t.job.Suspect {
		return nil
	}
	isKin := prune.KinOf(t.job.URL)
	return &trapWatch{c.pruning.traps.Watch(t.job.URL, t.Fingerprint, func(yield func(uriresolve.URL) bool) {
		for _, l := range t.links {
			if l.follow && c.inScope(l.url) && !isKin(l.url) && !yield(l.url) {
				return
			}
		}
	}), isKin}
}

func (c *crawler) releaseTraps() {
	c.pruning.traps.Release(func(r request) bool {
		isNew := r.target.isUnasked()
		c.ask(r.target, r.demand)
		return isNew
	}, func(r request) {
		if r.target.isUnasked() {
			c.pruning.left = append(c.pruning.left, r.target)
		} else {
			c.ask(r.target, r.demand)
		}
	})
}

func (c *crawler) noteTraps() {
	left := &answer{verdict: trapped}
	for _, t := range c.pruning.left {
		if t.isUnasked() {
			t.answer = left
		}
	}
	if found := c.pruning.traps.Found(); len(found) > 0 {
		c.ledger.notes = append(c.ledger.notes, fmt.Sprintf("the pages like %s go on and on with nothing new, so the crawl left them after %d (--exclude skips them)",
			strings.Join(found[:min(len(found), 5)], " and "), prune.MaxSpin))
	}
}
