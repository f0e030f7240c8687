package schedule

import (
	"time"

	"github.com/linkvet/linkvet/fetch"
)

// A Class says how much may be asked of a host, and how long it is waited for.
type Class uint8

// The classes.
const (
	Other Class = iota // someone else's site
	Own                // the site that is checked
	Disk               // files on this machine, which need no pace
)

// Limits are what is known of a host before it answers. Zero values set no limit.
type Limits struct {
	Class Class
	// Concurrency bounds the requests in flight, in place of the class's own bound.
	Concurrency int
	// Rate bounds the requests a second.
	Rate float64
	// CrawlDelay is the time from the end of one request to the start of the next.
	CrawlDelay time.Duration
}

// A Host is one origin or one folder.
type Host[T comparable] struct {
	name   string
	limits Limits

	queue     fifo[T]
	retries   fifo[T] // which go first
	inFlight  int
	scheduled bool       // it is in the ready list, or has an alarm that will put it there
	sleep     *time.Time // stands for that alarm
	pace

	tries   map[T]*tries // of the items that have failed
	inquiry inquiry[T]

	// A wave is the requests that were in flight together, which count as one strike if they fail together.
	wave, strikes int
	waited        time.Duration // since the last good answer
	givenUp       *Failure

	visited, answered bool
	cause             fetch.Cause // of the last outcome
	zone              fetch.Zone
}

// NewHost returns a host that messages call by this name.
func (s *Scheduler[T]) NewHost(name string, limits Limits) *Host[T] {
	h := &Host[T]{name: name, inquiry: inquiry[T]{tolerance: firstTolerance}}
	h.SetLimits(limits)
	s.hosts = append(s.hosts, h)
	return h
}

// SetLimits replaces the limits, and keeps what the host has shown of its own.
func (h *Host[T]) SetLimits(l Limits) {
	h.limits, h.setGap = l, l.CrawlDelay
	if l.Rate > 0 {
		h.setGap = max(h.setGap, time.Duration(float64(time.Second)/l.Rate))
	}
	switch {
	case l.CrawlDelay > 0:
		h.span = span{least: 1}
		h.pause(min(l.CrawlDelay, time.Second)) // after the request that told of it
	case l.Concurrency > 0:
		h.span = span{least: l.Concurrency}
	case l.Class == Own:
		h.span = ownSpan
	default:
		h.span = otherSpan
	}
	if !h.strained || h.limit > h.least {
		h.limit = h.least
	}
}

// WantsMore reports whether the queue is too short to keep the host busy.
func (h *Host[T]) WantsMore() bool { return h.queue.len() < h.limit }

// IsGivenUp reports whether every item that is added now fails at once.
func (h *Host[T]) IsGivenUp() bool { return h.givenUp != nil }

func (h *Host[T]) mayStart() bool {
	switch q := &h.inquiry; {
	case h.givenUp != nil:
		return false
	case q.isOpen:
		return h.inFlight == 0
	default:
		return h.inFlight < h.limit && (h.queue.len()+h.retries.len() > 0 || q.needsWitness())
	}
}

func (h *Host[T]) start() Ticket[T] {
	h.inFlight++
	t := Ticket[T]{host: h, wave: h.wave, round: h.round, full: h.inFlight >= h.limit}
	switch q := &h.inquiry; {
	case q.isOpen && q.next == asSuspect:
		t.Item, t.role = q.suspect, asSuspect
	case q.isOpen || q.needsWitness():
		t.Item, t.role, q.hearing = q.witness, asWitness, len(q.accused)
	case h.retries.len() > 0:
		t.Item = h.retries.pop()
	default:
		t.Item = h.queue.pop()
	}
	if gap := max(h.setGap, h.rate.gap); gap > 0 {
		h.nextTurn = time.Now().Add(gap)
		t.nextTurn = h.nextTurn
	}
	return t
}

// strike counts a failure of the host, and reports whether it is the first of its wave.
func (h *Host[T]) strike(t Ticket[T]) bool {
	if t.wave != h.wave {
		return false
	}
	h.wave++
	h.strikes++
	return true
}

// Unreached returns the failures of the hosts that were given up for want of a network on this
// machine, and whether no other site answered at all.
func (s *Scheduler[T]) Unreached() (unreached []Failure, noneAnswered bool) {
	noRoute, nearby := false, false
	for _, h := range s.hosts {
		switch {
		case h.limits.Class != Other || !h.visited:
		case h.givenUp != nil && !h.answered && (h.cause == fetch.NoRoute || h.cause == fetch.Lookup):
			unreached = append(unreached, *h.givenUp)
			noRoute = noRoute || h.cause == fetch.NoRoute
		case h.zone == fetch.Loopback:
			nearby = true // an answer, but no sign of a network
		default:
			return nil, false
		}
	}
	// A local resolver with no network behind it fails for every name, but one name may just be broken.
	if !noRoute && len(unreached) < 2 {
		return nil, false
	}
	return unreached, !nearby
}
