package output

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/linkvet/linkvet/report"
)

// writeURLs writes each link that needs attention or was dumped, once and on a line of its own.
func writeURLs(w *bufio.Writer, r *report.Report, style Style) error {
	if r.Failure != "" {
		fmt.Fprintln(w, "#", failureLine(r))
	}
	var urls []string
	for i := range r.Findings {
		if f := &r.Findings[i]; !f.AboutPage() && (f.Reason == report.Dump || style.needsAttention(f)) {
			urls = append(urls, f.URL)
		}
	}
	slices.Sort(urls)
	for _, u := range slices.Compact(urls) {
		fmt.Fprintln(w, startOfLine(report.Printable(u)))
	}
	return nil
}
