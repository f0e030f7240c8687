// Package crawl checks the links of folders, files and live sites.
//
// One coordinator owns all the state of a run: the targets seen, a queue for
// each host, and the timers. Workers turn a job into a result; they never
// enqueue and never sleep. [Run] is the only entry point.
package crawl

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Run checks the inputs and returns what it found. Broken links are findings
// and no error. An error means that the check could not run, or was cancelled;
// the report then has what was found so far, or is nil.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	began := time.Now()
	c := newCrawler(options)
	defer c.network.Close()
	if err := c.addInputs(); err != nil {
		return nil, err
	}
	if c.session.Login.URL != "" {
		if err := c.logIn(ctx); err != nil {
			return nil, err
		}
	}
	c.beginStarts()
	limited := ctx
	if c.MaxTime > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.MaxTime)
		defer cancel()
	}
	switch finished := c.loop(limited); {
	case finished:
	case ctx.Err() != nil:
		c.stopEarly("the run was interrupted")
	default:
		c.stopEarly("--max-time ended the run after " + c.MaxTime.String())
	}
	c.hintAtSite()
	r := c.findings()
	r.Elapsed = time.Since(began)
	if ctx.Err() != nil && c.stopped != "" {
		return r, context.Cause(ctx)
	}
	return r, c.verifyInputs()
}

// ErrNoPages is the error of a run that found nothing to check.
var ErrNoPages = errors.New("no page was found")

// A crawler is the coordinator. Workers may read its Options and site, and nothing else.
type crawler struct {
	Options
	site      site
	network   *fetch.Network
	scheduler *schedule.Scheduler[*target]
	session   *session.Session

	targets map[uriresolve.URL]*target
	hosts   map[string]*host // by origin
	answers map[answer]*answer
	words   map[*target]string // of the pages that text fragments point into
	scope   scope
	clues   clues
	pruning pruning
	login   loginWatch
	ledger  ledger

	seeds   []*target // files of the inputs, read in turn
	pending int       // targets that are queued, in flight or waiting for a retry
	done    int

	tasks             chan *task
	outcomes          chan *task
	inFlight, workers int

	stopped string // why the run ended early
}

func newCrawler(options Options) *crawler {
	options.setDefaults()
	c := &crawler{
		Options:  options,
		network:  fetch.NewNetwork(options.Network),
		targets:  map[uriresolve.URL]*target{},
		hosts:    map[string]*host{},
		answers:  map[answer]*answer{},
		words:    map[*target]string{},
		ledger:   newLedger(),
		tasks:    make(chan *task, options.MaxConcurrency),
		outcomes: make(chan *task, options.MaxConcurrency),
		session:  session.New(session.Config{Cookies: options.Cookies, Allowed: options.AllowActions}),
		scope:    scope{sitemaps: map[*target]report.Source{}},
	}
	c.scheduler = schedule.New(c.scheduleConfig(), c.fail)
	return c
}

func (o *Options) scheduleConfig() schedule.Config {
	return schedule.Config{Concurrency: o.MaxConcurrency, Retries: *o.MaxRetries, RetryWait: o.RetryWait}
}

// loop runs until no target is pending, and reports whether it got that far.
// The channels have room for every job in flight, so no send ever blocks.
func (c *crawler) loop(ctx context.Context) (finished bool) {
	var workers errgroup.Group
	defer c.drain(&workers)
	var tick <-chan time.Time
	if c.Progress != nil {
		tick = time.Tick(100 * time.Millisecond)
	}
	for ctx.Err() == nil {
		c.renewLogin(ctx)
		c.feed()
		if c.pending == 0 {
			return true
		}
		c.dispatch()
		for ; c.workers < c.inFlight; c.workers++ {
			workers.Go(func() error { return c.work(ctx) })
		}
		select {
		case t := <-c.outcomes:
			c.inFlight--
			if ctx.Err() == nil { // a request that was cancelled says nothing of its link
				c.receive(t)
			}
			t.Release()
		case <-c.scheduler.Alarm():
			c.scheduler.Ring()
		case <-tick:
			c.Progress(Progress{len(c.ledger.pages), c.ledger.seen, c.done, c.pending + len(c.seeds) + len(c.scope.held)})
		case <-ctx.Done():
		}
	}
	return false
}

func (c *crawler) drain(workers *errgroup.Group) {
	close(c.tasks)
	for ; c.inFlight > 0; c.inFlight-- {
		(<-c.outcomes).Release()
	}
	_ = workers.Wait() // failures travel in results
}

// feed queues the targets that wait their turn.
func (c *crawler) feed() {
	for len(c.seeds) > 0 && c.seeds[0].host.queue.WantsMore() {
		t := c.seeds[0]
		c.seeds, t.seeded = c.seeds[1:], false
		c.advance(t)
	}
	for c.scope.ownPending == 0 {
		switch {
		case c.pruning.traps.Held() > 0:
			c.releaseTraps()
		case len(c.scope.held) > 0:
			c.releaseLevel()
		case len(c.pruning.sighted) > 0:
			c.releaseSighted()
		default:
			return
		}
	}
}

func (c *crawler) stopEarly(why string) {
	c.stopped = why
	left := c.pending + len(c.seeds) + len(c.scope.held)
	c.ledger.cut(why + ", with " + report.Count(left, "target") + " still to check")
}
