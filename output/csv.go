package output

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// maxCell is below the 32,767 characters that Excel keeps in a cell.
const maxCell = 16_000

// writeCSV writes a row for each place.
func writeCSV(out *bufio.Writer, r *report.Report, style Style) error {
	fmt.Fprint(out, "\ufeff") // without it, Excel guesses a legacy encoding
	w := csv.NewWriter(out)
	w.UseCRLF = true
	write := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = inertCell(cell)
		}
		_ = w.Write(cells) // Error tells of a failure
	}
	write("status", "reason", "problem", "page", "page title", "line", "column", "link", "link text", "suggestion", "url", "what to do",
		"http status", "final url", "hops")
	if r.Failure != "" {
		row := [15]string{"error", "", failureLine(r)}
		write(row[:]...)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !style.isForAudit(f) {
			continue
		}
		final := f.URL
		if n := len(f.Redirects); n > 0 {
			final = f.Redirects[n-1]
		}
		for _, s := range f.Sources {
			write(f.Status.String(), string(f.Reason), f.Message, s.Page, pageTitle(r, s), unlessZero(s.Line), unlessZero(s.Column),
				s.Href, s.Text, s.Suggestion, f.URL, f.Reason.Advice(), unlessZero(f.HTTPStatus), final, strconv.Itoa(len(f.Redirects)))
		}
	}
	w.Flush()
	return w.Error()
}

// inertCell keeps a spreadsheet from taking text for a formula.
func inertCell(s string) string {
	if s = report.Printable(clip(s, maxCell)); strings.IndexAny(strings.TrimSpace(s), "=+-@＝＋－＠") == 0 {
		return "'" + s
	}
	return s
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
