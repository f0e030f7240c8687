package output

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/linkvet/linkvet/report"
)

// schema changes when a field of the JSON report is removed or changes its meaning.
const schema = 1

func writeJSON(w *bufio.Writer, r *report.Report, _ Style) error {
	out := struct {
		Schema int `json:"schema"`
		report.Report
		Causes []report.Cause `json:"causes,omitempty"`
	}{schema, *r, r.Causes(func(f *report.Finding) bool { return f.Status > report.Skipped })}
	if out.Findings == nil {
		out.Findings = []report.Finding{}
	}
	return newJSONEncoder(w).Encode(out)
}

func newJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}
