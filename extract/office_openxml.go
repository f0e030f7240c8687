package extract

import (
	"cmp"
	"encoding/xml"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// linkParts matches the parts with what a reader sees.
var linkParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(word/(document|header|footer|footnotes|endnotes|comments)|xl/(worksheets|drawings)/[^/]+|` +
		`ppt/(slides|notesSlides|slideLayouts|slideMasters)/[^/]+)\d*\.xml$`)
})

func (r *officeReader) readOpenXML() error {
	for _, name := range slices.Sorted(maps.Keys(r.parts)) {
		if !linkParts().MatchString(name) {
			continue
		}
		p := openXMLPart{officeReader: r, targets: map[string]string{}}
		dir, base := path.Split(name)
		if err := r.walk(dir+"_rels/"+base+".rels", "", p.relationship); err != nil {
			return err
		}
		// A fallback repeats its neighbour for older programs.
		if err := r.walk(name, "Fallback", p.token); err != nil {
			return err
		}
	}
	return nil
}

// An openXMLPart refers to addresses by their ids, or has them in fields and formulas.
type openXMLPart struct {
	*officeReader
	targets map[string]string
	element string // that the text is in
	code    []byte // of a field or a formula, which may come in pieces
}

// relationship leaves out such things as the template on the author's disk, which no reader needs.
func (p *openXMLPart) relationship(token xml.Token) {
	if e, ok := token.(xml.StartElement); ok && attributeOf(e, "TargetMode") == "External" {
		if kind := path.Base(attributeOf(e, "Type")); kind == "hyperlink" || kind == "image" {
			p.targets[attributeOf(e, "Id")] = attributeOf(e, "Target")
		}
	}
}

func (p *openXMLPart) token(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		p.start(token)
	case xml.CharData:
		switch p.element {
		case "t":
			p.label(token)
		case "instrText", "f":
			p.code = append(p.code, token...)
		}
	case xml.EndElement:
		if p.element = ""; token.Name.Local == "f" {
			p.addFromFormula(p.takeCode())
		}
	}
}

func (p *openXMLPart) takeCode() string {
	code := string(p.code)
	p.code = p.code[:0]
	return code
}

func (p *openXMLPart) start(e xml.StartElement) {
	switch p.element = e.Name.Local; p.element {
	case "fldChar":
		if attributeOf(e, "fldCharType") == "end" {
			p.endLabel()
		}
		if p.addFromField(p.takeCode()); p.labelDepth == p.depth && attributeOf(e, "fldCharType") == "separate" {
			p.labelDepth = max(p.depth-2, 1) // the text is in the next runs of the paragraph
		}
	case "fldSimple":
		p.addFromField(attributeOf(e, "instr"))
	}
	for _, a := range e.Attr {
		if target := p.targets[a.Value]; target != "" && strings.HasSuffix(a.Name.Space, "/relationships") {
			p.add(withFragment(target, cmp.Or(attributeOf(e, "anchor"), attributeOf(e, "location"))))
			p.label([]byte(attributeOf(e, "display")))
			return
		}
	}
}

// hyperlinkField matches the address of a field, and the fragment that its \l switch gives (ECMA-376 §17.16.5.25).
var hyperlinkField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*HYPERLINK\s+(?:"([^"]*)"|([^\s"\\]\S*))(?:.*?\\l\s+"([^"]*)")?`)
})

func (p *openXMLPart) addFromField(code string) {
	if m := hyperlinkField().FindStringSubmatch(code); m != nil {
		p.add(withFragment(strings.ReplaceAll(m[1]+m[2], `\\`, `\`), m[3]))
	}
}

func withFragment(address, fragment string) string {
	if fragment == "" || strings.Contains(address, "#") {
		return address
	}
	return address + "#" + fragment
}
