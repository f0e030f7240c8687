package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
)

type htmlData struct {
	// Origin is left off the addresses that have it.
	Origin  string         `json:"origin,omitempty"`
	Remarks []string       `json:"remarks,omitempty"`
	Summary report.Summary `json:"summary"`
	Causes  []htmlCause    `json:"causes,omitempty"`
	// Pages and Reasons are what the causes refer to.
	Pages   []htmlPageName           `json:"pages,omitempty"`
	Reasons map[report.Reason]string `json:"reasons"`
}

type htmlCause struct {
	Kind  report.CauseKind `json:"kind"`
	Label string           `json:"label"`
	Title string           `json:"title"`
	report.Verdict
	Advice string     `json:"advice,omitempty"`
	Mark   string     `json:"mark,omitempty"`
	Places int        `json:"places"`
	Links  []htmlLink `json:"links"`
}

type htmlLink struct {
	Address  string      `json:"address"`
	URL      string      `json:"url,omitempty"` // to open, if it is on the web
	Hops     []htmlHop   `json:"hops,omitempty"`
	Archived string      `json:"archived,omitempty"`
	Places   []htmlPlace `json:"places"`
}

type htmlHop struct {
	Address string `json:"address"`
	Status  int    `json:"status,omitempty"`
}

type htmlPlace struct {
	Page       int             `json:"p"`
	Line       int             `json:"l,omitempty"`
	Column     int             `json:"c,omitempty"`
	Href       string          `json:"h,omitempty"`
	Text       string          `json:"t,omitempty"`
	Kind       report.LinkKind `json:"k,omitempty"`
	Suggestion string          `json:"s,omitempty"`
}

type htmlPageName struct {
	Name  string `json:"name"`
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
}

// An htmlBuilder numbers the pages as it meets them.
type htmlBuilder struct {
	htmlData
	report  *report.Report
	top     siteFolder
	pageIDs map[string]int
}

func newHTMLData(r *report.Report, style Style) htmlData {
	b := htmlBuilder{report: r, top: siteFolderOf(r), pageIDs: map[string]int{}}
	b.Origin, b.Reasons = siteOrigin(r), map[report.Reason]string{}
	b.Remarks = remarksWith(r, func(reason report.Reason) string { return strings.ToLower(reason.Label()) })
	b.Remarks = slices.DeleteFunc(b.Remarks, func(note string) bool { return note == r.Failure }) // the verdict has it
	b.Summary = report.Summary{OK: r.Summary.OK, Skipped: r.Summary.Skipped}
	for _, c := range r.Causes(style.isForAudit) {
		if c.Status > report.Skipped {
			b.Summary.Add(c.Status, c.Places) // the run's own summary also counts what --only-new hides
		}
		b.Reasons[c.Reason] = cmp.Or(c.Reason.Label(), c.Label())
		b.Causes = append(b.Causes, b.cause(c))
	}
	return b.htmlData
}

func (b *htmlBuilder) cause(c report.Cause) htmlCause {
	first := &b.report.Findings[c.Findings[0]]
	cause := htmlCause{c.Kind, c.Label(), b.top.address(c.Target), c.Verdict, c.Advice(), streakMark(first.Streak), c.Places, nil}
	if c.Status == report.Malformed {
		cause.Title = report.Printable(c.Title)
	}
	for _, i := range c.Findings {
		cause.Links = append(cause.Links, b.link(&b.report.Findings[i]))
	}
	return cause
}

func (b *htmlBuilder) link(f *report.Finding) htmlLink {
	link := htmlLink{Address: b.top.address(f.URL), URL: webURL(f.URL), Archived: webURL(f.Archived)}
	for i, to := range f.Redirects {
		link.Hops = append(link.Hops, htmlHop{Address: b.top.address(to)})
		if i < len(f.RedirectStatuses) {
			link.Hops[i].Status = f.RedirectStatuses[i]
		}
	}
	for _, s := range f.Sources {
		id, ok := b.pageIDs[s.Page]
		if !ok {
			id, b.pageIDs[s.Page] = len(b.Pages), len(b.Pages)
			b.Pages = append(b.Pages, htmlPageName{b.top.page(s.Page), webURL(s.Page), report.Printable(pageTitle(b.report, s))})
		}
		place := htmlPlace{id, s.Line, s.Column, report.Printable(s.Href), report.Printable(s.Text), s.Kind, report.Printable(s.Suggestion)}
		if place.Href == link.Address {
			place.Href = ""
		}
		link.Places = append(link.Places, place)
	}
	return link
}
