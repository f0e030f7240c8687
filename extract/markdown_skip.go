package extract

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A skipper takes a run of code, comments and prose at the top level as one empty block, so that goldmark need not go through its lines.
type skipper struct{}

func (skipper) Trigger() (printable []byte) {
	for c := byte('!'); c != 0; c++ {
		printable = append(printable, c)
	}
	return printable
}

func (s skipper) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Parent() != nil || pc.BlockOffset() != 0 || pc.LastOpenedBlock().Parser == s {
		return nil, parser.NoChildren
	}
	source := reader.Source()
	line, at := reader.Position()
	end := at.Start
	for end < len(source) {
		n := linklessLength(source[:end], source[end:])
		if n == 0 {
			break
		}
		end += n
	}
	if end == at.Start {
		return nil, parser.NoChildren
	}
	reader.SetPosition(line, text.NewSegment(end, end))
	return ast.NewThematicBreak(), parser.NoChildren
}

func (skipper) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (skipper) Close(ast.Node, text.Reader, parser.Context)                 {}
func (skipper) CanInterruptParagraph() bool                                 { return true }
func (skipper) CanAcceptIndentedLine() bool                                 { return false }

// linklessLength measures the whole lines at the start of rest that have no link or anchor, and leave no block open.
func linklessLength(before, rest []byte) int {
	switch {
	case isEmptyLine(rest):
		return len(firstLine(rest))
	case bytes.HasPrefix(rest, []byte("```")), bytes.HasPrefix(rest, []byte("~~~")):
		return fencedLength(rest)
	case bytes.HasPrefix(rest, []byte("<!--")):
		return commentLength(rest)
	case bytes.HasSuffix(before, []byte("\n\n")), bytes.HasSuffix(before, []byte("\n\r\n")):
		return proseLength(rest)
	}
	return 0
}

func isEmptyLine(rest []byte) bool { return rest[0] == '\n' || bytes.HasPrefix(rest, []byte("\r\n")) }

func firstLine(text []byte) []byte {
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		return text[:i+1]
	}
	return text
}

func isBlank(text []byte) bool { return len(bytes.TrimLeft(text, " \t\r\n")) == 0 }

// runLength counts how often the first byte stands in a row.
func runLength(text []byte) (n int) {
	for n < len(text) && text[n] == text[0] {
		n++
	}
	return n
}

func fencedLength(rest []byte) int {
	fence, at := rest[:runLength(rest)], len(firstLine(rest))
	if fence[0] == '`' && bytes.IndexByte(rest[len(fence):at], '`') >= 0 {
		return 0
	}
	for {
		i := bytes.Index(rest[at:], fence)
		if i < 0 {
			return len(rest)
		}
		before, line := bytes.TrimRight(rest[:at+i], " "), firstLine(rest[at+i:])
		indent := at + i - len(before)
		if at += i + len(line); indent < 4 && before[len(before)-1] == '\n' && isBlank(line[runLength(line):]) {
			return at
		}
	}
}

// commentLength takes a comment that is no instruction, and that HTML ends where Markdown does.
func commentLength(rest []byte) int {
	end := bytes.Index(rest, []byte("-->"))
	if end < len("<!--") || bytes.Contains(rest[:end], []byte("--!>")) ||
		bytes.Contains(rest[:end], []byte("linkvet-")) || bytes.Contains(rest[:end], []byte("markdown-link-check-")) {
		return 0
	}
	end += len("-->")
	if after := firstLine(rest[end:]); isBlank(after) {
		return end + len(after)
	}
	return 0
}

// proseLength goes up to the next line that follows an empty one and has no indent, where every list and quote has ended or starts anew.
func proseLength(rest []byte) (length int) {
	for followsEmpty := false; length < len(rest) && (!followsEmpty || rest[length] <= ' '); {
		line := firstLine(rest[length:])
		if mayOpenHeadingOrFence(line) || !isProse(line) {
			return 0
		}
		length, followsEmpty = length+len(line), isEmptyLine(line)
	}
	return length
}

var containerMarks = byteSet(" \t\r\n>-+*.)0123456789")

// mayOpenHeadingOrFence is also true of a line of marks alone: an underline, or an empty item.
func mayOpenHeadingOrFence(line []byte) bool {
	for _, c := range line {
		if !containerMarks[c] {
			return c == '#' || c == '=' || c == '~' || c < ' '
		}
	}
	return !isBlank(line)
}

var proseStops = byteSet("[<{@:.`\\$")

// isProse reports whether text, outside its code spans, lacks all that a link, a tag or an {#id} must have.
func isProse(text []byte) bool {
	for i := 0; i < len(text); i++ {
		if !proseStops[text[i]] {
			continue
		}
		switch rest := text[i:]; rest[0] {
		case ':':
			if bytes.HasPrefix(rest, []byte("://")) {
				return false
			}
		case '.':
			if bytes.HasSuffix(text[:i], []byte("www")) {
				return false
			}
		case '\\', '$': // an escape or a formula may take a backtick for itself
			if len(rest) > 1 && (rest[1] == '`' || rest[1] == '$') {
				return false
			}
		case '`':
			n := codeSpanLength(rest)
			if n == 0 {
				return false
			}
			i += n - 1
		default:
			return false
		}
	}
	return true
}

var codeSpanStops = byteSet("`\n|{")

// codeSpanLength returns 0 unless the span is one in any block: it ends on its line and in its table cell, and holds no {#id}.
func codeSpanLength(rest []byte) int {
	n := runLength(rest)
	for i := n; i < len(rest); i++ {
		if codeSpanStops[rest[i]] {
			if rest[i] != '`' || runLength(rest[i:]) != n {
				return 0
			}
			return i + n
		}
	}
	return 0
}

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}
