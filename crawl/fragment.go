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
	name, _, _ := strings.Cut(fragment[1:], textDirective)
	return name
}

// hasAnchor follows the HTML Standard's "find a potential indicated element".
func hasAnchor(t *target, fragment string) bool {
	name := anchorName(fragment)
	return t.anchors.Has(name) || strings.Contains(name, "%") && t.anchors.Has(uriresolve.Unescape(name))
}

// judgeFragment looks for a fragment in a target that works.
func (c *crawler) judgeFragment(from *page, t *target, fragment string) report.Verdict {
	a := t.answer
	if hasAnchor(t, fragment) {
		return c.judgeText(t, fragment)
	}
	name := uriresolve.Unescape(anchorName(fragment))
	_, lastLine, isLines := lineRange(name)
	isLines = isLines && name[0] == 'L'
	switch {
	case followsConvention(t, name):
		return c.judgeText(t, fragment)
	case a.unread.Status != report.OK:
		return a.unread
	case !a.parsed:
	case a.format == extract.PDF:
		return judgePDFPage(name, int(a.length))
	case isLines && !a.format.IsMarkup():
		if lastLine > int(a.length) {
			return report.Broken.Because(report.MissingFragment, "the file has only "+report.Count(int(a.length), "line"))
		}
	case isLines && from.format == extract.Markdown && t.host.local: // a repository's host shows the source
	case a.scripted && !t.host.own:
		return scriptAnchor
	case a.format.IsMarkup() || a.format == extract.Markdown:
		return missingAnchor
	}
	return report.Verdict{} // its viewer decides what a fragment means, as in video.mp4#t=10
}

// judgePDFPage follows RFC 8118 §3.
func judgePDFPage(parameters string, pages int) report.Verdict {
	for parameter := range strings.SplitSeq(parameters, "&") {
		if number, ok := strings.CutPrefix(parameter, "page="); ok {
			if n, err := strconv.Atoi(number); err != nil || n < 1 || n > pages {
				return report.Broken.Because(report.MissingFragment, "the PDF has "+report.Count(pages, "page"))
			}
		}
	}
	return report.Verdict{}
}

// githubPrefix is what GitHub puts before the anchors in a README, and a script of its before fragments.
const githubPrefix = "user-content-"

// followsConvention reports whether a name works without being an anchor.
func followsConvention(t *target, name string) bool {
	a := t.answer
	if name == "" || name[0] == '/' || name[0] == '!' || strings.EqualFold(name, "top") {
		return true
	}
	if first, _, ok := lineRange(name); ok && (t.anchors.Has(first) || a.scripted && !t.host.own && name[0] == 'L') {
		return true
	}
	if a.format == extract.SVG && strings.HasPrefix(name, "svgView(") || strings.Contains(name, "=") && (a.scripted || a.format == extract.SVG) {
		return true // parameters, not a name
	}
	if a.format == extract.Markdown {
		// GitHub tries a fragment in lower case too.
		return name == "readme" || t.anchors.Has(strings.ToLower(strings.TrimPrefix(name, githubPrefix)))
	}
	return t.anchors.Has(githubPrefix+name) || t.anchors.Has(githubPrefix+strings.ToLower(name))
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
