package report

import (
	"fmt"
	"time"
)

// Baseline counts the entries of a baseline.
type Baseline struct {
	// Known entries still fail. Fixed ones do not, and can be dropped.
	Known int `json:"known"`
	Fixed int `json:"fixed"`
}

// History says how a run differs from the one before.
type History struct {
	// New and Still count the links that fail the run.
	New   int `json:"new"`
	Still int `json:"still"`
	// Recovered has the links that failed before, and now work or are no longer linked to.
	Recovered []string `json:"recovered"`
	// OnlyNew is true if the findings that are not new were dropped.
	OnlyNew bool `json:"only_new,omitempty"`
	// WasIncomplete is true if a limit cut the run before short too.
	WasIncomplete bool `json:"-"`
	// MissedPages is true if the run before missed pages too.
	MissedPages bool `json:"-"`
}

// A Streak is how long a link has been failing, as far as a state knows.
type Streak struct {
	FirstSeen time.Time `json:"first_seen,omitzero"`
	Runs      int       `json:"runs,omitempty"`
	// New is true in the first run that the link fails.
	New bool `json:"new,omitempty"`
}

// mark is the streak in a few words, or "" if there is none to tell of.
func (s Streak) mark() string {
	switch {
	case s.New:
		return "new"
	case s.Runs > 1:
		return fmt.Sprintf("still failing: %s since %s", Count(s.Runs, "run"), s.FirstSeen.Format(time.DateOnly))
	}
	return ""
}

// historyRemarks tell what the baseline and the state have to say.
func historyRemarks(r *Report) (lines []string) {
	if b := r.Baseline; b != nil && b.Fixed > 0 {
		lines = append(lines, fmt.Sprintf("the baseline has %s, and %s that --update-baseline drops", Count(b.Known, "known link"), Count(b.Fixed, "fixed link")))
	} else if b != nil {
		lines = append(lines, "the baseline has "+Count(b.Known, "known link"))
	}
	h := r.History
	if h == nil || h.New+h.Still+len(h.Recovered) == 0 {
		return lines
	}
	lines = append(lines, fmt.Sprintf("since the last run: %s new, %s still failing, %s recovered", Number(h.New), Number(h.Still), Number(len(h.Recovered))))
	for _, link := range h.Recovered[:min(len(h.Recovered), entriesPerStatus)] {
		lines = append(lines, "recovered  "+clip(link, maxShown))
	}
	return lines
}

// hidesOld reports whether links are broken that have no finding which says so.
func (r *Report) hidesOld() bool {
	return r.Baseline != nil && r.Baseline.Known > 0 || r.History != nil && r.History.OnlyNew && r.History.Still > 0
}

// isSilent reports whether a report for people is to be empty.
func (s Style) isSilent(r *Report, entries int) bool {
	return s.Quiet && entries == 0 && (r.Complete || r.IsGapOld())
}

// IsGapOld reports whether only news is wanted, and the run before was incomplete in the same way as this one.
func (r *Report) IsGapOld() bool {
	h := r.History
	return h != nil && h.OnlyNew && (r.MissesPages && h.MissedPages || !r.MissesPages && h.WasIncomplete)
}
