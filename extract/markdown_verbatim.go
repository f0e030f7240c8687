package extract

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// A verbatim is text in which nothing is markup: a formula, or a bare address.
type verbatim struct {
	ast.BaseInline
	text text.Index
	// link is set for an address. That is noticed at its ":", "." or "@", so the nodes before this one have the start of its text.
	link text.Index
}

var verbatimKind = ast.NewNodeKind("Verbatim")

func newVerbatim(start, end int) *verbatim {
	n := &verbatim{text: text.NewIndex(start, end)}
	n.Init(n)
	return n
}

func (*verbatim) Kind() ast.NodeKind { return verbatimKind }

func (n *verbatim) Dump(_ []byte) *ast.NodeDump {
	return ast.NewNodeDump(n, nil)
}
