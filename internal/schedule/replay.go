package schedule

import "time"

// IsProbe reports whether the request is to show how the host is now, so that no earlier answer will do.
func (t *Ticket[T]) IsProbe() bool { return t.role != asWork }

// Waive says that no request was made for a ticket, since its answer was known. The host gets
// its turn back, and [Scheduler.Finish] will learn nothing of its health or its speed.
func (s *Scheduler[T]) Waive(t *Ticket[T]) {
	t.isWaived = true
	h := t.host
	if h.nextTurn.IsZero() || !h.nextTurn.Equal(t.nextTurn) {
		return // there is no gap, or it is a later request's
	}
	if h.nextTurn = (time.Time{}); h.sleep != nil {
		h.sleep = nil
		s.ready.push(h)
	}
}

// sleepUntil puts a host back in the ready list at a time, unless it is woken before.
func (s *Scheduler[T]) sleepUntil(h *Host[T], when time.Time) {
	h.sleep = &when
	s.at(when, func() {
		if h.sleep == &when {
			h.sleep = nil
			s.ready.push(h)
		}
	})
}
