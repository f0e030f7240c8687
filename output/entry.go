package output

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// An entry gathers the findings that have one cause, so that a person reads of
// a dead host or a missing page once.
type entry struct {
	report.Verdict
	title    string
	findings []*report.Finding
	sources  []report.Source
}

// entries groups the picked findings, worst first and then by their number of places.
func entries(r *report.Report, pick func(*report.Finding) bool) []*entry {
	var all []*entry
	for i := range r.Findings {
		if f := &r.Findings[i]; pick(f) {
			all = append(all, &entry{f.Verdict, linkTitle(f), []*report.Finding{f}, f.Sources})
		}
	}
	return merge(all, 2, func(e *entry) (cause, title string) {
		f := e.findings[0]
		switch {
		case f.Host != "":
			return f.Host, f.Host
		case f.Reason == report.MissingFragment || f.Status == report.Malformed || f.AboutPage():
			return "", ""
		}
		page, _, _ := strings.Cut(f.URL, "#")
		title, _, _ = strings.Cut(e.title, "#")
		return page, cmp.Or(title, page)
	})
}

// sections yields the entries of each status.
func sections(all []*entry) iter.Seq[[]*entry] {
	return func(yield func([]*entry) bool) {
		for rest := all; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Status == rest[0].Status {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func linkTitle(f *report.Finding) string {
	if f.AboutPage() {
		return f.Sources[0].Page
	}
	return cmp.Or(f.Sources[0].Href, f.URL)
}

// explanation is the message, with where the link led and what a state knows.
func (e *entry) explanation() string {
	f, text := e.findings[0], e.Message
	if n := len(f.Redirects); n > 0 && f.Status == report.Broken && f.Reason != report.RedirectLoop && len(e.findings) == 1 {
		text += ", after a redirect to " + clip(f.Redirects[n-1], maxShown)
	}
	if mark := streakMark(f.Streak); mark != "" {
		text += " (" + mark + ")"
	}
	return text
}

// condense merges entries that look like one mistake made many times.
func condense(all []*entry) []*entry {
	all = merge(all, 2, func(e *entry) (cause, title string) { // the same link, written in several folders
		if e.findings[0].AboutPage() {
			return "", ""
		}
		return strings.TrimLeft(e.title, "./"), e.title
	})
	return merge(all, 10, func(e *entry) (cause, title string) { // a folder or a page that has lost all it had
		f := e.findings[0]
		if f.AboutPage() || len(e.sources) >= templatePages {
			return "", ""
		}
		cut := func(s string) string { return s[:strings.LastIndexAny(s, "/#")+1] }
		return cut(f.URL), cut(e.title) + "…"
	})
}

// merge joins the entries that have one verdict and one cause, where there are at least so many.
func merge(all []*entry, least int, causeOf func(*entry) (cause, title string)) (merged []*entry) {
	type key struct {
		report.Verdict
		isNew bool
		cause string
	}
	groups := map[key][]*entry{}
	for _, e := range all {
		if cause, _ := causeOf(e); cause != "" {
			k := key{e.Verdict, e.findings[0].New, cause}
			groups[k] = append(groups[k], e)
		}
	}
	for _, e := range all {
		cause, title := causeOf(e)
		switch group := groups[key{e.Verdict, e.findings[0].New, cause}]; {
		case len(group) < least:
			merged = append(merged, e)
		case group[0] == e:
			joined := &entry{Verdict: e.Verdict, title: title}
			for _, part := range group {
				joined.findings, joined.sources = append(joined.findings, part.findings...), append(joined.sources, part.sources...)
			}
			slices.SortFunc(joined.sources, report.CompareSources)
			merged = append(merged, joined)
		}
	}
	slices.SortStableFunc(merged, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), len(b.sources)-len(a.sources))
	})
	return merged
}

// needsAttention picks the findings that a report for people lists.
func (s Style) needsAttention(f *report.Finding) bool {
	switch {
	case f.Status == report.Unverified && f.AboutPage():
		return true // an unread page is never passed in silence
	case s.Quiet:
		return f.Status.Fails(s.Strict)
	}
	return s.Verbose || f.Status >= report.Warning || f.Status.Fails(s.Strict)
}

// isForAudit picks the findings of a report that someone will work through, and may check by hand.
func (s Style) isForAudit(f *report.Finding) bool {
	return s.needsAttention(f) || !s.Quiet && (f.Status == report.Unverified || f.Reason == report.Dump)
}

// pageTitle returns the title of the page that a reader finds a link on.
func pageTitle(r *report.Report, s report.Source) string {
	if page := r.Page(cmp.Or(s.Generated, &s).Page); page != nil {
		return page.Title
	}
	return ""
}
