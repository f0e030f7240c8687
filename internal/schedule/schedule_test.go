package schedule

import (
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// A server says how it answers an item, at a time since the start. The tests run on synctest's clock.
type server func(item int, now time.Duration) (status int, took time.Duration)

type tally struct {
	requests, peak     int
	failed, hostFailed []int
	elapsed, slowest   time.Duration
}

// play takes so many items through one own host. The first is answered before the others are known.
func play(t *testing.T, items int, serve server) (got tally) {
	synctest.Test(t, func(*testing.T) {
		type done struct {
			Ticket[int]
			Outcome
		}
		left, inFlight, began, outcomes := items, 0, time.Now(), make(chan done, 512)
		s := New(Config{Concurrency: 512, Retries: 3, RetryWait: time.Second / 2}, func(item int, f Failure) {
			if left--; f.HostWide && f.Failure.Status == report.Unverified {
				got.hostFailed = append(got.hostFailed, item)
			} else {
				got.failed = append(got.failed, item)
			}
		})
		h := s.NewHost("a.test", Limits{Class: Own})
		s.Add(h, 0)
		for left > 0 || inFlight > 0 {
			for ticket, ok := s.Next(); ok; ticket, ok = s.Next() {
				status, took := serve(ticket.Item, time.Since(began))
				inFlight++
				got.requests, got.peak, got.slowest = got.requests+1, max(got.peak, inFlight), max(got.slowest, took)
				// No two answers come at the same instant, so every run takes the same course.
				time.AfterFunc(took+time.Duration(got.requests), func() {
					outcomes <- done{ticket, Outcome{Answer: fetch.Answer{OverHTTP: true, Status: status}, Took: took, Witness: FullWitness}}
				})
			}
			select {
			case d := <-outcomes:
				if inFlight--; !s.Finish(d.Ticket, d.Outcome) {
					continue
				}
				if left--; d.Status != http.StatusOK {
					got.failed = append(got.failed, d.Item)
				}
				for i := 1; d.Item == 0 && i < items; i++ {
					s.Add(h, i)
				}
			case <-s.Alarm():
				s.Ring()
			}
		}
		got.elapsed = time.Since(began)
	})
	slices.Sort(got.failed)
	t.Logf("%d requests in %v, %d at once", got.requests, got.elapsed, got.peak)
	return got
}

func (got tally) expect(t *testing.T, maxRequests int, maxTime time.Duration, failed ...int) {
	t.Helper()
	if !slices.Equal(got.failed, failed) || len(got.hostFailed) > 0 || got.requests > maxRequests || got.elapsed > maxTime {
		t.Errorf("%v failed, and %d with their host, after %d requests in %v", got.failed, len(got.hostFailed), got.requests, got.elapsed)
	}
}

// bucket is nginx's limit_req. Item 7 always fails.
func bucket(rate, burst float64, refusal int, latency time.Duration) server {
	tokens, last := burst+1, time.Duration(0)
	return func(item int, now time.Duration) (int, time.Duration) {
		if tokens, last = min(tokens+(now-last).Seconds()*rate, burst+1), now; tokens < 1 {
			return refusal, latency
		}
		if tokens--; item == 7 {
			return http.StatusServiceUnavailable, latency
		}
		return http.StatusOK, latency
	}
}

func TestThePaceSettlesUnderALimit(t *testing.T) {
	for _, rate := range []float64{1, 10, 100} {
		for _, burst := range []float64{0, 5, 100} {
			for _, refusal := range []int{http.StatusServiceUnavailable, http.StatusTooManyRequests} {
				for _, latency := range []time.Duration{time.Millisecond, 80 * time.Millisecond} {
					t.Log(rate, burst, refusal, latency)
					play(t, 1000, bucket(rate, burst, refusal, latency)).expect(t, 1350, time.Duration(1000/rate*2+40)*time.Second, 7)
				}
			}
		}
	}
}

func TestAQuotaAndARestartAreWaitedOut(t *testing.T) {
	for _, refusal := range []int{http.StatusServiceUnavailable, http.StatusTooManyRequests, http.StatusBadGateway} {
		used := map[time.Duration]int{}
		play(t, 350, func(_ int, now time.Duration) (int, time.Duration) {
			if used[now/time.Minute]++; used[now/time.Minute] > 100 {
				return refusal, time.Millisecond
			}
			return http.StatusOK, time.Millisecond
		}).expect(t, 450, 5*time.Minute)
	}
}

func TestAHostThatGoesAwayCondemnsNoItem(t *testing.T) {
	got := play(t, 500, func(_ int, now time.Duration) (int, time.Duration) {
		if now > 10*time.Millisecond {
			return http.StatusBadGateway, time.Millisecond
		}
		return http.StatusOK, time.Millisecond
	})
	if len(got.failed) > 0 || len(got.hostFailed) < 400 || got.requests > 200 || got.elapsed < time.Minute || got.elapsed > 130*time.Second {
		t.Errorf("%d failed, and %d with their host", len(got.failed), len(got.hostFailed))
	}
}

func TestASectionThatAlwaysFailsIsItsOwnFault(t *testing.T) {
	var failing []int
	for i := range 300 {
		failing = append(failing, 100+i)
	}
	play(t, 1000, func(item int, _ time.Duration) (int, time.Duration) {
		if slices.Contains(failing, item) {
			return http.StatusServiceUnavailable, time.Millisecond
		}
		return http.StatusOK, time.Millisecond
	}).expect(t, 2200, 20*time.Second, failing...)
}

func TestAPageThatBringsItsHostDownFails(t *testing.T) {
	var downUntil time.Duration
	play(t, 50, func(item int, now time.Duration) (int, time.Duration) {
		if item == 49 && now >= downUntil {
			downUntil = now + 2*time.Second
		}
		if now < downUntil {
			return http.StatusBadGateway, time.Millisecond
		}
		return http.StatusOK, time.Millisecond
	}).expect(t, 150, 2*time.Minute, 49)
}

func TestASlowServerIsNotADistantOne(t *testing.T) {
	var busyUntil time.Duration
	slow := play(t, 300, func(_ int, now time.Duration) (int, time.Duration) {
		busyUntil = max(busyUntil, now) + 200*time.Millisecond
		return http.StatusOK, busyUntil - now
	})
	distant := play(t, 3000, func(item int, _ time.Duration) (int, time.Duration) {
		return http.StatusOK, time.Duration(200+item*7919%5*200) * time.Millisecond
	})
	if slow.peak > 12 || distant.peak < 64 || distant.elapsed > time.Minute {
		t.Errorf("%d at once to the slow one, and %d to the distant one", slow.peak, distant.peak)
	}
}
