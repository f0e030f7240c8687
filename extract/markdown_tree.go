package extract

import (
	"bytes"
	"slices"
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

// markdownTree parses GitHub's dialect, or MDX. Unless the text is asked for, plain prose is left out of the tree.
func markdownTree(source []byte, options Options) ast.Node {
	switch isMDX := options.Features.Has(JSX); {
	case isMDX && options.Text:
		return wholeMDXParser().Parse(source)
	case isMDX:
		return prunedMDXParser().Parse(source)
	case options.Text:
		return wholeParser().Parse(source)
	}
	return prunedParser().Parse(source)
}

func newMarkdownParser(s screen, options ...parser.Option) parser.Parser {
	const beforeDefinitions, last = 50, 999
	// Task lists are left out: a box is no link, and goldmark takes the start of "- [x](a.md)" for one.
	return parser.New(append(options, parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewFootnoteParser()),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](bareLinkParser{}, last), util.Prioritized[parser.InlineParser](formulaParser{}, last)),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](s, beforeDefinitions)))...)
}

// A screen sees each paragraph before the definition, table and inline parsers do.
type screen struct{ prune bool }

func (s screen) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Source()
	if len(lines) == 0 {
		return
	}
	source := reader.Source()[lines[0].Start:lines[len(lines)-1].Stop]
	if s.prune && isProse(source) && !isUnderlined(reader.Source(), lines[len(lines)-1].Stop) {
		paragraph.SetSource(nil)
		return
	}
	limitParagraph(source, len(lines))
	takeDefinitions(paragraph, reader, pc)
}

// takeDefinitions hands a long run of link definitions to goldmark in batches, since its time grows with the square of each.
func takeDefinitions(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	const batchSize = 500
	startsDefinition := func(line text.Segment) bool {
		row := bytes.TrimSpace(reader.Source()[line.Start:line.Stop])
		return bytes.HasPrefix(row, []byte("[")) && bytes.Contains(row, []byte("]:"))
	}
	for lines := paragraph.Source(); len(lines) > batchSize && startsDefinition(lines[0]); lines = paragraph.Source() {
		end := batchSize + slices.IndexFunc(lines[batchSize:], startsDefinition)
		if end < batchSize {
			return
		}
		batch := ast.NewParagraph()
		batch.SetSource(slices.Clone(lines[:end]))
		paragraph.Parent().InsertBefore(paragraph, batch)
		parser.LinkReferenceParagraphTransformer.Transform(batch, reader, pc)
		if batch.Parent() != nil { // text has begun, and no definition can follow that
			paragraph.Parent().RemoveChild(batch)
			paragraph.SetSource(lines[end-len(batch.Source()):])
			return
		}
		paragraph.SetSource(lines[end:])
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
