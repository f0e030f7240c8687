package extract

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"
)

// maxReferencePart bounds the search for the text and the label of a reference.
const maxReferencePart = 200

var (
	// referenceLabel matches a second pair of brackets, unless more of an expression or a link follows it.
	referenceLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\]\[([^\[\]^"'\\{}<>$|=,*\s][^\[\]"\\{}<>$|=\n]*|)\](?:[^\[(+{a-zA-Z0-9]|$)`)
	})
	// notLinkText matches an index, a citation, a footnote, a string or a class of characters.
	notLinkText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\s*[[:ascii:]]?\s*|[\d\s,.:-]+|[\^"'@\\].*|\S*(?:a-[fz]|A-[FZ]|[01]-9)\S*)$`)
	})
)

// addUndefined takes each [text][label] and [label][] that the parser has left as text.
// A lone [label] is too often meant as brackets.
func (r *markdownReader) addUndefined(n *ast.Text) {
	at := n.Value.Index()
	for from := at.Start; from < at.Stop && !r.inCode; from++ {
		i := bytes.Index(r.source[from:min(at.Stop+1, len(r.source))], []byte("]["))
		if i < 0 {
			return
		}
		from += i
		m := referenceLabel().FindSubmatchIndex(r.source[from:min(from+maxReferencePart, len(r.source))])
		open := openingBracket(r.source, from)
		if m == nil || open < 0 {
			continue
		}
		words, label := r.source[open+1:from], span{from + m[2], from + m[3]}
		// Where nothing is defined, [one][two] is more likely a pair of tags.
		if notLinkText().Match(words) || !bytes.ContainsAny(words, " \n`") && !r.hasDefinitions() {
			continue
		}
		if label.start == label.end {
			label = span{open + 1, from}
		}
		l := newLink(strings.Join(strings.Fields(string(r.source[label.start:label.end])), " "), label.after(r.offset), UndefinedReference)
		l.setLabel(html.EscapeString(string(words)))
		r.add(n, l)
	}
}

// openingBracket returns the offset of the match of a "]", or -1 if it has none, is escaped or opens an index.
func openingBracket(source []byte, closing int) int {
	if closing == 0 || source[closing-1] == '\\' {
		return -1
	}
	for i, depth := closing, 0; i >= max(closing-maxReferencePart, 0); i-- {
		switch source[i] {
		case ']':
			depth++
		case '[':
			if depth--; depth > 0 {
				continue
			}
			if i > 0 && (util.IsAlphaNumeric(source[i-1]) || strings.IndexByte("])\\`", source[i-1]) >= 0) {
				return -1
			}
			return i
		}
	}
	return -1
}
