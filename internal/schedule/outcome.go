package schedule

import (
	"net/http"
	"slices"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// An Outcome is what became of a request.
type Outcome struct {
	fetch.Answer
	Took time.Duration
	// Accepted is true if the status counts as an answer, whatever it is.
	Accepted bool
	// Witness says how well asking again for this URL would show that the host is up.
	Witness Standing
}

func (o *Outcome) cause() fetch.Cause {
	switch status := o.Status; {
	case o.Failure != nil:
		return o.Failure.Cause
	case o.Accepted, o.Challenge:
	case status == http.StatusTooManyRequests:
		return fetch.Busy
	case status == http.StatusRequestTimeout, status >= 500 && status < 600:
		return fetch.Passing
	}
	return fetch.Final
}

// isRefusal reports whether the answer is one that rate limits give. nginx's is 503 unless it is told otherwise.
func (o *Outcome) isRefusal() bool {
	return o.Status == http.StatusServiceUnavailable || o.cause() == fetch.Busy
}

// Finish takes a ticket back, and reports whether its outcome is the last word
// on its item. If not, the item is tried again or fails later, or was done before.
func (s *Scheduler[T]) Finish(t Ticket[T], o Outcome) (final bool) {
	h, cause := t.host, o.cause()
	s.inFlight--
	h.inFlight--
	defer s.wake(h)
	if t.isWaived {
		h.inquiry.nominate(t.Item, o.Witness) // it has worked, and would be asked in earnest
		return true
	}
	if cause != fetch.Exhausted && cause != fetch.Guarded {
		h.visited, h.zone, h.cause = true, o.Zone, cause
	}
	if o.OverHTTP || cause == fetch.Final {
		h.answered = true
		s.online = s.online || h.limits.Class != Disk && o.Zone == fetch.Public
	}
	if h.limits.CrawlDelay > 0 {
		h.pause(h.setGap)
	}
	switch {
	case cause == fetch.Final || cause == fetch.Guarded:
		s.succeed(t, o)
		return t.role != asWitness
	case t.role != asWork:
		s.probeFailed(t, o)
	case cause == fetch.Exhausted:
		s.concurrency = max(s.inFlight/2, 1)
		return !s.retry(t, o, 6)
	case cause == fetch.Busy:
		s.waitOutRefusal(t, o)
	case h.inquiry.standing != NoWitness:
		s.suspect(t, o)
	default:
		return s.failUnproven(t, o)
	}
	return false
}

func (s *Scheduler[T]) succeed(t Ticket[T], o Outcome) {
	h := t.host
	s.concurrency = min(s.concurrency+1, s.config.Concurrency)
	if h.limits.Class == Disk {
		return
	}
	h.strikes, h.waited = 0, 0
	if o.Failure == nil || o.Failure.Cause != fetch.Guarded {
		h.observe(o.Took, t.full && t.round == h.round)
	}
	s.hearGoodAnswer(t, o)
	if t.wave == h.wave || t.role != asWork {
		h.rate.admit()
	}
	if t.role != asWitness {
		delete(h.tries, t.Item)
	}
}

// tries are the failures of one item.
type tries struct {
	failed int // since the host was last found at fault
	// charges is how often the host was asked about it. That ends a page which brings its host down.
	charges int
}

func (h *Host[T]) triesOf(item T) *tries {
	if h.tries[item] == nil {
		if h.tries == nil {
			h.tries = map[T]*tries{}
		}
		h.tries[item] = new(tries)
	}
	return h.tries[item]
}

// longestWait is in first waits: 5 s by default.
const longestWait = 10

func (s *Scheduler[T]) backoff(attempt int) time.Duration {
	return s.config.RetryWait * time.Duration(min(1<<min(max(attempt-1, 0), 8), longestWait))
}

// retriesFor allows a silent URL one more try only, since each costs the whole timeout.
func (s *Scheduler[T]) retriesFor(o Outcome) int {
	if o.cause() == fetch.Silence {
		return min(s.config.Retries, 1)
	}
	return s.config.Retries
}

// retry queues the item again after a wait, unless it has had so many retries, and reports whether it did.
func (s *Scheduler[T]) retry(t Ticket[T], o Outcome, retries int) bool {
	h, tries := t.host, t.host.triesOf(t.Item)
	if tries.failed++; tries.failed > retries || o.RetryAfter > h.patience() {
		return false
	}
	if o.isRefusal() {
		h.pause(o.RetryAfter)
	}
	s.at(time.Now().Add(max(s.backoff(tries.failed), o.RetryAfter)), func() { s.push(h, &h.retries, t.Item) })
	return true
}

// patience is the longest that a host is waited for without a good answer in between.
func (h *Host[T]) patience() time.Duration {
	if h.limits.Class == Own {
		return 2 * time.Minute
	}
	return time.Minute
}

// wait pauses a host that has had a strike, and reports whether that is still worth it.
func (s *Scheduler[T]) wait(h *Host[T], pause time.Duration) bool {
	strikes := s.config.Retries
	if h.limits.Class == Own && strikes > 0 {
		strikes = max(strikes, 30) // with the default waits, patience runs out first
	}
	if h.waited += pause; h.strikes > strikes || h.waited > h.patience() {
		return false
	}
	h.pause(pause)
	return true
}

// waitOutRefusal pauses the host for as long as it asks, while that leads anywhere.
func (s *Scheduler[T]) waitOutRefusal(t Ticket[T], o Outcome) {
	h := t.host
	if h.strike(t) {
		h.slowDown()
		h.rate.refused(s.backoff(longestWait))
		pause := o.RetryAfter
		if pause == 0 && h.strikes == 1 && h.rate.gap > 0 && h.limits.Class == Own {
			pause = h.rate.gap // the pace has only crept past the limit
		} else if pause == 0 {
			pause = s.backoff(h.strikes + 1)
		}
		if !s.wait(h, pause) {
			s.giveUp(h, o)
		}
	} else if o.RetryAfter > h.patience() {
		s.giveUp(h, o)
	} else {
		h.pause(o.RetryAfter)
	}
	s.Add(h, t.Item) // at the back, so that one URL that is always refused holds up no other
}

// failUnproven deals with a host that has given no good answer yet, and reports whether the outcome is final.
func (s *Scheduler[T]) failUnproven(t Ticket[T], o Outcome) (final bool) {
	h := t.host
	switch cause := o.cause(); cause {
	case fetch.Passing:
		if o.isRefusal() && h.strike(t) {
			h.slowDown()
		}
		if o.OverHTTP {
			h.strikes = 0
		}
		return !s.retry(t, o, s.config.Retries)
	case fetch.Silence:
		if h.strike(t) && h.strikes == 1 {
			slices.Reverse(h.queue.items) // neighbours often hang alike, so try the far end
		}
		if h.strikes < 2 || h.answered && h.strikes < 4 {
			return !s.retry(t, o, s.retriesFor(o))
		}
		s.giveUp(h, o)
	default:
		// Without a sign of any network, waiting would only slow an offline run.
		hopeless := !h.answered && (cause == fetch.HostGone || cause == fetch.NoRoute && !s.online)
		if hopeless || h.strike(t) && !s.wait(h, s.backoff(h.strikes)) {
			s.giveUp(h, o)
		}
	}
	s.Add(h, t.Item)
	return false
}

// giveUp gives one verdict to all that remain on a host. The links to a host that has answered may well work.
func (s *Scheduler[T]) giveUp(h *Host[T], o Outcome) {
	if h.givenUp != nil {
		return
	}
	var verdict report.Verdict
	switch cause := o.cause(); {
	case cause == fetch.Busy:
		verdict = report.Unverified.Because(report.RateLimited, h.name+" keeps asking for fewer requests")
	case !h.answered:
		verdict = o.Failure.Verdict
	case cause == fetch.Silence:
		verdict = report.Unverified.Because(report.Timeout, h.name+" stopped answering")
	case o.Failure != nil:
		verdict = report.Unverified.Because(report.Connection, h.name+" stopped answering")
	default:
		verdict = report.Unverified.Because(report.HTTPError, h.name+" answers every request with "+fetch.StatusName(o.Status))
	}
	h.givenUp = &Failure{fetch.Answer{Failure: &fetch.Failure{Verdict: verdict}, Status: o.Status, Zone: o.Zone}, true}
	h.release()
	for _, queue := range []*fifo[T]{&h.retries, &h.queue} {
		for queue.len() > 0 {
			s.fail(queue.pop(), *h.givenUp)
		}
	}
}
