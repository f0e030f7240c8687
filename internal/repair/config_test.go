package repair

import (
	"cmp"
	"errors"
	"testing"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
)

func TestPlanConfig(t *testing.T) {
	for _, c := range []struct{ text, suggestion, want string }{
		{"- a\n", "d/a", "- d/a\n"},
		{"\ufeff- a: a # a\r\n", "d/a", "\ufeff- a: d/a # a\r\n"},
		{`- "a": 'a'`, "d/b c", `- "a": 'd/b c'`},
		{"nav: [aa, a, ba]", "d/a", "nav: [aa, d/a, ba]"},
		{"{text: 'a b', link: `a`},", "d/a#x", "{text: 'a b', link: `d/a#x`},"},
		{"{label: 'a', slug: 'a'}", "d/a", ""},
		{"- 'a'", "it's", ""},
		{"- a", "b: c", ""},
		{"- a", "b #c", ""},
	} {
		change := &Change{before: []byte(c.text)}
		read := &report.Page{Checksum: extract.Listing(change.before, nil, nil).Checksum()}
		err := change.planConfig(read, []*report.Source{{Line: 1, Href: "a", Suggestion: c.suggestion}})
		if err != nil || string(change.after) != cmp.Or(c.want, c.text) || (len(change.fixed) == 0) != (c.want == "") {
			t.Errorf("%q: got %q, %v; want %q", c.text, change.after, err, c.want)
		}
		change.before = append(change.before, '\n')
		if err := change.planConfig(read, nil); !errors.Is(err, errChanged) {
			t.Errorf("%q, changed since: got %v", c.text, err)
		}
	}
}
