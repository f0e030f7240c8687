package crawl

import (
	"encoding/binary"
	"iter"
)

// A place is where one link is written.
type place struct {
	page, line, column int
	form               int // an index into the ledger's forms
	fragment, href     string
	label              string // markup, see [extract.Text]
}

// places is a list of places, packed. Millions may wait at once in a large
// crawl, and as bytes they are small and cost the garbage collector nothing.
type places []byte

func (ps *places) add(p place) {
	b := *ps
	for _, n := range [...]int{p.page, p.line, p.column, p.form, len(p.fragment), len(p.href), len(p.label)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	*ps = append(append(append(b, p.fragment...), p.href...), p.label...)
}

// all yields the places. Their strings share one copy of the list.
func (ps places) all() iter.Seq[place] {
	return func(yield func(place) bool) {
		text, at := string(ps), 0
		number := func() int {
			n, size := binary.Uvarint(ps[at:])
			at += size
			return int(n)
		}
		cut := func(n int) string {
			at += n
			return text[at-n : at]
		}
		for at < len(ps) {
			p := place{page: number(), line: number(), column: number(), form: number()}
			fragment, href, label := number(), number(), number()
			p.fragment, p.href, p.label = cut(fragment), cut(href), cut(label)
			if !yield(p) {
				return
			}
		}
	}
}
