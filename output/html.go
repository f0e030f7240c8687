package output

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// The page is fixed. Its script builds the lists from data, as text and never as markup.
var (
	//go:embed html/report.html
	htmlPage string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/report.js
	htmlScript string
)

type htmlData struct {
	Inputs  []string       `json:"inputs"`
	Remarks []string       `json:"remarks"`
	Summary report.Summary `json:"summary"`
	Links   []htmlLink     `json:"links"`
	// Pages and Reasons are what the links refer to.
	Pages   []htmlPageName               `json:"pages"`
	Reasons map[report.Reason]htmlReason `json:"reasons"`
}

type htmlLink struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	report.Verdict
	Mark     string      `json:"mark,omitempty"`
	Archived string      `json:"archived,omitempty"`
	Places   []htmlPlace `json:"places"`
}

type htmlPlace struct {
	Page       int    `json:"p"`
	Line       int    `json:"l,omitempty"`
	Column     int    `json:"c,omitempty"`
	Href       string `json:"h,omitempty"`
	Text       string `json:"t,omitempty"`
	Suggestion string `json:"s,omitempty"`
}

type htmlPageName struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
}

type htmlReason struct {
	Label   string `json:"label"`
	Meaning string `json:"meaning"`
	Advice  string `json:"advice"`
}

func writeHTML(w *bufio.Writer, r *report.Report, style Style) error {
	hash := sha256.Sum256([]byte(htmlScript))
	page := strings.NewReplacer("{{style}}", htmlStyle, "{{script}}", htmlScript, "{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"{{conclusion}}", conclusion(r)).Replace(htmlPage)
	before, after, _ := strings.Cut(page, "{{data}}")
	fmt.Fprint(w, before)
	// The encoder escapes "<", so no text can end the element.
	if err := json.NewEncoder(w).Encode(newHTMLData(r, style)); err != nil {
		return err
	}
	_, err := w.WriteString(after)
	return err
}

func newHTMLData(r *report.Report, style Style) htmlData {
	data := htmlData{Inputs: r.Inputs, Remarks: remarks(r), Summary: r.Summary, Reasons: map[report.Reason]htmlReason{}}
	pages := map[string]int{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !style.isForAudit(f) {
			continue
		}
		data.Reasons[f.Reason] = htmlReason{cmp.Or(f.Reason.Label(), "Works"), f.Reason.Meaning(), f.Reason.Advice()}
		link := htmlLink{report.Printable(linkTitle(f)), f.URL, f.Verdict, streakMark(f.Streak), f.Archived, make([]htmlPlace, len(f.Sources))}
		for j, s := range f.Sources {
			id, ok := pages[s.Page]
			if !ok {
				id, pages[s.Page] = len(pages), len(pages)
				data.Pages = append(data.Pages, htmlPageName{s.Page, pageTitle(r, s)})
			}
			if link.Places[j] = (htmlPlace{id, s.Line, s.Column, report.Printable(s.Href), s.Text, s.Suggestion}); s.Href == linkTitle(f) {
				link.Places[j].Href = ""
			}
		}
		data.Links = append(data.Links, link)
	}
	return data
}
