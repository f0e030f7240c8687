package extract

import (
	"bytes"
	"regexp"
	"sync"
)

var (
	wikiLink    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(!?)\[\[([^\[\]|\r\n]+)(?:\|[^\[\]\r\n]*)?\]\]`) })
	wikiBlockID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(?:^|[\s\]])(\^[A-Za-z0-9-]+)[ \t\r]*$`) })
	wikiComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%%|<!--|-->|</?code>`) })
)

// takeWikiLinks reads Obsidian's [[links]], ![[embeds]] and ^ids of blocks.
func takeWikiLinks(m *draft) {
	m.blankWikiComments()
	for _, at := range wikiBlockID().FindAllSubmatchIndex(m.text, -1) {
		if !m.isCode(at[2]) {
			m.anchors.add(string(m.text[at[2]:at[3]]))
		}
	}
	for _, at := range wikiLink().FindAllSubmatchIndex(m.text, -1) {
		// A table has a backslash before the bar.
		target := trim(m.text, span{at[4], at[4] + len(bytes.TrimRight(m.text[at[4]:at[5]], `\`))})
		isEscaped := at[0] > 0 && m.text[at[0]-1] == '\\'
		isLabel := at[1] < len(m.text) && m.text[at[1]] == '(' // as in [[1]](notes.md)
		if isEscaped || isLabel || target.start == target.end || m.isCode(at[0]) {
			continue
		}
		l := newLink(string(m.text[target.start:target.end]), target, WikiLink)
		if at[3] > at[2] {
			l.Signs = Loaded
		}
		m.links = append(m.links, l)
		// The words stay, since a heading may have them.
		copy(m.text[at[3]:], "((")
		copy(m.text[at[1]-2:], "))")
	}
}

// blankWikiComments takes out the %%comments%%, and only the wiki links in <code> and in HTML's comments.
func (m *draft) blankWikiComments() {
	start, closer := 0, ""
	for _, at := range wikiComment().FindAllIndex(m.text, -1) {
		switch mark := string(m.text[at[0]:at[1]]); {
		case mark == closer && mark == "%%":
			m.blank(span{start, at[1]})
			m.text[start], closer = '%', "" // spaces would make code of what follows
		case mark == closer:
			copy(m.text[start:], bytes.ReplaceAll(m.text[start:at[0]], []byte("[["), []byte("((")))
			closer = ""
		case closer != "" || m.isCode(at[0]):
		case mark == "%%":
			start, closer = at[0], mark
		case mark == "<!--":
			start, closer = at[0], "-->"
		case mark == "<code>":
			start, closer = at[0], "</code>"
		}
	}
}
