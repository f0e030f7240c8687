package crawl

import (
	"strconv"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

var (
	missingAnchor = report.Broken.Because(report.MissingFragment, "the page has no such anchor")
	scriptAnchor  = report.Warning.Because(report.MissingFragment, "the page has no such anchor, unless a script adds it")
)

// anchorName returns a fragment without its "#" and its text directive.
func anchorName(fragment string) string {
	name, _, _ := strings.Cut(fragment[1:], ":~:")
	return name
}

// hasAnchor follows the HTML Standard's "find a potential indicated element".
func hasAnchor(t *target, fragment string) bool {
	name := anchorName(fragment)
	return t.anchors.Has(name) || strings.Contains(name, "%") && t.anchors.Has(uriresolve.Unescape(name))
}

// judgeFragment looks for a fragment in a target that works.
func judgeFragment(t *target, fragment string) report.Verdict {
	a := t.answer
	switch {
	case hasAnchor(t, fragment), followsConvention(t, uriresolve.Unescape(anchorName(fragment))):
		return report.Verdict{}
	case a.unread.Status != report.OK:
		return a.unread
	case a.format == extract.Unknown:
		return report.Verdict{} // its viewer decides what a fragment means, as in video.mp4#t=10
	case a.scripted && !t.host.own:
		return scriptAnchor
	}
	return missingAnchor
}

// followsConvention reports whether a name works without being an anchor.
func followsConvention(t *target, name string) bool {
	const github = "user-content-"
	a := t.answer
	if name == "" || name[0] == '/' || name[0] == '!' || strings.EqualFold(name, "top") {
		return true
	}
	if first, _, ok := lineRange(name); ok {
		return t.anchors.Has(first) || a.scripted && !t.host.own && name[0] == 'L'
	}
	if a.format == extract.SVG && strings.HasPrefix(name, "svgView(") || strings.Contains(name, "=") && (a.scripted || a.format == extract.SVG) {
		return true // parameters, not a name
	}
	return t.anchors.Has(github+name) || t.anchors.Has(github+strings.ToLower(name))
}

// lineRange reads "L10", "L10-L20", "L10C3-L20C5", "L10-20" and "12-34". It
// returns the anchor of the first line and the number of the last.
func lineRange(name string) (first string, last int, ok bool) {
	from, to, isRange := strings.Cut(name, "-")
	first, _, _ = strings.Cut(from, "C")
	if last, ok = lineNumber(first); ok && isRange {
		to, _, _ = strings.Cut(to, "C")
		last, ok = lineNumber(to)
	}
	return first, last, ok
}

func lineNumber(s string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(s, "L"), 10, 31)
	return int(n), err == nil
}
