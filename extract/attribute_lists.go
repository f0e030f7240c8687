package extract

import (
	"bytes"
	"regexp"
	"sync"
)

var attributeList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{:?[ \t]*((?:[#.]|[\w-]+=)[^{}\r\n]*)\}`) })

// takeAttributeLists reads the ids of blocks and spans. A list that ends a heading is left for the parser.
func takeAttributeLists(m *draft) {
	offset, headingEnd := 0, -1 // of a heading with no list, on the line before
	for line := range bytes.Lines(m.text) {
		text := trim(m.text, span{offset + len(line) - len(bytes.TrimLeft(line, " \t>")), offset + len(line)})
		isHeading := bytes.HasPrefix(m.text[text.start:text.end], []byte("#"))
		opensFence := bytes.HasPrefix(m.text[text.start:text.end], []byte("```"))
		for _, at := range attributeList().FindAllSubmatchIndex(line, -1) {
			list := span{at[0], at[1]}.after(offset)
			isEscapedOrTemplate := at[0] > 0 && bytes.IndexByte([]byte(`\{$`), line[at[0]-1]) >= 0
			if isEscapedOrTemplate || isHeading && list.end == text.end || m.isCode(list.start) && !opensFence {
				continue
			}
			if list == text && headingEnd >= 0 && m.features.Has(Liquid) {
				// To Jekyll's kramdown it belongs to the heading, so their lines are joined.
				copy(m.text[headingEnd:], bytes.Repeat([]byte(" "), list.start-headingEnd))
				continue
			}
			if id := idAmong(string(line[at[2]:at[3]])); id != "" {
				m.anchors.add(id)
			}
			if list == text || isHeading && !isSpace(line[at[0]-1]) {
				m.blank(list)
			}
		}
		if headingEnd = -1; isHeading && m.text[text.end-1] != '}' {
			headingEnd = text.end
		}
		offset += len(line)
	}
}
