package crawl

import (
	"net/http"
	"slices"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// maxRetryAfter is the longest that a host is waited for without a good answer in between.
const maxRetryAfter = time.Minute

// health is what is known of a host as a whole, so that a dead one is found
// out once and not once a link.
type health struct {
	answered bool
	// A wave is the requests that were in flight together. Each counts as one strike at most.
	wave, strikes int
	waited        time.Duration // for Retry-After, since the last good answer
	givenUp       *answer
	// cause is that of the last failure, if the host never answered.
	cause   fetch.Cause
	zone    fetch.Zone
	visited bool
}

// strike counts a failure of the host, and reports whether it is the first of its wave.
func (h *health) strike(t *task) bool {
	if t.wave != h.wave {
		return false
	}
	h.wave++
	h.strikes++
	return true
}

func (c *crawler) backoff(attempt int) time.Duration {
	return min(c.RetryWait<<min(max(attempt-1, 0), 16), maxRetryAfter/2)
}

// retry decides whether a result stands. If not, it has seen to the target.
func (c *crawler) retry(t *task) bool {
	h, cause := t.target.host, c.causeOf(t)
	if cause != fetch.Exhausted && cause != fetch.Guarded {
		h.visited, h.zone, h.cause = true, t.Zone, cause
	}
	if t.Status != 0 || cause == fetch.Final {
		h.answered = true
		c.scope.online = c.scope.online || !h.local && t.Zone == fetch.Public
	}
	if h.hasCrawlDelay() {
		h.pause(h.gap) // a crawl delay counts from the end of a request
	}
	switch cause {
	case fetch.Final:
		h.strikes, h.waited = 0, 0
		h.speedUp(t.Took)
		c.concurrency = min(c.concurrency+1, c.MaxConcurrency)
	case fetch.Passing:
		if t.Status != 0 {
			h.strikes = 0
		}
		return c.retryTarget(t, *c.MaxRetries)
	case fetch.Silence:
		return c.retrySilent(t)
	case fetch.Busy:
		return c.retryBusy(t)
	case fetch.HostDown, fetch.HostGone, fetch.Lookup, fetch.NoRoute:
		return c.retryHost(t, cause)
	case fetch.Exhausted:
		c.concurrency = max(c.inFlight/2, 1)
		return c.retryTarget(t, 6)
	case fetch.Guarded:
	}
	return false
}

func (c *crawler) causeOf(t *task) fetch.Cause {
	switch status := t.Status; {
	case t.Failure != nil:
		return t.Failure.Cause
	case status < 400, t.Challenge, t.Disguise.Reason == report.Blocked, c.accepts(t):
	case status == http.StatusTooManyRequests:
		return fetch.Busy
	case status == http.StatusRequestTimeout, status >= 500 && status < 600:
		return fetch.Passing
	}
	return fetch.Final
}

// retryTarget tries one URL again after a wait.
func (c *crawler) retryTarget(t *task, retries int) bool {
	target, h := t.target, t.target.host
	if t.Status == http.StatusServiceUnavailable && h.strike(t) {
		h.slowDown()
	}
	if int(target.attempts) >= retries || t.RetryAfter > maxRetryAfter {
		return false
	}
	target.attempts++
	if t.Status == http.StatusServiceUnavailable {
		h.pause(t.RetryAfter)
	}
	c.after(max(c.backoff(int(target.attempts)), t.RetryAfter), func() { c.enqueue(target) })
	return true
}

// retrySilent tries once more, since each try costs the whole timeout.
func (c *crawler) retrySilent(t *task) bool {
	h, retries := t.target.host, min(*c.MaxRetries, 1)
	if h.strike(t) && h.strikes == 1 {
		slices.Reverse(h.queue.items) // neighbours often hang alike, so try the far end
	}
	switch {
	case !h.answered && h.strikes > max(retries, 1):
		c.giveUp(t, t.Failure.Verdict)
		return true
	case h.strikes > 3:
		// It did answer once, so the links that were never tried may work.
		c.abandon(h, answer{verdict: report.Unverified.Because(report.Timeout, h.name+" stopped answering"), hostWide: true})
		return false
	}
	return c.retryTarget(t, retries)
}

// retryBusy pauses the host for as long as it asks, while that leads anywhere.
func (c *crawler) retryBusy(t *task) bool {
	h := t.target.host
	first := h.strike(t)
	wait := t.RetryAfter
	if wait == 0 {
		wait = 2 * c.backoff(h.strikes)
	}
	if first {
		h.waited += wait
		h.slowDown()
	}
	if h.strikes > *c.MaxRetries || h.waited > maxRetryAfter || wait > maxRetryAfter {
		c.giveUp(t, rateLimited(h))
		return true
	}
	h.pause(wait)
	c.enqueue(t.target)
	return true
}

func rateLimited(h *host) report.Verdict {
	return report.Unverified.Because(report.RateLimited, h.name+" keeps asking for fewer requests")
}

// retryHost pauses a host that cannot be connected to, and in the end gives it up.
func (c *crawler) retryHost(t *task, cause fetch.Cause) bool {
	h := t.target.host
	h.strike(t)
	// Without a sign of any network, waiting would only slow an offline run.
	hopeless := !h.answered && (cause == fetch.HostGone || cause == fetch.NoRoute && !c.scope.online)
	if hopeless || h.strikes > *c.MaxRetries {
		c.giveUp(t, t.Failure.Verdict)
		return true
	}
	h.pause(c.backoff(h.strikes))
	c.enqueue(t.target)
	return true
}

// giveUp gives one verdict to the task's target and to all that remain on its host.
func (c *crawler) giveUp(t *task, v report.Verdict) {
	c.abandon(t.target.host, answer{verdict: v, status: int16(t.Status), zone: t.Zone, hostWide: true})
	c.enqueue(t.target)
}

func (c *crawler) abandon(h *host, a answer) {
	if h.givenUp == nil {
		h.givenUp = &a
	}
	for h.queue.len() > 0 {
		c.settle(h.queue.pop(), *h.givenUp)
	}
}

var noNetwork = report.Unverified.Because(report.NoNetwork, "this machine has no network")

// markNoNetwork takes back the verdicts on hosts that could not be reached, if
// the fault is this machine's. It reports whether no other site answered at all.
func (c *crawler) markNoNetwork() bool {
	var unreached []*host
	noRoute, nearby := false, false
	for _, h := range c.hosts {
		switch {
		case h.local || h.own || !h.visited:
		case h.givenUp != nil && !h.answered && (h.cause == fetch.NoRoute || h.cause == fetch.Lookup):
			unreached = append(unreached, h)
			noRoute = noRoute || h.cause == fetch.NoRoute
		case h.zone == fetch.Loopback:
			nearby = true // an answer, but no sign of a network
		default:
			return false
		}
	}
	// A local resolver with no network behind it fails for every name, but one name may just be broken.
	if !noRoute && len(unreached) < 2 {
		return false
	}
	for _, h := range unreached {
		if shared := c.answers[*h.givenUp]; shared.verdict.Reason != report.NoNetwork {
			shared.verdict = noNetwork
		}
	}
	return !nearby
}
