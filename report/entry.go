package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// An entry gathers the findings that have one cause, so that a person reads of
// a dead host or a missing page once.
type entry struct {
	Verdict
	title    string
	findings []*Finding
	sources  []Source
}

// entries groups the picked findings, worst first and then by their number of places.
func entries(r *Report, pick func(*Finding) bool) []*entry {
	type key struct {
		Verdict
		target string
	}
	var all []*entry
	byKey := map[key]*entry{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !pick(f) {
			continue
		}
		k := key{f.Verdict, f.cause()}
		e := byKey[k]
		if e == nil {
			e = &entry{Verdict: f.Verdict}
			byKey[k] = e
			all = append(all, e)
		}
		e.findings = append(e.findings, f)
		e.sources = append(e.sources, f.Sources...)
	}
	for _, e := range all {
		slices.SortFunc(e.sources, compareSources)
		e.title = e.makeTitle()
	}
	slices.SortStableFunc(all, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), len(b.sources)-len(a.sources))
	})
	return all
}

// cause names what would have to be mended.
func (f *Finding) cause() string {
	if f.Host != "" {
		return f.Host
	}
	if f.Reason == MissingFragment || f.Status == Malformed {
		return f.URL
	}
	page, _, _ := strings.Cut(f.URL, "#")
	return page
}

func (e *entry) makeTitle() string {
	first := e.findings[0]
	switch {
	case first.AboutPage():
		return first.Sources[0].Page
	case len(e.findings) == 1:
		return cmp.Or(e.sources[0].Href, first.URL)
	case first.Host != "":
		return first.Host
	}
	page, _, _ := strings.Cut(e.sources[0].Href, "#")
	return cmp.Or(page, first.cause())
}

// needsAttention picks the findings that a report for people lists.
func (s Style) needsAttention(f *Finding) bool {
	switch {
	case f.Status == Unverified && f.AboutPage():
		return true // an unread page is never passed in silence
	case s.Quiet:
		return f.Status.Fails(s.Strict)
	}
	return s.Verbose || f.Status >= Warning || f.Status.Fails(s.Strict)
}

// remarks sums up the unverified and the skipped links, and adds the run's notes.
func remarks(r *Report) []string {
	unverified, skipped := tally{}, tally{}
	for reason, n := range r.Unlisted {
		skipped[skipLabel(reason, "")] += n
	}
	for _, f := range r.Findings {
		switch {
		case f.Status == Unverified && !f.AboutPage():
			unverified[f.Message] += len(f.Sources)
		case f.Status == Skipped:
			skipped[skipLabel(f.Reason, f.URL)] += len(f.Sources)
		}
	}
	var lines []string
	if n := unverified.total(); n > 0 {
		lines = append(lines, fmt.Sprintf("%s could not be verified: %s", Count(n, "link"), unverified))
	}
	if n := skipped.total(); n == 1 {
		lines = append(lines, fmt.Sprintf("1 link was skipped: %s", skipped))
	} else if n > 1 {
		lines = append(lines, fmt.Sprintf("%s were skipped: %s", Count(n, "link"), skipped))
	}
	return append(lines, r.Notes...)
}

func skipLabel(reason Reason, url string) string {
	if reason == Scheme {
		return uriresolve.URL(url).Scheme()
	}
	return string(reason)
}

// conclusion is the report in one line.
func conclusion(r *Report) string {
	var links, places [Broken + 1]int
	for _, f := range r.Findings {
		links[f.Status]++
		places[f.Status] += len(f.Sources)
	}
	var kinds []string
	last := 0
	for _, status := range []Status{Broken, Malformed} {
		if n := links[status]; n > 0 {
			kinds, last = append(kinds, Number(n)+" "+status.String()), n
		}
	}
	line := "no broken links"
	if len(kinds) > 0 {
		noun := strings.TrimPrefix(Count(last, "link"), Number(last))
		line = sentenceList(kinds) + noun + " in " + Count(places[Broken]+places[Malformed], "place")
	}
	if n := links[Warning]; n > 0 {
		line += ", " + Count(n, "warning")
	}
	if !r.Complete {
		line = "incomplete: " + line
	}
	return fmt.Sprintf("%s; checked %s on %s", line, Count(r.Summary.Links, "link"), Count(r.Summary.Pages, "page"))
}
