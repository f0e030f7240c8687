package extract

import (
	"sort"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A bracketParser is goldmark's link parser, which on its own seeks each label from the first line of the block.
type bracketParser struct{ parser.InlineParser }

func (p bracketParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	const fewLines = 32
	if lines := parent.(ast.BlockNode).Source(); len(lines) > fewLines {
		block = labelReader{block, lines}
	}
	return p.InlineParser.Parse(parent, block, pc)
}

func (p bracketParser) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// A labelReader finds the lines of a label by bisection.
type labelReader struct {
	text.Reader
	lines []text.Segment
}

func (r labelReader) ValueBetween(start, stop int) text.MultiLineValue {
	const maxSpan = 4 << 10 // a label has 999 characters at most
	if stop-start > maxSpan {
		return text.MultiLineValue{}
	}
	first := sort.Search(len(r.lines), func(i int) bool { return r.lines[i].Stop > start })
	return text.NewBlockReader(r.Source(), r.lines[first:], r.Decoder()).ValueBetween(start, stop)
}
