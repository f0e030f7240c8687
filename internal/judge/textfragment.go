package judge

import (
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

const textDirective = ":~:"

var missingText = report.Warning.Because(report.MissingFragment, "the page does not have the words of the text fragment")

// PointsToText reports whether a fragment has a text directive.
func PointsToText(fragment string) bool { return strings.Contains(fragment, textDirective) }

// text looks for the words of each text directive. Without them a browser
// still shows the page, so this is no more than a warning.
func (j *Judge) text(t *Target, fragment string) report.Verdict {
	_, directives, found := strings.Cut(fragment, textDirective)
	if !found || !t.Answer.Format.Is(extract.Page) || !t.Answer.Parsed {
		return report.Verdict{}
	}
	for directive := range strings.SplitSeq(directives, "&") {
		if terms, ok := strings.CutPrefix(directive, "text="); ok && !hasPassage(j.Texts[t], terms) {
			if t.Answer.Unread.Status != report.OK {
				return t.Answer.Unread
			}
			return missingText
		}
	}
	return report.Verdict{}
}

// hasPassage looks for "[prefix-,]start[,end][,-suffix]" in folded words.
func hasPassage(words, terms string) bool {
	// The prefix touches the start and the suffix the end, so only a range has a gap.
	parts := strings.Split(terms, ",")
	passage := ""
	for i, part := range parts {
		if i > 0 && !strings.HasSuffix(parts[i-1], "-") && !strings.HasPrefix(part, "-") {
			var found bool
			if _, words, found = strings.Cut(words, passage); !found {
				return false
			}
			passage = ""
		}
		passage += extract.Fold(uriresolve.Unescape(part))
	}
	return strings.Contains(words, passage)
}
