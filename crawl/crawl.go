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
	site    site
	network *fetch.Network

	targets map[uriresolve.URL]*target
	hosts   map[string]*host // by origin
	answers map[answer]*answer
	words   map[*target]string // of the pages that text fragments point into
	scope   scope
	clues   clues
	traps   traps
	ledger  ledger

	seeds   []*target   // files of the inputs, read in turn
	ready   fifo[*host] // hosts that may have a job to start
	pending int         // targets that are queued, in flight or waiting for a retry
	done    int

	tasks             chan *task
	outcomes          chan *task
	timers            chan func()
	ended             chan struct{}
	inFlight, workers int
	concurrency       int

	stopped string // why the run ended early
}

func newCrawler(options Options) *crawler {
	options.setDefaults()
	return &crawler{
		Options:     options,
		network:     fetch.NewNetwork(options.Network),
		targets:     map[uriresolve.URL]*target{},
		hosts:       map[string]*host{},
		answers:     map[answer]*answer{},
		words:       map[*target]string{},
		ledger:      newLedger(),
		tasks:       make(chan *task, options.MaxConcurrency),
		outcomes:    make(chan *task, options.MaxConcurrency),
		timers:      make(chan func()),
		ended:       make(chan struct{}),
		concurrency: options.MaxConcurrency,
	}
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
		case fire := <-c.timers:
			fire()
		case <-tick:
			c.Progress(Progress{len(c.ledger.pages), c.ledger.seen, c.done, c.pending + len(c.seeds) + len(c.scope.held)})
		case <-ctx.Done():
		}
	}
	return false
}

func (c *crawler) drain(workers *errgroup.Group) {
	close(c.ended)
	close(c.tasks)
	for ; c.inFlight > 0; c.inFlight-- {
		(<-c.outcomes).Release()
	}
	_ = workers.Wait() // failures travel in results
}

// feed queues the targets that wait their turn.
func (c *crawler) feed() {
	for len(c.seeds) > 0 && c.seeds[0].host.queue.len() < c.seeds[0].host.limit {
		t := c.seeds[0]
		c.seeds, t.seeded = c.seeds[1:], false
		c.advance(t)
	}
	for c.scope.ownPending == 0 && len(c.scope.held) > 0 {
		c.releaseLevel()
	}
}

// after runs f in the coordinator when d has passed.
func (c *crawler) after(d time.Duration, f func()) {
	timers, ended := c.timers, c.ended
	time.AfterFunc(d, func() {
		select {
		case timers <- f:
		case <-ended:
		}
	})
}

func (c *crawler) stopEarly(why string) {
	c.stopped = why
	left := c.pending + len(c.seeds) + len(c.scope.held)
	c.ledger.cut(why + ", with " + report.Count(left, "target") + " still to check")
}

// A fifo is a queue.
type fifo[T any] struct{ items []T }

func (q *fifo[T]) len() int { return len(q.items) }

func (q *fifo[T]) push(item T) { q.items = append(q.items, item) }

func (q *fifo[T]) pop() T {
	item := q.items[0]
	q.items = q.items[1:]
	return item
}
