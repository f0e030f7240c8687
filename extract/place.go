package extract

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxLabel bounds the markup that is kept for the text of one link.
const maxLabel = 400

// A cursor is the last place that was worked out. Links are asked about in
// order, so each byte of a document is counted once at most.
type cursor struct{ offset, line, column int }

// A Place is where a link is written, and the markup of its text. Line is 0 for a link that a script made.
type Place struct {
	Line, Column, Width int
	Label, Tooltip      []byte
}

// Detach makes d plain data that shares no memory with its input.
func (d *Document) Detach() {
	if d.Places != nil {
		return
	}
	places := make([]Place, len(d.Links))
	for i := range d.Links {
		p := &places[i]
		p.Line, p.Column = d.Position(i)
		p.Width = d.Width(i)
		p.Label, p.Tooltip = bytes.Clone(d.Label(i)), bytes.Clone(d.Tooltip(i))
	}
	d.Places, d.Source, d.Title, d.Heading = places, nil, bytes.Clone(d.Title), bytes.Clone(d.Heading)
}

// Position returns the line and the column of the link with this index, counted from 1 and in
// characters. Lines end as they do in editors: with LF, CRLF or CR. In a PDF,
// the line is the page and the column 0.
func (d *Document) Position(link int) (line, column int) {
	if d.Places != nil {
		return d.Places[link].Line, d.Places[link].Column
	}
	return d.positionAt(int(d.Links[link].Start))
}

func (d *Document) positionAt(offset int) (line, column int) {
	c := &d.cursor
	if offset < c.offset {
		*c = cursor{}
	}
	passed := d.Source[c.offset:offset]
	if ends := countLineEnds(d.Source, c.offset, offset); ends > 0 {
		c.line, c.column = c.line+ends, 0
		last := len(passed) - 1
		for passed[last] != '\n' && passed[last] != '\r' {
			last--
		}
		passed = passed[last+1:]
	}
	c.offset, c.column = offset, c.column+countCharacters(passed)
	return c.line + 1, c.column + 1
}

// Width returns how many characters a link takes in the source, or 0 if that is not at hand.
func (d *Document) Width(link int) int {
	if l := &d.Links[link]; d.Places == nil {
		return countCharacters(d.Source[l.Start:l.End])
	}
	return d.Places[link].Width
}

func countLineEnds(source []byte, from, to int) int {
	n := bytes.Count(source[from:to], []byte{'\n'})
	for {
		i := bytes.IndexByte(source[from:to], '\r')
		if i < 0 {
			return n
		}
		if from += i + 1; from == len(source) || source[from] != '\n' {
			n++
		}
	}
}

// countCharacters counts all but UTF-8's continuation bytes, eight at a time,
// since a minified page is one long line.
func countCharacters(text []byte) int {
	n := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		n -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}

// Label returns the markup of a link's text. It is cheap to get and to keep;
// [Text] turns it into words for the few links that are reported.
func (d *Document) Label(link int) []byte {
	if d.Places != nil {
		return d.Places[link].Label
	}
	l := &d.Links[link]
	if l.textStart == 0 {
		return []byte(l.label())
	}
	markup := d.Source[l.textStart:min(len(d.Source), int(l.textStart)+maxLabel)]
	if end := bytes.Index(markup, []byte("</a>")); end >= 0 {
		return markup[:end]
	}
	return markup
}

// Text returns the words that a reader sees for a label or a title, with the
// alternative text in place of an image.
func Text(markup []byte) string {
	if bytes.ContainsAny(markup, "<&") {
		markup = stripMarkup(markup)
	}
	return strings.ToValidUTF8(strings.Join(strings.Fields(string(markup)), " "), "")
}

func stripMarkup(markup []byte) (text []byte) {
	z := html.NewTokenizer(bytes.NewReader(markup))
	for z.Next() != html.ErrorToken {
		switch token := z.Token(); token.DataAtom {
		case atom.A, atom.H1:
			if len(bytes.TrimSpace(text)) > 0 && (token.DataAtom == atom.A || token.Type == html.EndTagToken) {
				return text
			}
		case atom.Script, atom.Style:
			if token.Type == html.StartTagToken {
				z.Next()
			}
		case atom.Br, atom.P, atom.Div, atom.Li:
			text = append(text, ' ')
		case atom.Img:
			for _, a := range token.Attr {
				if a.Key == "alt" {
					text = append(text, " "+a.Val+" "...)
				}
			}
		default:
			if token.Type == html.TextToken {
				text = append(text, token.Data...)
			}
		}
	}
	return text
}
