package extract

import "golang.org/x/net/html/atom"

// isForeign reports whether the next tag is one of SVG or MathML.
func (p *htmlParser) isForeign() bool { return p.foreign > p.island }

// startForeign notes where SVG or MathML begins, and where HTML begins again by the HTML Standard's rules for foreign content.
func (p *htmlParser) startForeign(t *tag) {
	if (t.name == atom.Svg || t.name == atom.Math) && !t.selfClosing {
		p.foreign++
	}
	if !p.isForeign() || p.doc.Format == SVG || p.doc.Format == XHTML { // XML has no such rules
		return
	}
	switch t.name {
	case atom.Blockquote, atom.Br, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr, atom.Img,
		atom.Li, atom.Ol, atom.P, atom.Pre, atom.Span, atom.Table, atom.Ul:
		p.foreign = p.island // the end tag was left out
	default:
		if holdsHTML(t.name) && !t.selfClosing {
			p.island = p.foreign
		}
	}
}

func (p *htmlParser) endForeign(name atom.Atom) {
	switch {
	case name == atom.Svg || name == atom.Math:
		if p.foreign = max(p.foreign-1, 0); p.island > p.foreign {
			p.island = 0
		}
	case holdsHTML(name) && p.island == p.foreign:
		p.island = 0
	}
}

func holdsHTML(name atom.Atom) bool {
	switch name {
	case atom.Foreignobject, atom.Desc, atom.Title, atom.Mi, atom.Mn, atom.Mo, atom.Ms, atom.Mtext, atom.Annotation:
		return true
	}
	return false
}
