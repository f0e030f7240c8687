package extract

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// formulaParser takes TeX between dollar signs, whose brackets make no link.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte("$") }

func (formulaParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, start := block.PeekLine()
	before := byte('\n')
	if start.Start > 0 {
		before = block.Source()[start.Start-1]
	}
	if before == '$' || util.IsAlphaNumeric(before) || pc.IsInLinkLabel() {
		return nil
	}
	fence := line[:len(line)-len(bytes.TrimLeft(line, "$"))]
	isDisplay := len(fence) == 2 && (before == '\n' || skip(line, 2, space) == len(line))
	if n := inlineFormulaLength(line, fence); n > 0 {
		block.Advance(n)
	} else if !isDisplay || !skipDisplayFormula(block) {
		return nil
	}
	_, end := block.Position()
	return newVerbatim(start.Start, max(start.Start, end.Start))
}

// inlineFormulaLength returns 0 unless the next dollar sign closes a formula. That of a price has a space before it or a digit after it.
func inlineFormulaLength(line, fence []byte) int {
	inside, after, _ := bytes.Cut(line[len(fence):], fence[:1])
	length := len(inside) + 2*len(fence)
	if len(fence) > 2 || len(inside) == 0 || length > len(line) || !bytes.HasSuffix(line[:length], fence) {
		return 0
	}
	after = after[len(fence)-1:]
	if isSpace(inside[0]) || isSpace(inside[len(inside)-1]) || len(after) > 0 && util.IsAlphaNumeric(after[0]) ||
		bytes.ContainsRune(inside, '`') || bytes.Contains(inside, []byte("://")) {
		return 0
	}
	return length
}

// skipDisplayFormula moves past the next "$$" of the paragraph, and reports whether there is one.
func skipDisplayFormula(block text.Reader) bool {
	for block.Advance(len("$$")); ; block.AdvanceLine() {
		line, _ := block.PeekLine()
		if len(line) == 0 {
			return false
		}
		if i := bytes.Index(line, []byte("$$")); i >= 0 {
			block.Advance(i + len("$$"))
			return true
		}
	}
}
