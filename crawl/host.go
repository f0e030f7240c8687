package crawl

import (
	"runtime"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/robots"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/uriresolve"
)

// A host is one origin or one mount.
type host struct {
	*judge.Host
	fetcher fetch.Fetcher
	queue   *schedule.Host[*target]
	mount   *site.Mount // nil for a server, and for file: URLs
	origin  string

	hasStart   bool // a start URL is on it
	isLoggedIn bool // that URL is requested with a login

	gated  bool      // its robots.txt is awaited
	behind []*target // that wait for it
	robots *robots.Rules
	// forbidden is set if robots.txt was unreachable, which forbids all.
	forbidden string
}

func (c *crawler) hostOf(u uriresolve.URL) *host {
	var key string
	m, isFile := c.site.MountOf(u), strings.HasPrefix(string(u), "file:")
	switch {
	case m != nil:
		key = string(m.URL)
	case isFile:
		key = "file:"
	default:
		key = u.Origin()
	}
	h := c.hosts[key]
	switch {
	case h != nil:
		return h
	case m != nil:
		h = c.newLocalHost(m, m.Rules)
		h.mount = m
	case isFile:
		h = c.newLocalHost(fetch.Files{Tree: c.site.Tree}, c.site.Elsewhere())
	default:
		h = &host{Host: &judge.Host{Name: u.HostPort()}, origin: key, fetcher: c.network}
		h.queue = c.scheduler.NewHost(h.Name, c.limitsOf(h))
	}
	c.hosts[key] = h
	return h
}

func (c *crawler) newLocalHost(fetcher fetch.Fetcher, rules dialect.Dialect) *host {
	// Enough that no processor idles while the coordinator has its turn, or a page waits in a browser.
	n := 2 * runtime.GOMAXPROCS(0)
	if c.Rendered {
		n = 64
	}
	queue := c.scheduler.NewHost("", schedule.Limits{Class: schedule.Disk, Concurrency: n})
	return &host{Host: &judge.Host{Rules: rules, IsOwn: true}, fetcher: fetcher, queue: queue}
}

func (c *crawler) limitsOf(h *host) schedule.Limits {
	l := c.policy.LimitsOf(uriresolve.URL(h.origin))
	if h.IsOwn {
		l.Class = schedule.Own
	}
	if strings.HasPrefix(h.origin, "ftp:") {
		l.Concurrency = 1 // one login serves all its links
	}
	if h.robots != nil {
		l.CrawlDelay = h.robots.CrawlDelay
	}
	return l
}

func (c *crawler) enqueue(t *target) {
	if t.isRetried {
		c.scheduler.AddFirst(t.host.queue, t)
	} else {
		c.scheduler.Add(t.host.queue, t)
	}
}
