package output

import (
	"fmt"
	"time"

	"github.com/linkvet/linkvet/report"
)

// streakMark is the streak in a few words, or "" if there is none to tell of.
func streakMark(s report.Streak) string {
	switch {
	case s.New:
		return "new"
	case s.Runs > 1:
		return fmt.Sprintf("still failing: %s since %s", report.Count(s.Runs, "run"), s.FirstSeen.Format(time.DateOnly))
	}
	return ""
}

// historyRemarks tell what the baseline and the state have to say.
func historyRemarks(r *report.Report) (lines []string) {
	if s := r.Since; s != nil && s.OldBroken == 1 {
		lines = append(lines, "1 link was broken before the change, and is not listed")
	} else if s != nil && s.OldBroken > 1 {
		lines = append(lines, report.Count(s.OldBroken, "link")+" were broken before the change, and are not listed")
	}
	if b := r.Baseline; b != nil && b.Fixed > 0 {
		lines = append(lines, fmt.Sprintf("the baseline has %s, and %s that --update-baseline drops", report.Count(b.Known, "known link"), report.Count(b.Fixed, "fixed link")))
	} else if b != nil {
		lines = append(lines, "the baseline has "+report.Count(b.Known, "known link"))
	}
	h := r.History
	if h == nil || h.New+h.Still+len(h.Recovered) == 0 {
		return lines
	}
	lines = append(lines, fmt.Sprintf("since the last run: %s new, %s still failing, %s recovered", report.Number(h.New), report.Number(h.Still), report.Number(len(h.Recovered))))
	for _, link := range h.Recovered[:min(len(h.Recovered), entriesPerStatus)] {
		lines = append(lines, "recovered  "+clip(link, maxShown))
	}
	return lines
}

// hidesOld reports whether links are broken that have no finding which says so.
func hidesOld(r *report.Report) bool {
	return r.Since != nil || r.Baseline != nil && r.Baseline.Known > 0 || r.History != nil && r.History.OnlyNew && r.History.Still > 0
}

// isSilent reports whether a report for people is to be empty.
func (s Style) isSilent(r *report.Report, entries int) bool {
	return s.Quiet && entries == 0 && (r.Complete || r.IsGapOld())
}
