// Package schedule decides when each request is made. Every host has its own
// queue and pace. A failure is tried again, and is laid on its URL only once
// the host has shown that it is well. The package knows nothing of documents.
package schedule

import (
	"container/heap"
	"time"

	"github.com/linkvet/linkvet/fetch"
)

// Config holds for all hosts.
type Config struct {
	// Concurrency bounds the requests in flight.
	Concurrency int
	// Retries is how often a passing failure is tried again.
	Retries int
	// RetryWait is the first wait before a retry, which then doubles.
	RetryWait time.Duration
}

// MostInFlight is how many requests this machine can have under way. Each may hold a socket and a look-up, and leave an idle socket behind.
func MostInFlight() int { return max((maxOpenFiles()-16)/4, 1) }

// A Scheduler hands out items of work as their hosts can take them. It starts
// no goroutine, and is not safe for concurrent use.
type Scheduler[T comparable] struct {
	config Config
	fail   func(T, Failure)

	hosts       []*Host[T]
	ready       fifo[*Host[T]] // hosts that may have an item to start
	inFlight    int
	concurrency int  // lower than configured while this machine is short of sockets
	online      bool // some public host has answered

	alarms alarms
	timer  *time.Timer
}

// A Failure ends an item whose last outcome was not handed back as final.
type Failure struct {
	fetch.Answer
	// HostWide is true if the fault lies with the host, and the item may never have been tried.
	HostWide bool
}

// New returns a scheduler that calls fail, from within its own methods, for each item that it gives up.
func New[T comparable](config Config, fail func(T, Failure)) *Scheduler[T] {
	return &Scheduler[T]{config: config, fail: fail, concurrency: config.Concurrency}
}

// A Ticket lets one request start. It must be handed back to [Scheduler.Finish].
type Ticket[T comparable] struct {
	Item T

	host  *Host[T]
	role  role
	wave  int  // of the host, when the request started
	round int  // of the host's pace
	full  bool // the host had as many requests in flight as it may

	nextTurn time.Time // that it gave the host
	isWaived bool
}

// Add queues an item.
func (s *Scheduler[T]) Add(h *Host[T], item T) { s.push(h, &h.queue, item) }

// AddFirst queues an item ahead of those that have not been tried.
func (s *Scheduler[T]) AddFirst(h *Host[T], item T) { s.push(h, &h.retries, item) }

func (s *Scheduler[T]) push(h *Host[T], queue *fifo[T], item T) {
	if h.givenUp != nil {
		s.fail(item, *h.givenUp)
		return
	}
	queue.push(item)
	s.wake(h)
}

func (s *Scheduler[T]) wake(h *Host[T]) {
	if !h.scheduled && h.mayStart() {
		h.scheduled = true
		s.ready.push(h)
	}
}

// Next returns a ticket, or false if nothing may start now. Hosts take turns, so that none holds up another.
func (s *Scheduler[T]) Next() (ticket Ticket[T], ok bool) {
	for s.inFlight < s.concurrency && s.ready.len() > 0 {
		h := s.ready.pop()
		if due := h.due(); !due.IsZero() && time.Now().Before(due) {
			s.sleepUntil(h, due)
			continue
		}
		if h.scheduled = false; !h.mayStart() {
			continue
		}
		s.inFlight++
		ticket = h.start()
		s.wake(h)
		return ticket, true
	}
	return ticket, false
}

// Alarm returns a channel that delivers when [Scheduler.Ring] is due, or nil if nothing waits for a time.
func (s *Scheduler[T]) Alarm() <-chan time.Time {
	if len(s.alarms) == 0 {
		return nil
	}
	if s.timer == nil {
		s.timer = time.NewTimer(0)
	}
	s.timer.Reset(time.Until(s.alarms[0].when))
	return s.timer.C
}

// Ring does all that has waited for this time.
func (s *Scheduler[T]) Ring() {
	for now := time.Now(); len(s.alarms) > 0 && !s.alarms[0].when.After(now); {
		heap.Pop(&s.alarms).(alarm).ring()
	}
}

func (s *Scheduler[T]) at(when time.Time, ring func()) { heap.Push(&s.alarms, alarm{when, ring}) }
