package extract

import (
	"bytes"
	"regexp"
	"sync"
)

// snippetLine matches the scissors of pymdownx.snippets, alone or with a file in quotes or the mark of a section.
var snippetLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[> \t]*(-+8<-+)(?:[ \t]+(?:"([^"]+)"|'([^']+)'|(\[.*\])))?\s*$`)
})

// takeSnippets also looks into code, as the extension does. Between two bare scissors, each line names a file.
func takeSnippets(m *draft) {
	if !bytes.Contains(m.text, []byte("-8<-")) {
		return
	}
	var taken []span
	offset, inBlock := 0, false
	for line := range bytes.Lines(m.text) {
		whole := trim(m.text, span{offset, offset + len(line)})
		if at := snippetLine().FindSubmatchIndex(line); at != nil {
			if start := max(at[4], at[6]); start >= 0 {
				m.addSnippet(span{start, max(at[5], at[7])}.after(offset))
			} else if at[8] < 0 {
				inBlock = !inBlock
			}
			taken = append(taken, span{offset + at[2], whole.end})
		} else if inBlock {
			m.addSnippet(whole)
			taken = append(taken, whole)
		}
		offset += len(line)
	}
	for _, s := range taken {
		m.blank(s)
	}
}

func (m *draft) addSnippet(at span) {
	switch at = trim(m.text, at); {
	case at.start == at.end || m.text[at.start] == ';': // it is turned off
	case bytes.Contains(m.text[at.start:at.end], []byte("://")):
		m.links = append(m.links, newLink(string(m.text[at.start:at.end]), at, Import))
	default:
		m.addFileOrExcerpt(at)
	}
}

// addFileOrExcerpt takes "file", or "file:lines" for an excerpt. Only a whole file outside code is sure to
// bring its headings and links to the page, so the others are imports.
func (m *draft) addFileOrExcerpt(at span) {
	name, _, isExcerpt := bytes.Cut(m.text[at.start:at.end], []byte(":"))
	l := newLink(string(name), span{at.start, at.start + len(name)}, Include)
	if isExcerpt || m.isCode(at.start) {
		l.Syntax = Import
	}
	m.links = append(m.links, l)
}
