package repair

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Diff returns the change as a unified diff. It has the file's own bytes, so that it applies,
// but for passwords and for what a terminal or a CI runner would obey.
func (c *Change) Diff() string {
	name := report.Printable(report.Source{Page: c.Page}.File())
	diff, _ := udiff.ToUnified("a/"+name, "b/"+name, string(c.before), lineEdits(c.before, c.after), udiff.DefaultContextLines) // the edits are in order
	var b strings.Builder
	for line := range strings.Lines(diff) {
		text := strings.TrimRight(line, "\r\n")
		b.WriteString(defuse(text) + line[len(text):])
	}
	return b.String()
}

func defuse(line string) string {
	// Tabs, and bytes in a legacy encoding, do no harm.
	if plain := strings.ToValidUTF8(strings.ReplaceAll(line, "\t", ""), ""); report.Printable(plain) != plain {
		line = report.Printable(line)
	}
	if text := strings.TrimSpace(line); strings.HasPrefix(text, "::") && !strings.HasPrefix(text, ":::") {
		line = strings.Replace(line, "::", `\::`, 1)
	}
	return uriresolve.Redact(line)
}

// lineEdits pairs the lines off, which takes linear time, unless a fix joined two.
func lineEdits(before, after []byte) (edits []udiff.Edit) {
	old, changed := slices.Collect(bytes.Lines(before)), slices.Collect(bytes.Lines(after))
	if len(old) != len(changed) {
		return udiff.Lines(string(before), string(after))
	}
	start, from, end, to := 0, 0, 0, 0 // the run of changed lines, in before and in after
	for i, line := range append(old, nil) {
		if line != nil && !bytes.Equal(line, changed[i]) {
			end, to = end+len(line), to+len(changed[i])
			continue
		}
		if start < end {
			edits = append(edits, udiff.Edit{Start: start, End: end, New: string(after[from:to])})
		}
		end, to = end+len(line), to+len(line)
		start, from = end, to
	}
	return edits
}
