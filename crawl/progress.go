package crawl

import (
	"time"

	"github.com/linkvet/linkvet/report"
)

// A tally is the last count of the links that are broken so far.
type tally struct {
	broken int
	next   time.Time // when to count again
}

func (c *crawler) progress(t *tally) Progress {
	// Counting walks every target, so it is given a fiftieth of the time at most.
	if began := time.Now(); !began.Before(t.next) {
		t.broken = c.countBroken()
		t.next = began.Add(50 * time.Since(began))
	}
	return Progress{Pages: len(c.ledger.pages), Links: c.ledger.seen, Done: c.done, Waiting: c.waiting(), Broken: t.broken}
}

func (c *crawler) countBroken() (n int) {
	l := c.ledger
	isRuledOut := func(p place) bool { return c.judge.Severity.Apply(l.rulings[p.ruling].Verdict).Status.Fails(false) }
	isBroken := func(v report.Verdict, p place) bool {
		return v.Status.Fails(false) && v.Reason != l.rulings[p.ruling].Excuses || isRuledOut(p)
	}
	for _, t := range c.targets {
		if t.Answer == nil {
			continue
		}
		for p := range t.waiting.all() {
			if d, known := c.judge.Link(&l.pages[p.page], t, p.fragment); known && isBroken(d.Verdict, p) {
				n++
			}
		}
	}
	for _, places := range l.unfollowed {
		for p := range places.all() {
			if isRuledOut(p) {
				n++
			}
		}
	}
	return n
}
