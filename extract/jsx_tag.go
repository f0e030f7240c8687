package extract

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

var (
	jsxTagName      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^</?([A-Za-z][\w.-]*)?(?:[\s>]|/>)`) })
	jsxPropertyName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([A-Za-z_][\w:.-]*)(\s*=\s*)?`) })
	// jsxLiteral matches the expressions whose value can be told: a string, alone or given to a well-known function.
	jsxLiteral = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^\\{\\s*(?:(useBaseUrl|require)\\(\\s*)?['\"`]([^'\"`$\\\\\n]+)['\"`]\\s*\\)?(?:\\.default)?\\s*\\}$")
	})
)

// A jsxProperty has a value with its quotes or braces, which is empty if there is none.
type jsxProperty struct {
	name  string
	value span
}

// takeTag leaves a tag that is plain HTML to the HTML parser.
func (s *jsxScanner) takeTag(start int) int {
	m := jsxTagName().FindSubmatch(s.text[start:min(start+maxLabel, len(s.text))])
	if m == nil {
		return start + 1
	}
	name := string(m[1])
	properties, end := s.readProperties(start + len(bytes.TrimRight(m[0], "/>")))
	if end == 0 {
		return start + 1
	}
	if name != "" && name == strings.ToLower(name) && !bytes.ContainsAny(s.text[start:end], "{\n") {
		return end
	}
	for _, p := range properties {
		s.takeProperty(name, p)
	}
	isInline := !bytes.ContainsRune(s.text[start:end], '\n')
	if s.blank(span{start, end}); s.inHeading && isInline && name != "" {
		copy(s.text[start:], "<x") // spaces would become part of the heading's anchor
		s.text[end-1] = '>'
	}
	return end
}

// readProperties returns the offset after the tag, or 0 if it is none.
func (s *jsxScanner) readProperties(start int) (properties []jsxProperty, end int) {
	i := skip(s.text, start, space|slash)
	for ; i < len(s.text) && s.text[i] != '>'; i = skip(s.text, i, space|slash) {
		var p jsxProperty
		if m := jsxPropertyName().FindSubmatch(s.text[i:min(i+maxLabel, len(s.text))]); m != nil {
			if p.name, i = string(m[1]), i+len(m[0]); len(m[2]) == 0 || i == len(s.text) {
				continue
			}
		}
		switch p.value.start = i; s.text[i] {
		case '{':
			p.value.end = s.endOfBraces(i)
		case '"', '\'':
			p.value.end = s.past(i+1, string(s.text[i]))
		}
		if p.value.end == 0 {
			break
		}
		properties, i = append(properties, p), p.value.end
	}
	if i < len(s.text) && s.text[i] == '>' {
		return properties, i + 1
	}
	s.patience -= i - start
	return nil, 0
}

func (s *jsxScanner) takeProperty(element string, p jsxProperty) {
	at, syntax := span{p.value.start + 1, p.value.end - 1}, Component
	if element == strings.ToLower(element) {
		syntax = Attribute
	}
	if written := s.text[p.value.start:p.value.end]; written[0] == '{' {
		m := jsxLiteral().FindSubmatchIndex(written)
		if m == nil {
			return
		}
		if at = (span{m[4], m[5]}).after(p.value.start); m[2] >= 0 && !s.features.Has(Outline) {
			return // only a generator knows where these lead
		} else if m[2] >= 0 && string(written[m[2]:m[3]]) == "require" {
			syntax = Import
		} else if m[2] >= 0 {
			syntax = SitePath
		}
	}
	l := newLink(html.UnescapeString(string(s.text[at.start:at.end])), at, syntax)
	switch {
	case l.Href == "" || strings.ContainsRune(l.Href, 0):
	case p.name == "id", p.name == "name" && element == "a":
		s.anchors.add(l.Href)
	case p.name == "src", p.name == "poster":
		if l.Signs = Loaded; element == "img" || element == "Image" {
			l.Signs |= Whole
		}
		s.links = append(s.links, l)
	case p.name == "href", p.name == "to" && (strings.Contains(element, "Link") || element == "Redirect"):
		s.links = append(s.links, l)
	}
}
