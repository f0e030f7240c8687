package repair

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// isConfig reports whether a file may be a generator's config, whose links are the entries of a menu.
func isConfig(page string) bool {
	const extensions words.List = ".yml .yaml .json .js .cjs .mjs .ts .cts .mts"
	return extensions.Has(path.Ext(page))
}

// plainPath needs no escape in YAML, JSON or JavaScript, within quotes or without.
var plainPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL\pN_./](?:[\pL\pM\pN_./%+@~=-]|[ #][\pL\pN_])*$`)
})

// planConfig rewrites each entry that is one whole value on its line. If there are two such, one may be a label.
func (c *Change) planConfig(read *report.Page, sources []*report.Source) error {
	if extract.Listing(c.before, nil, nil).Checksum() != read.Checksum {
		return errChanged
	}
	lines := slices.Collect(bytes.Lines(c.before))
	for _, s := range sources {
		if s.Line < 1 || s.Line > len(lines) || !uriresolve.IsRelative(s.Href) || !plainPath().MatchString(s.Suggestion) {
			continue
		}
		line := lines[s.Line-1]
		if starts := valuesIn(line, s.Href); len(starts) == 1 {
			lines[s.Line-1] = slices.Concat(line[:starts[0]], []byte(s.Suggestion), line[starts[0]+len(s.Href):])
			c.fixed = append(c.fixed, s)
		}
	}
	c.after = bytes.Join(lines, nil)
	return nil
}

// A value is in quotes or, in YAML, stands between the marks of a list or a table. A colon after it would make it a key.
var (
	valueStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?:['\"`]|[:-][ \t]+|[\\[,][ \t]*|^[ \t]+)$")
	})
	valueEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^['\"`]?(?:\\s*(?:$|[,\\]})])|\\s+(?:#|//|/\\*))")
	})
)

// valuesIn returns the offsets at which text is a whole value.
func valuesIn(line []byte, text string) (starts []int) {
	const reach = 200 // bounds the work for each match in a long line
	for at := 0; text != ""; at += len(text) {
		i := bytes.Index(line[at:], []byte(text))
		if i < 0 {
			break
		}
		if at += i; valueStart().Match(line[max(at-reach, 0):at]) && valueEnd().Match(line[at+len(text):]) {
			starts = append(starts, at)
		}
	}
	return starts
}
