package extract

import (
	"regexp"
	"strings"
	"sync"
)

type liquidPatterns struct{ tag, file, filtered, base, origin *regexp.Regexp }

var liquidSyntax = sync.OnceValue(func() liquidPatterns {
	return liquidPatterns{
		tag:      regexp.MustCompile(`(?s)\{%-?\s*(\w*)(?:[^{]|\{[^%])*?%\}|\{\{(?:[^{]|\{[^{])*?\}\}`),
		file:     regexp.MustCompile(`^\{%-?\s*(?:(?:link|post_url)\s+["']?([^{}"'\r\n]*?[^\s{}"'])["']?\s*-?%\}|include\w*\s+([\w./+@()-]*\w)(?:\s|-?%\}))`),
		filtered: regexp.MustCompile(`^\{\{-?\s*(?:"([^"]+)"|'([^']+)')\s*(?:\|\s*(?:relative_url|absolute_url|prepend:\s*site\.baseurl)\s*)(?:\|\s*prepend:\s*site\.url\s*)?-?\}\}`),
		base:     regexp.MustCompile(`^\{\{-?\s*site\.(?:baseurl|github\.url)\s*-?\}\}`),
		origin:   regexp.MustCompile(`^\{\{-?\s*site\.url\s*-?\}\}`),
	}
})

// takeLiquid reads Jekyll's tags. They run in code too, unless they are in a raw block.
func takeLiquid(m *draft) {
	var tags []templateTag
	var open string // the block whose text is no Liquid
	start := m.bodyStart()
	for _, match := range liquidSyntax().tag.FindAllSubmatchIndex(m.text[start:], -1) {
		at, name := groupAt(match, start, 0), groupAt(match, start, 1)
		switch word := string(m.text[name.start:name.end]); {
		case open == "":
			if tags = append(tags, liquidTag(m.text, at, word)); word == "raw" || word == "comment" || word == "highlight" {
				open = word
			}
		case word != "end"+open:
		case open == "raw":
			tags, open = append(tags, templateTag{span: at, role: tagSilent}), ""
		default:
			tags[len(tags)-1].end, open = at.end, ""
			m.blank(span{min(seek(m.text, tags[len(tags)-1].start, lineEnd), at.end), at.end})
		}
	}
	m.takeTags(tags)
}

func liquidTag(text []byte, at span, name string) templateTag {
	t, written, syntax := templateTag{span: at}, text[at.start:at.end], liquidSyntax()
	if match := syntax.file.FindSubmatchIndex(written); match != nil {
		t.role, t.target, t.syntax = tagLink, groupAt(match, at.start, 1, 2), Include
		switch name {
		case "link":
			t.syntax = PageRef
		case "post_url":
			t.syntax = PostRef
		}
	} else if match := syntax.filtered.FindSubmatchIndex(written); match != nil {
		t.role, t.target, t.syntax = tagLink, groupAt(match, at.start, 1, 2), SitePath
	} else if syntax.base.Match(written) {
		t.role = tagBase
	} else if syntax.origin.Match(written) {
		t.role = tagOrigin
	} else if name == "raw" || name == "comment" || strings.HasPrefix(name, "end") {
		t.role = tagSilent
	}
	return t
}
