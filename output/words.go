package output

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/linkvet/linkvet/report"
)

// startOfLine keeps a path from starting with "::", which would be a command to GitHub's runner.
func startOfLine(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		return "./" + path
	}
	return path
}

// clip shortens s to n characters.
func clip(s string, n int) string {
	if len(s) <= n || utf8.RuneCountInString(s) <= n {
		return s
	}
	return string([]rune(s)[:n-1]) + "…"
}

// sentenceList joins words as "a, b and c".
func sentenceList(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// A tally counts links by a label.
type tally map[string]int

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

// String lists the commonest labels.
func (t tally) String() string {
	const most = 6
	labels := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	var parts []string
	rest := t.total()
	for _, label := range labels[:min(most, len(labels))] {
		parts = append(parts, fmt.Sprintf("%s (%s)", label, report.Number(t[label])))
		rest -= t[label]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("others (%s)", report.Number(rest)))
	}
	return strings.Join(parts, ", ")
}
