package extract

import (
	"bytes"
	"regexp"
	"sync"
)

var (
	// indentedBlockStart matches the first line of an admonition, of details or of a tab.
	indentedBlockStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:(?:!!!|\?\?\?\+?) ?[\w"]|===[!+]* +")`) })
	// indentedMarkdownTag matches an element whose content is Markdown, as md_in_html has it.
	indentedMarkdownTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^<\w\w+\s(?:[^<>]*\s)?markdown(?:=["']?(?:1|block|span)|[\s>])`)
	})
)

// takeIndentedBlocks turns Python-Markdown's containers into list items, whose text CommonMark also indents by four.
func takeIndentedBlocks(m *draft) {
	for line := range bytes.Lines(m.text) {
		switch text := bytes.TrimRight(bytes.TrimLeft(line, " \t>"), " \t\r\n"); {
		case len(text) < len("-   x"):
		case text[0] == ':' && isSpace(text[1]): // a definition
			text[0] = '-'
		case text[0] == '<' && indentedMarkdownTag().Match(text):
			copy(text, "x<x") // a tag within a paragraph keeps its id, and starts no block of HTML
		case !indentedBlockStart().Match(text):
		case len(text) < len("-   ***") || bytes.ContainsAny(text, "[<"): // the title may have a link
			copy(text, "-   x")
		default: // a rule, unlike a paragraph, lets any block follow
			copy(text[copy(text, "-   "):], bytes.Repeat([]byte("*"), len(text)))
		}
	}
}
