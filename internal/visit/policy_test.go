package visit

import (
	"regexp"
	"testing"
)

func TestAPatternDoesNotMatchWhereTheCheckoutLies(t *testing.T) {
	for _, c := range []struct {
		pattern, link string
		want          bool
	}{
		{`github\.com`, "https://github.com/a", true},
		{`github\.com`, "file:///src/github.com/a/docs/x.md", false},
		{`github\.com/.*`, "file:///src/github.com/beside.md", false},
		{`github\.com`, "file:///src/github.com/a/github.com.md", true},
		{`a/docs/`, "file:///src/github.com/a/docs/x.md", true},
		{`^file:`, "file:///src/github.com/a/x.md", true},
	} {
		f := Filter{Exclude: []*regexp.Regexp{regexp.MustCompile(c.pattern)}, Top: "file:///src/github.com/a/"}
		if f.Excludes(c.link) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
