package output

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// maxCommands keeps the log readable. GitHub shows ten errors and ten warnings of a step beside the code.
const maxCommands = 1000

var (
	escapeData     = strings.NewReplacer("%", "%25")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub writes workflow commands. Line breaks need no escape, since [report.Printable] leaves none.
func writeGitHub(w *bufio.Writer, r *report.Report, style Style) error {
	all, left := annotations(r, style, maxCommands)
	if style.isSilent(r, len(all)) {
		return nil
	}
	for _, a := range all {
		level, properties, message := a.level(style), "", a.sentence()
		if a.OnDisk() {
			properties = "file=" + escapeProperty.Replace(report.Printable(a.File())) + ","
		}
		if a.OnDisk() && a.Column > 0 {
			properties += fmt.Sprintf("line=%d,col=%d,", a.Line, a.Column)
		}
		// The log shows only the message.
		message = report.Printable(clip(a.Place(), maxShown)) + ": " + message
		fmt.Fprintf(w, "::%s %stitle=%s::%s\n", level, properties, a.Reason.Label(), escapeData.Replace(message))
	}
	if left > 0 {
		fmt.Fprintln(w, leftOut(left))
	}
	for _, line := range append(remarks(r), conclusion(r)) {
		fmt.Fprintln(w, report.Printable(line))
	}
	return nil
}
