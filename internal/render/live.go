package render

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// conclude puts the live document in the place of the written one, and says what it may lack.
func (l *load) conclude(result *visit.Result, live snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	head := `<html id="` + html.EscapeString(live.ID) + `">`
	if l.leftFor != "" {
		head += `<meta http-equiv=refresh content="0;url=` + html.EscapeString(l.show(l.leftFor)) + `">`
	}
	written := result.Document
	if result.Parse(l.job, []byte(head+live.HTML)); result.Document == nil {
		result.Document = written
		return
	}
	d := result.Document
	d.Detach()
	d.Source, d.Encoding = written.Source, written.Encoding
	if base, _ := uriresolve.Parse(live.Base); base.IsHTTP() && base.Directory() != l.job.URL.Directory() {
		d.Base = live.Base // a router has moved the page
	}
	l.keepPlaces(d, written)
	switch {
	case live.unsettled:
		result.Unread = report.Unverified.Because(report.Timeout, "the page was still loading when the time was up")
	case l.failed != "":
		result.Unread = report.Unverified.Because(report.Unreadable, "the page's request for "+l.show(l.failed)+" failed")
	case l.lacks != "":
		page, _, _ := strings.Cut(l.show(l.lacks), "?") // which may differ from run to run
		result.Doubt = report.Unverified.Because(report.MissingFragment, "the page has no such anchor, but it was rendered without "+page)
	}
}

// keepPlaces gives a link that is in both documents its line and column, and any other none.
func (l *load) keepPlaces(live, written *extract.Document) {
	places := map[string][]extract.Place{}
	for i, link := range written.Links {
		places[link.Href] = append(places[link.Href], written.Places[i])
	}
	for i, link := range live.Links {
		var at extract.Place
		if left := places[link.Href]; len(left) > 0 {
			at, places[link.Href] = left[0], left[1:]
		} else if l.job.Folder != "" && strings.HasPrefix(link.Href, l.address.Origin()+"/") {
			live.Links[i].Href = l.show(uriresolve.URL(link.Href))
		}
		live.Places[i].Line, live.Places[i].Column = at.Line, at.Column
	}
}
