package extract

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

var (
	mystFence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^(?:[-*+>] +|\\d+[.)] +)*(`{3,}|~{3,}|:{3,})\\s*(?:\\{([\\w:.+-]+)\\}\\s*)?")
	})
	mystTarget = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[-*+] +)?\((.+)\)=$`) })
	mystRole   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{([\w:+-]+)\}$`) })
	mystOption = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\w-]+):\s*`) })
)

// A mystScanner takes roles, directives and targets out of Markdown. They mean what they do in reStructuredText.
type mystScanner struct {
	rstScanner
	draft *draft
	// open has the fences of the directives whose content is Markdown.
	open []string
	// termsAt is the length of open inside a glossary, and else 0.
	termsAt int
}

func takeMyST(m *draft) {
	s := mystScanner{rstScanner: rstScanner{source: m.text, hasRoles: true}, draft: m}
	start := frontMatterLength(m.text)
	prose := span{start, start}
	for s.lines = rstLines(m.text, start); len(s.lines) > 0; {
		l := s.lines[0]
		s.lines = s.lines[1:]
		if l.isBlank() || s.block(l) {
			s.roles(prose)
			prose = span{l.end, l.end}
		} else if prose.start == prose.end {
			prose = l.span
		} else {
			prose.end = l.end
		}
	}
	s.roles(prose)
	m.links, m.names, m.anchors = append(m.links, s.openLinks()...), append(m.names, s.names...), append(m.anchors, s.anchors...)
}

func (s *mystScanner) closes(l rstLine, fence string) bool {
	text := bytes.TrimLeft(s.source[l.start:l.end], "> ")
	return bytes.HasPrefix(text, []byte(fence)) && len(bytes.Trim(text, fence[:1])) == 0
}

func (s *mystScanner) takeFenced(fence string) (content []rstLine) {
	content = s.take(func(l rstLine) bool { return !s.closes(l, fence) })
	s.lines = s.lines[min(1, len(s.lines)):]
	return content
}

// blankFrom overwrites all from an offset to the next line that is left.
func (s *mystScanner) blankFrom(start int) {
	end := len(s.source)
	if len(s.lines) > 0 {
		end = s.lines[0].start
	}
	s.draft.blank(trim(s.source, span{start, end}))
}

// block reads what starts at a line, and returns false if that is prose.
func (s *mystScanner) block(l rstLine) bool {
	text := s.text(l.span)
	if n := len(s.open); n > 0 && s.closes(l, s.open[n-1]) {
		if s.open = s.open[:n-1]; n == s.termsAt {
			s.termsAt = 0
		}
	} else if m := mystTarget().FindStringSubmatch(text); m != nil {
		s.label(m[1])
	} else if m := mystFence().FindStringSubmatchIndex(text); m != nil && m[4] >= 0 {
		s.fenced(rstCall{name: text[m[4]:m[5]], argument: span{l.start + m[1], l.end}}, text[m[2]:m[3]], l.start+m[2])
		return true
	} else if m != nil && text[m[2]] != ':' && !strings.Contains(text[m[3]:], "`") {
		s.takeFenced(text[m[2]:m[3]])
		return true
	} else if text[0] != '%' {
		if s.termsAt > 0 && s.termsAt == len(s.open) && l.indent <= s.glossary && text[0] != ':' {
			s.term(text)
		}
		return false
	}
	s.draft.blank(l.span)
	return true
}

func (s *mystScanner) fenced(c rstCall, fence string, start int) {
	if c.name == "eval-rst" {
		s.evalRST(s.takeFenced(fence))
		s.blankFrom(start)
		return
	}
	c.options = s.takeOptions(-1)
	s.takeYAMLOptions(c.options)
	s.call(&c)
	if rstCodeDirectives.Has(c.name) {
		s.content(&c, s.takeFenced(fence))
	} else {
		s.roles(c.argument)
		if s.open = append(s.open, fence); c.name == "glossary" {
			if s.take(rstLine.isBlank); len(s.lines) > 0 {
				s.termsAt, s.glossary = len(s.open), s.lines[0].indent
			}
		}
	}
	s.blankFrom(start)
}

func (s *mystScanner) takeYAMLOptions(options map[string]span) {
	if len(s.lines) == 0 || s.text(s.lines[0].span) != "---" {
		return
	}
	s.lines = s.lines[1:]
	for _, l := range s.takeFenced("---") {
		if m := mystOption().FindStringSubmatch(s.text(l.span)); m != nil {
			options[m[1]] = span{l.start + len(m[0]), l.end}
		}
	}
}

func (s *mystScanner) evalRST(content []rstLine) {
	lines, glossary := s.lines, s.glossary
	s.scanLines(content)
	s.lines, s.glossary = lines, glossary
}

// roles reads a paragraph. It leaves each role as a code span, so that a heading keeps its words.
func (s *mystScanner) roles(at span) {
	const maxName = 64
	for _, code := range appendCodeSpans(nil, s.source[at.start:at.end], at.start) {
		s.attributes(span{at.start, code.start})
		ticks := code.end - code.start - len(bytes.TrimLeft(s.source[code.start:code.end], "`"))
		if m := mystRole().FindSubmatch(s.source[max(at.start, code.start-maxName):code.start]); m != nil && 2*ticks < code.end-code.start {
			s.role(string(m[1]), trim(s.source, span{code.start + ticks, code.end - ticks}))
			start := code.start - len(m[0])
			s.draft.blank(span{start, code.start + ticks})
			s.draft.fill(span{start, start + ticks}, '`')
		}
		at.start = code.end
	}
	s.attributes(at)
}

// attributes takes each {#id} as a label.
func (s *mystScanner) attributes(at span) {
	for _, m := range idAttribute().FindAllSubmatch(s.source[at.start:at.end], -1) {
		s.label(string(m[1]))
	}
}
