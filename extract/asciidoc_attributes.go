package extract

import (
	"strings"
)

// An asciidocCondition is the state inside an ifdef, with those around it.
type asciidocCondition struct {
	// isFalse keeps attributes from being set, and isHidden links from being read.
	isFalse, isHidden bool
}

var (
	asciidocEntry     = asciidocPattern(`^:(!?[\pL\pN_][^:]*):(?:[ \t]+(.*))?$`)
	asciidocDirective = asciidocPattern(`^(ifdef|ifndef|ifeval|endif|include)::([^\[]*)\[(.*)\]$`)
	asciidocReference = asciidocPattern(`\{[\pL\pN_][\pL\pN_-]*\}`)

	asciidocCharacters = map[string]string{
		"empty": "", "blank": "", "sp": " ", "nbsp": "\u00a0", "zwsp": "\u200b", "wj": "\u2060", "apos": "'", "quot": `"`, "plus": "+", "amp": "&",
		"lt": "<", "gt": ">", "startsb": "[", "endsb": "]", "vbar": "|", "caret": "^", "asterisk": "*", "tilde": "~", "backslash": `\`,
		"backtick": "`", "two-colons": "::", "two-semicolons": ";;", "cpp": "C++", "cxx": "C++", "pp": "++",
	}
)

// maxAsciiDocGrowth is Asciidoctor's own limit for the value of an attribute in secure mode.
const maxAsciiDocGrowth = 4096

// ExpandAsciiDoc replaces each {name} that has a value, until the values come to 4 KiB.
func ExpandAsciiDoc(text string, valueOf func(name string) (string, bool)) string {
	if !strings.Contains(text, "{") {
		return text
	}
	room := maxAsciiDocGrowth
	return asciidocReference().ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.ToLower(reference[1 : len(reference)-1])
		value, ok := valueOf(name)
		if !ok {
			value, ok = asciidocCharacters[name]
		}
		if room -= len(value); !ok || room < 0 {
			return reference
		}
		return value
	})
}

func (s *asciidocScanner) expand(text string) string {
	expanded := ExpandAsciiDoc(text, func(name string) (string, bool) {
		value, ok := s.attributes[name]
		return value, ok
	})
	s.spend(len(expanded) - len(text))
	return expanded
}

func (s *asciidocScanner) spend(size int) {
	if s.budget -= size; s.budget < 0 {
		panic(refusal("its attributes expand to more than the limit of 16 times its size"))
	}
}

func (s *asciidocScanner) condition() (c asciidocCondition) {
	if n := len(s.conditions); n > 0 {
		c = s.conditions[n-1]
	}
	return c
}

func (s *asciidocScanner) showsLinks() bool { return !s.condition().isHidden }

// scanEntry takes ":name: value", which a backslash continues, and returns where to go on.
func (s *asciidocScanner) scanEntry(at span, next int) int {
	m := asciidocEntry().FindStringSubmatch(s.textAt(at))
	parts := []string{m[2]}
	for strings.HasSuffix(parts[len(parts)-1], ` \`) && next < len(s.doc.Source) {
		parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], ` \`)
		at, next = s.lineAt(next)
		parts = append(parts, strings.TrimSpace(s.textAt(at)))
	}
	if s.condition().isFalse {
		return next
	}
	name, value := strings.ToLower(strings.Trim(m[1], "!")), s.expand(strings.Join(parts, " "))
	if len(name) < len(m[1]) {
		delete(s.attributes, name)
		return next
	}
	if inner, ok := strings.CutPrefix(value, "pass:"); ok && strings.HasSuffix(inner, "]") {
		_, value, _ = strings.Cut(inner[:len(inner)-1], "[")
	} else if strings.HasSuffix(value, "]") { // a whole link is read where it can be mended; an address alone may be a prefix
		s.scanInline(span{at.end - len(parts[len(parts)-1]), at.end})
	}
	s.attributes[name] = value
	s.doc.Names = append(s.doc.Names, Name{Attribute, name, value})
	return next
}

// scanDirective takes a line for the preprocessor, which also works in code.
func (s *asciidocScanner) scanDirective(line string, at span) bool {
	if !strings.HasSuffix(line, "]") {
		return false
	}
	m := asciidocDirective().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	switch name, target, content := m[1], m[2], m[3]; name {
	case "include":
		syntax, start := Include, at.start+len("include::")
		if s.closer != "" {
			syntax = Import // code has no anchors to give
		}
		if !strings.Contains(content, "optional") {
			s.addLink(syntax, span{start, start + len(target)}, s.expand(target), "")
		}
		s.style, s.id = "", ""
	case "endif":
		s.conditions = s.conditions[:max(len(s.conditions)-1, 0)]
	case "ifeval":
		s.conditions = append(s.conditions, s.condition())
	default:
		s.conditions = append(s.conditions, s.evaluate(target, name == "ifdef"))
		if content == "" {
			break
		}
		if inner := (span{at.end - 1 - len(content), at.end - 1}); asciidocEntry().MatchString(content) {
			s.scanEntry(inner, len(s.doc.Source))
		} else if s.closer == "" {
			s.scanInline(inner)
		}
		s.conditions = s.conditions[:len(s.conditions)-1]
	}
	return true
}

// evaluate tests "a,b" for any and "a+b" for all. Antora's attributes may be set elsewhere, so there only the environment hides links.
func (s *asciidocScanner) evaluate(names string, wanted bool) asciidocCondition {
	some, all := false, true
	for name := range strings.FieldsFuncSeq(strings.ToLower(names), func(r rune) bool { return r == ',' || r == '+' }) {
		_, isSet := s.attributes[name]
		some, all = some || isSet, all && isSet
	}
	c := s.condition()
	if holds := all || some && !strings.Contains(names, "+"); holds != wanted {
		c.isFalse, c.isHidden = true, c.isHidden || !s.features.Has(ResourceIDs) || strings.HasPrefix(names, "env-")
	}
	return c
}
