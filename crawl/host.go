package crawl

import (
	"runtime"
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
	options *HostOptions // never nil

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

func (c *crawler) newLocalHost(fetcher fetch.Fetcher) *host {
	// Enough that no processor idles while the coordinator has its turn, or a page waits in a browser.
	n := 2 * runtime.GOMAXPROCS(0)
	if c.Rendered {
		n = ownSpan.most
	}
	return &host{fetcher: fetcher, local: true, own: true, options: &noHostOptions, pace: pace{span: span{least: n}, limit: n}}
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
			h = c.newLocalHost(new(fetch.Files))
		} else {
			h = &host{name: u.HostPort(), origin: origin, fetcher: c.network, options: c.optionsFor(u)}
			c.setPace(h)
		}
		c.hosts[origin] = h
	}
	return h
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
	job := Job{Request: fetch.Request{URL: t.url}, Want: t.want, Words: t.words, As: t.as, Slugs: c.SlugStyle, Own: h.own || t.start}
	if !h.local {
		job.Reach, job.Header = c.reachTo(t, t.reach), c.headerFor(t)
	}
	if !h.local && t.url.IsHTTP() {
		// A fragment may turn up later, and must not cost a second request.
		job.Want = max(job.Want, Anchors)
	}
	job.Suspect = !h.local && job.Want == Links && isSuspect(t)
	return &task{target: t, fetcher: h.fetcher, job: job, wave: h.wave, loose: t.loose}
}
