package crawl

import (
	"cmp"
	"runtime"
	"strings"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/robots"
	"github.com/linkvet/linkvet/uriresolve"
)

// A host is one origin or one folder, with its own queue and pace.
type host struct {
	name    string // with the port, if it is written
	origin  string
	fetcher fetch.Fetcher
	local   bool
	own     bool

	queue     fifo[*target]
	inFlight  int
	scheduled bool // it is in the ready list, or has a timer that will put it there
	pace
	health

	gated  bool      // its robots.txt is awaited
	behind []*target // that wait for it
	robots *robots.Rules
	// forbidden is set if robots.txt was unreachable, which forbids all.
	forbidden string
}

// The requests in flight to one host, at first and at most.
const (
	ownStart, ownCeiling     = 8, 64
	otherStart, otherCeiling = 2, 6 // as many as a browser opens
)

// A pace doubles its limit with each round of good answers, halves it when the
// host is strained, and from then on adds one a round.
type pace struct {
	limit, ceiling int
	strained       bool
	credit         int
	gap            time.Duration // between requests
	notBefore      time.Time
}

func (p *pace) speedUp() {
	if p.credit++; p.limit < p.ceiling && (!p.strained || p.credit >= 4*p.limit) {
		p.limit, p.credit = p.limit+1, 0
	}
}

func (p *pace) slowDown() { p.limit, p.strained, p.credit = max(p.limit/2, 1), true, 0 }

func (p *pace) pause(d time.Duration) {
	if until := time.Now().Add(d); until.After(p.notBefore) {
		p.notBefore = until
	}
}

func newLocalHost(fetcher fetch.Fetcher) *host {
	// Enough that no processor idles while the coordinator has its turn.
	n := 2 * runtime.GOMAXPROCS(0)
	return &host{fetcher: fetcher, local: true, own: true, pace: pace{limit: n, ceiling: n}}
}

func (c *crawler) hostOf(u uriresolve.URL) *host {
	if f := c.site.folderOf(u); f != nil {
		return f.host
	}
	origin := u.Origin()
	if u.Scheme() == "file" {
		origin = "file:"
	}
	h := c.hosts[origin]
	if h == nil {
		if origin == "file:" {
			h = newLocalHost(new(fetch.Files))
		} else {
			h = &host{name: u.HostPort(), origin: origin, fetcher: c.network}
			c.setPace(h)
		}
		c.hosts[origin] = h
	}
	return h
}

func (c *crawler) setPace(h *host) {
	start, ceiling := otherStart, otherCeiling
	switch {
	case strings.HasPrefix(h.origin, "ftp:"):
		start, ceiling = 1, 1 // one login serves all its links
	case c.HostConcurrency > 0:
		start, ceiling = c.HostConcurrency, c.HostConcurrency
	case h.own:
		start, ceiling = ownStart, ownCeiling
	}
	if c.RateLimit > 0 {
		h.gap = time.Duration(float64(time.Second) / c.RateLimit)
	}
	if h.robots != nil && h.robots.CrawlDelay > 0 {
		start, ceiling, h.gap = 1, 1, max(h.gap, h.robots.CrawlDelay)
	}
	h.limit, h.ceiling = cmp.Or(min(h.limit, ceiling), start), ceiling
	if !h.strained {
		h.limit = max(h.limit, start)
	}
}

func (c *crawler) enqueue(t *target) {
	if h := t.host; h.givenUp != nil {
		c.settle(t, *h.givenUp)
	} else {
		h.queue.push(t)
		c.schedule(h)
	}
}

func (c *crawler) schedule(h *host) {
	if !h.scheduled && h.queue.len() > 0 && h.inFlight < h.limit {
		h.scheduled = true
		c.ready.push(h)
	}
}

// dispatch starts jobs, one from each host in turn, so that none holds up another.
func (c *crawler) dispatch() {
	for c.inFlight < c.concurrency && c.ready.len() > 0 {
		h := c.ready.pop()
		if !h.notBefore.IsZero() && time.Now().Before(h.notBefore) {
			c.after(time.Until(h.notBefore), func() { c.ready.push(h) })
			continue
		}
		h.scheduled = false
		if h.queue.len() == 0 || h.inFlight >= h.limit {
			continue
		}
		if h.gap > 0 {
			h.pause(h.gap)
		}
		h.inFlight++
		c.inFlight++
		c.tasks <- c.newTask(h.queue.pop())
		c.schedule(h)
	}
}

func (c *crawler) newTask(t *target) *task {
	h := t.host
	job := Job{Request: fetch.Request{URL: t.url}, Want: t.want, Format: t.format}
	if !h.local {
		job.Reach, job.Header = c.reachTo(t, t.reach), c.headerFor(t)
	}
	if !h.local && t.url.IsHTTP() {
		// A fragment may turn up later, and must not cost a second request.
		job.Want = max(job.Want, Anchors)
	}
	return &task{
		target: t, fetcher: h.fetcher, job: job, wave: h.wave, loose: t.loose,
		suspect: !h.local && job.Want == Links && isSuspect(t),
	}
}
