package since

import (
	"strings"
	"testing"

	"github.com/linkvet/linkvet/extract"
)

func TestReworded(t *testing.T) {
	for _, c := range []struct{ name, before, now, want string }{
		{"between two", "a old z", "a new z", "new"},
		{"first", "old z", "new z", "new"},
		{"last", "a old", "a new", "new"},
		{"alone", "old", "new", "new"},
		{"another is added elsewhere", "a old z", "b a new z y", "new"},
		{"removed", "a old z", "a z", ""},
		{"all are removed", "old", "", ""},
		{"split in two", "a old z", "a new other z", ""},
		{"the one before is reworded too", "a old z", "b new z", ""},
		{"the one after is reworded too", "a old z", "a new y", ""},
		{"an old one took its place", "a old z b", "a b z", ""},
		{"the neighbours changed places", "a old z", "z new a", ""},
	} {
		if got := reworded(strings.Fields(c.before), strings.Fields(c.now), "old"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEscapeLike(t *testing.T) {
	for _, c := range []struct {
		written, text string
		syntax        extract.Syntax
		want          string
	}{
		{"a.md", "é b#1.md", extract.Destination, "é%20b%231.md"},
		{"%C3%A9", "é b", extract.Destination, "%C3%A9%20b"},
		{"a b.md", "c d.md", extract.Destination, "c d.md"},
		{"a", "c d", extract.WikiLink, "c d"},
	} {
		if got := escapeLike(c.written, c.text, c.syntax); got != c.want {
			t.Errorf("%q in place of %q: got %q, want %q", c.text, c.written, got, c.want)
		}
	}
}
