package schedule

import "time"

// A rate finds the limit of a host that refuses requests. The allowance is used
// up at each refusal, so the answers between two of them show how fast it refills.
type rate struct {
	gap       time.Duration // between requests, or 0
	refusedAt time.Time
	admitted  int     // since then
	proven    float64 // the most requests a second that the host has kept up
	// guessed is true while the gap rests on too few answers to be kept to for long.
	guessed bool
}

// isLimited reports whether the host has ever refused a request that it later took.
func (r *rate) isLimited() bool { return !r.refusedAt.IsZero() }

// refused settles just under the rate that the host has shown.
func (r *rate) refused(longestGap time.Duration) {
	if elapsed := time.Since(r.refusedAt).Seconds(); r.isLimited() && r.admitted > 0 {
		r.proven = max(r.proven, float64(r.admitted-1)/elapsed)
		perSecond := 0.9 * float64(r.admitted) / elapsed
		if r.guessed = (r.gap == 0 || r.guessed) && r.admitted < 8; r.gap > 0 {
			perSecond = 0.5 / r.gap.Seconds()
		}
		r.gap = min(time.Duration(float64(time.Second)/max(perSecond, 0.9*r.proven)), longestGap)
	}
	r.refusedAt, r.admitted = time.Now(), 0
}

// admit narrows the gap: slowly at first, and ever faster while the host does not object.
func (r *rate) admit() {
	r.admitted++
	growth := min(float64(r.admitted)/1000, 0.15)
	if r.guessed {
		growth = 0.15
	}
	if r.gap = time.Duration(float64(r.gap) / (1 + growth)); r.gap < 100*time.Microsecond {
		r.gap = 0
	}
}
