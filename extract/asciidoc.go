package extract

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/linkvet/linkvet/internal/words"
)

// An asciidocScanner follows the lines of a document with just enough of Asciidoctor's state to tell prose from code.
type asciidocScanner struct {
	*htmlParser // for passthrough blocks; its lists are shared
	features    Features
	attributes  map[string]string
	conditions  []asciidocCondition // one for each open ifdef
	budget      int                 // the bytes that attributes may still expand to

	// closer ends the block of code, comment or HTML that is open. It is "\n" for one that a blank line ends.
	closer     string
	verbatim   string // its style
	blockStart int
	// style and id are what the lines above have said of the next block.
	style, id   string
	inParagraph bool
	inHeader    bool // where attributes may follow the author's line
	afterTerm   bool // of a description list, whose text may be indented

	ids    AsciiDocIDs
	hosted AsciiDocIDs // as GitHub sets them
}

func asciidocPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	asciidocDelimiter = asciidocPattern("^(?:-{4,}|\\.{4,}|/{4,}|\\+{4,}|={4,}|\\*{4,}|_{4,}|[|!,:]={3,}|--|```[^`]*)$")
	asciidocSection   = asciidocPattern(`^(={1,6}|#{1,6})[ \t]+(.+?)(?:[ \t]+=+)?$`)
	asciidocListItem  = asciidocPattern(`^\s*(?:[-*.•]+|\d+\.|[a-zA-Z]\.|<[\d.]+>)\s|\S(?:::|;;)(?:\s|$)|^\s*\|`)
	asciidocBlockList = asciidocPattern(`^\[(?:\[([\pL_:][\pL\pN_:.-]*)(?:, *(.+))?\]|((?:[\pL\pN_.#%{,"'].*)?))\]$`)
	asciidocID        = asciidocPattern(`^[^,="#]*#([^.%,\s]+)|(?:^|,)\s*id=["']?([^,"']+)`)
	asciidocReftext   = asciidocPattern(`reftext=(?:"([^"]*)"|([^,]*))`)
)

const asciidocVerbatimStyles words.List = "source listing literal comment pass stem latexmath asciimath plantuml mermaid ditaa graphviz"

// parseAsciiDoc reads AsciiDoc as GitHub shows it, or under [ResourceIDs] as Antora does. Beside titles, which have
// the syntax [Xref], its [Document.Names] are its attributes, with the syntax [Attribute] and their value as the anchor.
func parseAsciiDoc(d *Document, options Options) error {
	d.Source = replaceLoneCRs(d.Source)
	s := asciidocScanner{htmlParser: htmlParsers.Get().(*htmlParser), features: options.Features, budget: 1<<20 + 16*len(d.Source)}
	s.attributes = map[string]string{"env": "github", "env-github": "", "outfilesuffix": ".adoc", "relfilesuffix": ".adoc", "docdir": "."}
	if s.features.Has(ResourceIDs) {
		s.attributes = map[string]string{"env": "site", "env-site": "", "site-gen-antora": ""}
	}
	s.begin(d)
	for start := frontMatterLength(d.Source); start < len(d.Source); {
		line, next := s.lineAt(start)
		start = s.scanLine(line, next)
	}
	s.resolveTitles()
	s.finish()
	htmlParsers.Put(s.htmlParser)
	d.Base, d.Scripted = "", false
	slices.SortStableFunc(d.Links, func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
	if options.Text {
		d.Text = Fold(string(d.Source))
	}
	return nil
}

// lineAt returns a line without the space at its end, and the start of the next.
func (s *asciidocScanner) lineAt(start int) (line span, next int) {
	text, _, _ := bytes.Cut(s.doc.Source[start:], []byte("\n"))
	return span{start, start + len(bytes.TrimRight(text, " \t\r"))}, min(start+len(text)+1, len(s.doc.Source))
}

func (s *asciidocScanner) textAt(at span) string { return string(s.doc.Source[at.start:at.end]) }

// scanLine returns where to go on.
func (s *asciidocScanner) scanLine(at span, next int) int {
	line := s.textAt(at)
	switch {
	case s.verbatim != "comment" && s.scanDirective(line, at):
	case s.closer != "":
		if line == s.closer || s.closer == "\n" && (line == "" || line == "+") {
			if s.verbatim == "pass" && s.showsLinks() {
				s.read(s.blockStart, at.start, true)
			}
			s.closer, s.verbatim = "", ""
		}
	case line == "" || line == "+":
		s.inParagraph, s.inHeader = false, false
	case asciidocDelimiter().MatchString(line):
		s.openBlock(line, next)
	case strings.HasPrefix(line, "//"):
		s.doc.comment(at)
	case line[0] == '[' && s.scanBlockList(line):
	case (!s.inParagraph || s.inHeader) && line[0] == ':' && asciidocEntry().MatchString(line):
		return s.scanEntry(at, next)
	case !s.inParagraph:
		return s.scanFirstLine(line, at, next)
	default:
		s.scanProse(line, at)
	}
	return next
}

func (s *asciidocScanner) openBlock(delimiter string, next int) {
	style := map[string]string{"----": "listing", "....": "literal", "////": "comment", "++++": "pass"}[delimiter[:min(len(delimiter), 4)]]
	if delimiter[0] == '`' {
		style, delimiter = "listing", "```"
	} else if (delimiter == "--" || style == "pass") && asciidocVerbatimStyles.Has(s.style) {
		style = s.style
	}
	if style != "" {
		s.closer, s.verbatim, s.blockStart = delimiter, style, next
	}
	s.style, s.id, s.inParagraph, s.afterTerm = "", "", false, false
}

// scanBlockList takes a line such as [[id]] or [source#id,go].
func (s *asciidocScanner) scanBlockList(line string) bool {
	m := asciidocBlockList().FindStringSubmatch(s.expand(line))
	if m == nil {
		return false
	}
	id, reftext, list := m[1], m[2], m[3]
	if m := asciidocID().FindStringSubmatch(list); m != nil {
		id = m[1] + m[2]
	}
	if m := asciidocReftext().FindStringSubmatch(list); m != nil {
		reftext = m[1] + m[2]
	}
	if strings.HasPrefix(list, ",") {
		list = "source"
	}
	s.style = cmp.Or(list[:strings.IndexAny(list+",", ",#.%")], s.style)
	s.define(id, reftext)
	s.id, s.inParagraph = cmp.Or(id, s.id), false
	return true
}

// scanFirstLine tells what kind of block a line starts.
func (s *asciidocScanner) scanFirstLine(line string, at span, next int) int {
	below, afterBelow := s.lineAt(next)
	if len(line) > 1 && line[0] == '.' && line[1] != '.' && !isSpace(line[1]) { // the title of a block
		s.define(s.id, line[1:])
		s.scanInline(span{at.start + 1, at.end})
		return next
	}
	if m := asciidocSection().FindStringSubmatch(line); m != nil {
		s.addSection(m[2], len(m[1]), at)
	} else if level := asciidocUnderline(line, s.textAt(below)); level > 0 {
		s.addSection(line, level, at)
		next = afterBelow
	} else if asciidocVerbatimStyles.Has(s.style) {
		s.closer, s.verbatim, s.blockStart = "\n", s.style, at.start
	} else if !isSpace(line[0]) || s.afterTerm || s.style == "normal" || asciidocListItem().MatchString(line) {
		s.scanProse(line, at)
	} else {
		s.closer, s.verbatim = "\n", "literal"
	}
	s.style, s.id = "", ""
	return next
}

// asciidocUnderline returns the level of a title in two lines, or 0.
func asciidocUnderline(title, below string) int {
	excess := utf8.RuneCountInString(title) - len(below)
	if len(below) < 2 || excess < -1 || excess > 1 || strings.Trim(below, below[:1]) != "" || strings.Contains(title, "|") || isSpace(title[0]) {
		return 0
	}
	return strings.IndexByte("=-~^+", below[0]) + 1
}

func (s *asciidocScanner) scanProse(line string, at span) {
	isBlockMacro := !s.inParagraph && strings.HasSuffix(line, "]") && strings.HasPrefix(strings.TrimLeft(line, "abcdefghijklmnopqrstuvwxyz"), "::")
	s.inParagraph, s.afterTerm = !isBlockMacro && !strings.HasSuffix(line, "a|"), strings.HasSuffix(line, "::") || strings.HasSuffix(line, ";;")
	s.scanInline(at)
}
