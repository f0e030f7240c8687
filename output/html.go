package output

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// The page is fixed. Its script builds the lists from data, as text and never as markup.
var (
	//go:embed html/report.html
	htmlPage string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/cards.js
	htmlCards string
	//go:embed html/report.js
	htmlControls string
)

func writeHTML(w *bufio.Writer, r *report.Report, style Style) error {
	script := htmlCards + htmlControls
	hash := sha256.Sum256([]byte(script))
	text := func(s string) string { return html.EscapeString(report.Printable(clip(s, maxShown))) }
	data, date := newHTMLData(r, style), ""
	if !r.Date.IsZero() {
		date = r.Date.Format("2 January 2006, 15:04 MST")
	}
	tone, verdict, detail := htmlVerdict(r, data)
	fill := strings.NewReplacer("{{style}}", htmlStyle, "{{script}}", script, "{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"{{site}}", text(siteName(r)), "{{home}}", text(homeTitle(r)), "{{date}}", date,
		"{{tone}}", tone.String(), "{{verdict}}", verdict, "{{detail}}", text(detail))
	before, after, _ := strings.Cut(htmlPage, "{{data}}")
	fmt.Fprint(w, fill.Replace(before))
	// The encoder escapes "<", so no text can end the element.
	if err := json.NewEncoder(w).Encode(data); err != nil {
		return err
	}
	_, err := w.WriteString(fill.Replace(after))
	return err
}

// htmlVerdict says how the site stands. It counts places, as all of the page does.
func htmlVerdict(r *report.Report, data htmlData) (tone report.Status, verdict, detail string) {
	s, read := data.Summary, report.Count(r.Summary.Pages, "page")+" read."
	if !r.Complete {
		read = "The check is incomplete, with " + read + " The notes below say why."
	}
	var faults []string
	if s.Broken > 0 {
		faults = append(faults, "broken in "+report.Count(s.Broken, "place"))
	}
	if s.Malformed > 0 {
		faults = append(faults, "malformed in "+report.Count(s.Malformed, "place"))
	}
	subject := "Links are "
	if hidesOld(r) {
		subject = "Links are newly "
	}
	switch {
	case r.Failure != "":
		return report.Broken, "The check failed", r.Failure
	case faults != nil:
		return report.Broken, subject + sentenceList(faults), effort(data.Causes) + " " + read
	case isDump(r):
		return report.Skipped, "Links were listed, and not checked", read
	case !r.Complete || r.NoNetwork:
		return report.Unverified, "Not everything could be checked", "What was checked has " + noneBroken(r) + ". " + read
	case s.Warning > 0:
		tone, read = report.Warning, "There are warnings for "+report.Count(s.Warning, "place")+". "+read
	}
	return tone, "N" + noneBroken(r)[1:], read
}

// effort says how many edits the failing links take.
func effort(causes []htmlCause) string {
	fixes, all := 0, 0
	for _, c := range causes {
		if c.Status.Fails(false) {
			fixes, all = fixes+1, all+c.Places
		}
	}
	switch first := causes[0].Places; {
	case fixes == 1:
		return "It takes one fix."
	case first > 1 && first*10 >= all:
		return fmt.Sprintf("The first fix mends %s of them, and %s fixes mend all.", report.Number(first), report.Number(fixes))
	}
	return "It takes " + report.Number(fixes) + " fixes."
}
