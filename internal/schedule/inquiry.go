package schedule

import (
	"time"

	"github.com/linkvet/linkvet/fetch"
)

// A 503 or a dropped connection may be the fault of one URL or of the whole
// host. An inquiry tells which. The host gets a rest, and then one URL that
// failed, the suspect, is tried alone. If that works, the host was at fault. If
// not, a URL that worked before, the witness, is tried. If that works at once, the
// failures are the URLs' own. While neither works the host is out, and is waited for.

// Standing is how much a URL's good answer says of its host.
type Standing uint8

// The standings, from the lowest.
const (
	NoWitness   Standing = iota // it must not be requested again
	WeakWitness                 // a proxy may answer for it while the application is down
	FullWitness                 // it is a page, like those that fail
)

// A role is why a request is made.
type role uint8

const (
	asWork role = iota
	asSuspect
	asWitness
)

const (
	// firstTolerance is how many failures in close succession open an inquiry.
	firstTolerance = 2.5
	maxCharges     = 6
)

type inquiry[T comparable] struct {
	witness  T
	standing Standing
	// trouble counts recent failures. Tolerance doubles each time that they are
	// the URLs' own, so that a section of failing pages costs few inquiries.
	trouble, tolerance float64

	isOpen   bool
	next     role
	suspect  T
	failure  Outcome // the suspect's last
	refused  bool    // some answer in this inquiry was that of a rate limit
	hostOut  bool    // the witness has failed
	openedAt time.Time

	// accused have one retry left or none, and get it or fail once the witness has answered.
	// hearing is how many of them the witness in flight speaks to.
	accused []accusation[T]
	hearing int
}

type accusation[T comparable] struct {
	item   T
	answer fetch.Answer
	// lastRetry is the wait before a retry that was kept back, or zero if there is none.
	lastRetry time.Duration
}

func (q *inquiry[T]) needsWitness() bool { return len(q.accused) > 0 && q.hearing == 0 }

// nominate makes an item that has worked the witness, unless there is a better one.
func (q *inquiry[T]) nominate(item T, standing Standing) {
	if standing >= q.standing {
		q.witness, q.standing = item, standing
	}
}

// suspect takes in a passing failure on a host that has worked.
func (s *Scheduler[T]) suspect(t Ticket[T], o Outcome) {
	h, q := t.host, &t.host.inquiry
	if q.isOpen || h.givenUp != nil {
		s.push(h, &h.retries, t.Item)
		return
	}
	tries := h.triesOf(t.Item)
	if t.wave == h.wave && tries.failed == 0 {
		if o.isRefusal() && h.rate.isLimited() {
			h.wave++
			h.rate.refused(s.backoff(longestWait))
		} else if o.cause() == fetch.Silence {
			h.wave++
			h.slowDown()
		}
	}
	q.trouble++
	if q.trouble < q.tolerance || tries.failed >= s.retriesFor(o) || tries.charges >= maxCharges || o.RetryAfter > h.patience() {
		s.retryOrAccuse(t, o)
		return
	}
	tries.failed++
	tries.charges++
	q.open(t.Item, o)
	h.pause(max(s.backoff(1), o.RetryAfter))
}

func (q *inquiry[T]) open(suspect T, o Outcome) {
	q.isOpen, q.next, q.suspect, q.failure, q.refused, q.hostOut = true, asSuspect, suspect, o, o.isRefusal(), false
	q.openedAt = time.Now()
}

func (s *Scheduler[T]) retryOrAccuse(t Ticket[T], o Outcome) {
	h, tries, retries := t.host, t.host.triesOf(t.Item), s.retriesFor(o)
	a := accusation[T]{item: t.Item, answer: o.Answer}
	// An outage may end between a failure and the witness, so the last retry comes after a witness too.
	if retries > 1 && tries.failed == retries-1 && o.RetryAfter <= h.patience() {
		tries.failed++
		a.lastRetry = max(s.backoff(retries), o.RetryAfter)
	} else if s.retry(t, o, retries) {
		return
	}
	if tries.charges++; tries.charges > maxCharges {
		s.fail(t.Item, Failure{Answer: o.Answer})
		return
	}
	h.inquiry.accused = append(h.inquiry.accused, a)
}

func (s *Scheduler[T]) hearGoodAnswer(t Ticket[T], o Outcome) {
	h, q := t.host, &t.host.inquiry
	if q.trouble *= 0.9; t.role != asWitness && o.Failure == nil {
		q.nominate(t.Item, o.Witness)
	}
	switch {
	case t.role == asWork || h.givenUp != nil:
	case t.role == asSuspect:
		q.isOpen = false // so that it is not queued again
		s.blameHost(h)
	case q.isOpen && q.hostOut:
		s.blameHost(h)
	default:
		heard := q.accused[:q.hearing]
		q.accused, q.hearing = q.accused[q.hearing:], 0
		if q.isOpen && q.next == asWitness {
			q.isOpen, q.trouble, q.tolerance = false, 0, 2*q.tolerance
			s.retryOrAccuse(Ticket[T]{Item: q.suspect, host: h}, q.failure)
		}
		for _, a := range heard {
			if a.lastRetry > 0 {
				s.at(time.Now().Add(a.lastRetry), func() { s.push(h, &h.retries, a.item) })
				continue
			}
			delete(h.tries, a.item)
			s.fail(a.item, Failure{Answer: a.answer})
		}
	}
}

// blameHost ends an inquiry that has shown the failures to be the host's, and forgets them.
func (s *Scheduler[T]) blameHost(h *Host[T]) {
	q := &h.inquiry
	q.trouble, q.tolerance = 0, firstTolerance
	h.wave++
	if h.release(); q.refused || q.failure.cause() == fetch.Silence {
		h.slowDown()
	}
	if q.refused && !h.rate.isLimited() {
		h.rate = rate{refusedAt: q.openedAt}
	}
	for _, tries := range h.tries {
		tries.failed = 0
	}
}

// release queues the items that an inquiry holds.
func (h *Host[T]) release() {
	q := &h.inquiry
	if q.isOpen {
		h.retries.push(q.suspect)
	}
	for _, a := range q.accused {
		h.retries.push(a.item)
	}
	q.isOpen, q.accused, q.hearing = false, nil, 0
}

// probeFailed takes in the failure of a suspect or a witness.
func (s *Scheduler[T]) probeFailed(t Ticket[T], o Outcome) {
	h, q := t.host, &t.host.inquiry
	if h.givenUp != nil {
		return
	}
	if q.hearing = 0; !q.isOpen {
		last := len(q.accused) - 1
		q.open(q.accused[last].item, Outcome{Answer: q.accused[last].answer})
		q.accused = q.accused[:last]
	}
	if q.refused = q.refused || o.isRefusal(); t.role == asSuspect {
		q.next, q.failure = asWitness, o
	} else {
		q.next, q.hostOut = asSuspect, true
	}
	if o.cause() == fetch.Silence {
		h.waited += o.Took
	}
	if !q.hostOut {
		return // the witness comes at once, while a rate limit would still refuse it
	}
	if h.strikes++; !s.wait(h, max(s.backoff(h.strikes), o.RetryAfter)) {
		s.giveUp(h, o)
	}
}
