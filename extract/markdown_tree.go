package extract

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

var (
	wholeParser  = sync.OnceValue(func() parser.Parser { return newMarkdownParser(screen{}) })
	prunedParser = sync.OnceValue(func() parser.Parser { return newMarkdownParser(screen{prune: true}) })
)

// markdownTree parses GitHub's dialect. Unless the tree is to be whole, plain prose is left out of it.
func markdownTree(source []byte, whole bool) ast.Node {
	if whole {
		return wholeParser().Parse(source)
	}
	return prunedParser().Parse(source)
}

func newMarkdownParser(s screen) parser.Parser {
	const beforeTables = 150
	return parser.New(parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser()),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](s, beforeTables)))
}

// A screen sees each paragraph before the table and inline parsers do.
type screen struct{ prune bool }

func (s screen) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Source()
	if len(lines) == 0 {
		return
	}
	source := reader.Source()[lines[0].Start:lines[len(lines)-1].Stop]
	if s.prune && isProse(source) && !isUnderlined(reader.Source(), lines[len(lines)-1].Stop) {
		paragraph.SetSource(nil)
		return
	}
	// The table parser pads short rows, and so could turn kilobytes into gigabytes.
	for _, line := range lines[1:] {
		row := reader.Source()[line.Start:line.Stop]
		if len(bytes.TrimLeft(row, "|-: \t\r\n")) == 0 && bytes.Count(row, []byte("|"))*len(lines) > 16*len(source) {
			panic(refusal("a table has more than the limit of 16 cells for each of its bytes"))
		}
	}
}

// isProse reports whether text lacks all that a link, a tag or an {#id} must have.
func isProse(text []byte) bool {
	for _, mark := range [...]string{"[", "<", "{", "@", "://", "www.", "&"} {
		if bytes.Contains(text, []byte(mark)) {
			return false
		}
	}
	return true
}

// isUnderlined reports whether the next line may make a heading of the paragraph that ends here.
func isUnderlined(source []byte, end int) bool {
	next := bytes.TrimLeft(source[seek(source, end-1, lineEnd):], "\r\n \t>")
	return len(next) > 0 && (next[0] == '=' || next[0] == '-')
}

// replaceLoneCRs gives goldmark the one line end of CommonMark that it does not know. No offset changes.
func replaceLoneCRs(source []byte) []byte {
	if bytes.IndexByte(source, '\r') < 0 {
		return source
	}
	source = bytes.Clone(source)
	for i, c := range source {
		if c == '\r' && (i+1 == len(source) || source[i+1] != '\n') {
			source[i] = '\n'
		}
	}
	return source
}
