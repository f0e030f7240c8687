package crawl

import (
	"cmp"
	"strings"
	"time"
)

// A span bounds the requests in flight to a host. More only help while they
// wait on the wire, so a host gets one for each step of its quickest answer.
type span struct {
	least, most int
	step        time.Duration
}

var (
	ownSpan   = span{8, 64, time.Millisecond / 2}
	otherSpan = span{3, 10, 40 * time.Millisecond} // about 25 requests a second
)

// A pace doubles its limit with each round of good answers, halves it when the
// host is strained, and from then on raises it slowly.
type pace struct {
	span
	limit     int
	quickest  time.Duration
	strained  bool
	credit    int
	gap       time.Duration // between requests
	notBefore time.Time
}

func (p *pace) speedUp(took time.Duration) {
	p.quickest = min(cmp.Or(p.quickest, took), took)
	ceiling := p.least
	if p.step > 0 {
		ceiling = min(max(int(p.quickest/p.step), p.least), p.most)
	}
	if p.credit++; !p.strained || p.credit >= 4*p.limit {
		p.limit, p.credit = min(p.limit+1, ceiling), 0
	}
}

func (p *pace) slowDown() { p.limit, p.strained, p.credit = max(p.limit/2, 1), true, 0 }

func (p *pace) pause(d time.Duration) {
	if until := time.Now().Add(d); until.After(p.notBefore) {
		p.notBefore = until
	}
}

func (c *crawler) setPace(h *host) {
	switch {
	case strings.HasPrefix(h.origin, "ftp:"):
		h.span = span{least: 1} // one login serves all its links
	case c.HostConcurrency > 0 || h.options.Concurrency > 0:
		h.span = span{least: cmp.Or(h.options.Concurrency, c.HostConcurrency)}
	case h.own:
		h.span = ownSpan
	default:
		h.span = otherSpan
	}
	if rate := cmp.Or(h.options.RateLimit, c.RateLimit); rate > 0 {
		h.gap = time.Duration(float64(time.Second) / rate)
	}
	if h.hasCrawlDelay() {
		h.span, h.gap = span{least: 1}, max(h.gap, h.robots.CrawlDelay)
	}
	if !h.strained || h.limit > h.least {
		h.limit = h.least
	}
}

func (h *host) hasCrawlDelay() bool { return h.robots != nil && h.robots.CrawlDelay > 0 }
