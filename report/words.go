package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Number writes n with commas between thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes n and a noun, which gets an s unless n is 1.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Printable escapes the characters with which text from a page could move a
// terminal's cursor, start a line of its own or reverse the writing direction.
func Printable(s string) string {
	unsafe := func(r rune) bool {
		return unicode.IsControl(r) || r >= 0x2028 && (r <= 0x2029 || r == utf8.RuneError || unicode.Is(unicode.Bidi_Control, r))
	}
	// CI runners obey these marks anywhere in a line of the log.
	s = strings.ReplaceAll(strings.ReplaceAll(s, "##[", `##\[`), "##vso[", `##vso\[`)
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unsafe(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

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
		parts = append(parts, fmt.Sprintf("%s (%s)", label, Number(t[label])))
		rest -= t[label]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("others (%s)", Number(rest)))
	}
	return strings.Join(parts, ", ")
}
