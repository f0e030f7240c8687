package extract

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// bareLinkParser follows cmark-gfm's autolink extension, which takes more than goldmark's does.
type bareLinkParser struct{}

func (bareLinkParser) Trigger() []byte { return []byte(":.@") }

func (bareLinkParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if pc.IsInLinkLabel() {
		return nil
	}
	line, at := block.PeekLine()
	var head, tail int
	switch before := block.Source()[:at.Start]; line[0] {
	case ':':
		head, tail = measureURL(before, line)
	case '.':
		head, tail = measureWWW(before, line)
	case '@':
		head, tail = measureMail(before, line)
	}
	if tail == 0 {
		return nil
	}
	n := newVerbatim(at.Start, at.Start+tail)
	n.link = text.NewIndex(at.Start-head, at.Start+tail)
	block.Advance(tail)
	return n
}

// measureURL and its kin return how much of an address is before its mark, and how much from there on.
func measureURL(before, rest []byte) (head, tail int) {
	if !bytes.HasPrefix(rest, []byte("://")) {
		return 0, 0
	}
	scheme := before[len(bytes.TrimRightFunc(before, isASCIILetter)):]
	if !isLinkedScheme(scheme) || !startsWithHost(rest[len("://"):]) {
		return 0, 0
	}
	return len(scheme), bareLength(rest)
}

func measureWWW(before, rest []byte) (head, tail int) {
	before, ok := bytes.CutSuffix(before, []byte("www"))
	if !ok || !endsAtWordStart(before) || !startsWithHost(rest[1:]) {
		return 0, 0
	}
	return len("www"), bareLength(rest)
}

// endsAtWordStart counts the marks of emphasis, table cells and quotes as spaces.
func endsAtWordStart(before []byte) bool {
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], " \t\r\n*_~(|>")
}

// addBare takes an address in running text. Generators whose renderer is not like GitHub's need it to start a word.
func (r *markdownReader) addBare(n *verbatim) {
	start, isText := n.PreviousSibling().(*ast.Text)
	followsMarkup := isText && start.Value.Index().Start == n.link.Start
	if !r.features.Has(Shortcodes|Liquid|IndentedBlocks|BookDirectives) || followsMarkup || endsAtWordStart(r.source[:n.link.Start]) {
		r.add(n, newLink(string(r.source[n.link.Start:n.link.Stop]), r.span(n.link), Bare))
	}
}

func measureMail(before, rest []byte) (head, tail int) {
	isNamePart := func(r rune) bool {
		return r < utf8.RuneSelf && (util.IsAlphaNumeric(byte(r)) || r == '.' || r == '-' || r == '_')
	}
	user := before[len(bytes.TrimRightFunc(before, func(r rune) bool { return isNamePart(r) || r == '+' })):]
	after := bytes.TrimLeftFunc(rest[1:], isNamePart)
	// Underscores around an address are emphasis.
	user, host := bytes.TrimLeft(user, "_"), bytes.TrimRight(rest[1:len(rest)-len(after)], "._")
	if len(user) == 0 || bytes.IndexByte(host, '.') < 1 || !isASCIILetter(rune(host[len(host)-1])) || bytes.HasPrefix(after, []byte("@")) {
		return 0, 0
	}
	return len(user), 1 + len(host)
}

// startsWithHost refuses an underscore in the last two labels.
func startsWithHost(rest []byte) bool {
	const maxHost = 255
	if first, _ := utf8.DecodeRune(rest); !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return false
	}
	host := rest[:min(len(rest), maxHost)]
	if end := bytes.IndexFunc(host, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '.' && r != '_'
	}); end >= 0 {
		host = host[:end]
	}
	host = bytes.TrimRight(host, "._")
	underscore := bytes.LastIndexByte(host, '_')
	return underscore < 0 || bytes.Count(host[underscore:], []byte(".")) >= 2
}

// bareLength goes up to a space or a "<", less closing punctuation, character references and unopened parentheses.
func bareLength(rest []byte) int {
	if end := bytes.IndexAny(rest, " \t\r\n<"); end >= 0 {
		rest = rest[:end]
	}
	unopened := bytes.Count(rest, []byte(")")) - bytes.Count(rest, []byte("("))
	for {
		rest = bytes.TrimRight(rest, `?!.,:*_~'"`)
		if shorter, ok := bytes.CutSuffix(rest, []byte(";")); ok {
			rest = shorter
			if stem := bytes.TrimRightFunc(rest, isASCIILetter); len(stem) < len(rest) && bytes.HasSuffix(stem, []byte("&")) {
				rest = stem[:len(stem)-1]
			}
		} else if unopened > 0 && bytes.HasSuffix(rest, []byte(")")) {
			rest, unopened = rest[:len(rest)-1], unopened-1
		} else {
			return len(rest)
		}
	}
}
