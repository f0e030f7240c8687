package extract

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"golang.org/x/net/html/atom"
)

// unended is the end of an ignored block that is still open.
const unended = math.MaxInt32

// comment looks for the marks that ignore a line or a block.
func (d *Document) comment(at span) {
	var last span
	n := len(d.ignoredLines)
	if n > 0 {
		last = d.ignoredLines[n-1]
	}
	var next span
	switch string(bytes.Trim(d.Source[at.start:at.end], "<!->/* \t\r\n")) {
	case "linkvet-ignore-next-line", "markdown-link-check-disable-next-line":
		if last.end == unended || at.end < last.start {
			return // it is ignored already
		}
		next.start = skip(d.Source, seek(d.Source, at.end, lineEnd), space)
		next.end = seek(d.Source, next.start, lineEnd)
	case "markdown-link-check-disable-line":
		if at.end <= last.end {
			return
		}
		next = span{bytes.LastIndexAny(d.Source[:at.start], "\r\n") + 1, seek(d.Source, at.end, lineEnd)}
	case "linkvet-ignore-start", "markdown-link-check-disable":
		if last.end == unended {
			return
		}
		next = span{at.end, unended}
	case "linkvet-ignore-end", "markdown-link-check-enable":
		if last.end == unended {
			d.ignoredLines[n-1].end = at.start
		}
		return
	default:
		return
	}
	// The spans stay apart and in order.
	for n > 0 && next.start <= d.ignoredLines[n-1].end {
		n--
		next = span{min(next.start, d.ignoredLines[n].start), max(next.end, d.ignoredLines[n].end)}
	}
	d.ignoredLines = append(d.ignoredLines[:n], next)
}

func (d *Document) isIgnored(offset int) bool {
	lines := d.ignoredLines
	i := sort.Search(len(lines), func(i int) bool { return lines[i].end > offset })
	return i < len(lines) && lines[i].start <= offset
}

func (d *Document) markIgnored() {
	for i := 0; len(d.ignoredLines) > 0 && i < len(d.Links); i++ {
		if d.isIgnored(int(d.Links[i].Start)) {
			d.Links[i].Kind = Ignored
		}
	}
}

// An ignoredElement follows an element with an ignore attribute to its end. It
// holds the elements that are open, with that one first, and is else empty.
type ignoredElement []atom.Atom

// maxDepth is the nesting at which browsers, too, stop.
const maxDepth = 512

// start takes in a start tag, and reports whether it is ignored.
func (open *ignoredElement) start(t *tag, foreign bool) bool {
	if n := len(*open); n > 0 && closes(t.name, (*open)[n-1]) {
		*open = (*open)[:n-1]
	}
	ignored := t.ignored || len(*open) > 0
	if ignored && !isVoid(t.name) && (!t.selfClosing || !foreign) && len(*open) < maxDepth {
		*open = append(*open, t.name)
	}
	return ignored
}

// end takes in an end tag. One that matches nothing open may close a parent, and so end it all.
func (open *ignoredElement) end(name atom.Atom) {
	for i, element := range slices.Backward(*open) {
		if element == name {
			*open = (*open)[:i]
			return
		}
	}
	if name != atom.P && !isVoid(name) && len(*open) > 0 && (closes(name, atom.P) || closes((*open)[0], (*open)[0])) {
		*open = nil
	}
}

// closes reports whether a start tag implies the end of the current element.
func closes(name, current atom.Atom) bool {
	switch current {
	case atom.A, atom.Li, atom.Option, atom.Tr:
		return name == current
	case atom.Td, atom.Th:
		return name == atom.Td || name == atom.Th || name == atom.Tr
	case atom.Dt, atom.Dd:
		return name == atom.Dt || name == atom.Dd
	case atom.P:
		return slices.Contains([]atom.Atom{
			atom.P, atom.Div, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Table, atom.Pre, atom.Blockquote, atom.Section, atom.Footer, atom.Nav,
			atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr,
		}, name)
	}
	return false
}

func isVoid(name atom.Atom) bool {
	switch name {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}
