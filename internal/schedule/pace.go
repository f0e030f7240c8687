package schedule

import (
	"cmp"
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

// A pace doubles its limit with each round of good answers. It halves the limit
// when the host is strained, and from then on raises it slowly.
type pace struct {
	span
	limit    int // of requests in flight
	strained bool
	credit   int // good answers since the limit last rose

	quickest time.Duration
	// usual is a latency that was found not to come from linkvet's own load.
	usual time.Duration
	// A round measures the latency at one limit.
	round, samples int
	sum            time.Duration
	// While a trial shows whether half the limit makes answers quicker, these are what it was before.
	limitBefore   int
	latencyBefore time.Duration

	setGap    time.Duration // between requests, by a flag or robots.txt
	rate      rate
	notBefore time.Time
	nextTurn  time.Time // when the gap after the last request ends
}

// latencySlack keeps the jitter of a quick server from counting as strain.
const latencySlack = 100 * time.Millisecond

func (p *pace) isSlow(latency time.Duration) bool {
	return latency > 2*max(p.quickest, p.usual)+latencySlack
}

// observe takes in the latency of a good answer. It is a sample if the request met the round's full load.
func (p *pace) observe(latency time.Duration, isSample bool) {
	p.quickest = min(cmp.Or(p.quickest, latency), latency)
	if isSample {
		p.samples++
		if p.sum += latency; p.samples >= max(4, p.limit/2) {
			p.endRound(p.sum / time.Duration(p.samples))
		}
	}
	if p.isSlow(latency) || p.limitBefore > 0 {
		return
	}
	ceiling := p.least
	if p.step > 0 {
		ceiling = min(max(int(p.quickest/p.step), p.least), p.most)
	}
	if p.credit++; !p.strained || p.credit >= 4*p.limit {
		p.limit, p.credit = min(p.limit+1, ceiling), 0
	}
}

// endRound tells a server that queues requests from one whose pages are just
// slow: only the first gets quicker when it is asked for less.
func (p *pace) endRound(latency time.Duration) {
	limitBefore := p.limitBefore
	p.round, p.samples, p.sum, p.limitBefore = p.round+1, 0, 0, 0
	switch {
	case limitBefore > 0 && latency > p.latencyBefore*3/4:
		p.usual, p.limit = max(latency, p.latencyBefore), limitBefore
	case !p.isSlow(latency):
	case p.limit == 1:
		p.usual = latency
	default:
		p.limitBefore, p.latencyBefore, p.limit = p.limit, latency, p.limit/2
	}
}

func (p *pace) slowDown() {
	p.limit, p.strained, p.credit = max(p.limit/2, 1), true, 0
	p.round, p.samples, p.sum, p.limitBefore = p.round+1, 0, 0, 0
}

// due returns when the next request may start, or the zero time if the host has never had to wait.
func (p *pace) due() time.Time {
	if p.nextTurn.After(p.notBefore) {
		return p.nextTurn
	}
	return p.notBefore
}

func (p *pace) pause(d time.Duration) {
	if until := time.Now().Add(d); until.After(p.notBefore) {
		p.notBefore = until
	}
}
