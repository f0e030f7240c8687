package output

import (
	"cmp"

	"github.com/linkvet/linkvet/report"
)

// An annotation is a finding at one of its places, as CI systems take it.
type annotation struct {
	*report.Finding
	report.Source
}

// annotations returns so many of the places that need attention, worst first,
// and the number left out. Within a status, each finding has its first place
// before any has its second, since CI systems show only the first few.
func annotations(r *report.Report, style Style, most int) (picked []annotation, left int) {
	style.Verbose = false
	for status := report.Broken; status > report.Skipped; status-- {
		var others []annotation
		for i := range r.Findings {
			f := &r.Findings[i]
			if f.Status != status || !style.needsAttention(f) {
				continue
			}
			left += len(f.Sources)
			if len(picked) < most {
				picked = append(picked, annotation{f, f.Sources[0]})
			}
			for _, s := range f.Sources[1:min(len(f.Sources), 1+most-len(others))] {
				others = append(others, annotation{f, s})
			}
		}
		picked = append(picked, others[:min(len(others), most-len(picked))]...)
	}
	return picked, left - len(picked)
}

// level is the word that GitHub and SARIF share for how bad the finding is.
func (a annotation) level(style Style) string {
	if a.Status.Fails(style.Strict) {
		return "error"
	}
	return "warning"
}

// sentence tells of the link, its fault and its suggestion in one line.
func (a annotation) sentence() string {
	line := cmp.Or(a.Message, a.Reason.Meaning())
	if !a.AboutPage() {
		line = clip(cmp.Or(a.Href, `""`), maxShown) + ": " + line
	}
	if a.Suggestion != "" {
		line += "; did you mean " + a.Suggestion + "?"
	}
	return report.Printable(clip(line, 3*maxShown))
}

func leftOut(places int) string {
	return "this format's limit left out " + report.Count(places, "place") + "; the JSON and HTML reports have all"
}
