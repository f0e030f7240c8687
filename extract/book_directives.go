package extract

import (
	"regexp"
	"sync"
)

var bookDirective = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{\s*#(include|rustdoc_include|playground|title)\s+([^\s{}]+)[^{}]*\}\}`)
})

// takeBookDirectives also looks into code, as mdBook does. A backslash turns a directive off.
func takeBookDirectives(m *draft) {
	found := bookDirective().FindAllSubmatchIndex(m.text, -1)
	for _, at := range found {
		if isOff := at[0] > 0 && m.text[at[0]-1] == '\\'; !isOff && string(m.text[at[2]:at[3]]) != "title" {
			m.addFileOrExcerpt(span{at[4], at[5]})
		}
	}
	for _, at := range found {
		if at[1] == len(m.text) || classes[m.text[at[1]]]&lineEnd != 0 {
			m.blank(span{at[0], at[1]})
		} else {
			m.fill(span{at[0], at[1]}, '.') // spaces would make code of what follows
		}
	}
}
