package journal

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"github.com/linkvet/linkvet/extract"
)

// Links are the bulk of a result, and gob takes several times as long over them as this does.

// appendLinks packs a document's links with their places. It returns false if they
// would hold a password, or would not do in the place of the document's own.
func appendLinks(data []byte, d *extract.Document) ([]byte, bool) {
	for i := range d.Links {
		l, label, tooltip := &d.Links[i], d.Label(i), []byte(nil)
		if first, _ := utf8.DecodeRune(label); !unicode.IsLetter(first) {
			tooltip = d.Tooltip(i) // which is dear to find, and only stands in for a link's words
		}
		if l.Target() != l.Href || hasLogin(l.Href) || markupHasLogin(label) || markupHasLogin(tooltip) {
			return data, false
		}
		line, column := d.Position(i)
		for _, n := range [...]int{
			int(l.Start), int(l.End), int(l.Kind), int(l.Syntax), int(l.As), int(l.Signs), line, column, d.Width(i), len(l.Href), len(label), len(tooltip),
		} {
			data = binary.AppendUvarint(data, uint64(n))
		}
		data = append(append(append(data, l.Href...), label...), tooltip...)
	}
	return data, true
}

// unpackLinks gives a document the links that appendLinks packed.
func unpackLinks(data []byte, d *extract.Document) (err error) {
	input := bytes.NewBuffer(data)
	number := func() int {
		n, failure := binary.ReadUvarint(input)
		if failure != nil {
			err = failure
		}
		return max(int(n), 0)
	}
	d.Places = []extract.Place{}
	for input.Len() > 0 && err == nil {
		l := extract.Link{
			Start: int32(number()), End: int32(number()),
			Kind: extract.Kind(number()), Syntax: extract.Syntax(number()), As: extract.Format(number()), Signs: extract.Signs(number()),
		}
		p := extract.Place{Line: number(), Column: number(), Width: number()}
		href, label, tooltip := number(), number(), number()
		l.Href, p.Label, p.Tooltip = string(input.Next(href)), input.Next(label), input.Next(tooltip)
		d.Links, d.Places = append(d.Links, l), append(d.Places, p)
	}
	return err
}
