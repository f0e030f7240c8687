package dialect

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
	"github.com/linkvet/linkvet/internal/words"
)

// vitePressSlugs also knows an id between the delimiters that a project has chosen for attributes.
func vitePressSlugs(attributes config.Value) func() func(extract.Heading) string {
	left, right := attributes.Get("leftDelimiter").Or("{"), attributes.Get("rightDelimiter").Or("}")
	return func() func(extract.Heading) string {
		slug := numbered(vitePressSlug)()
		return func(h extract.Heading) string {
			if _, id, ok := strings.Cut(h.Text, left+"#"); ok && strings.HasSuffix(id, right) {
				h.ID = strings.TrimSpace(strings.TrimSuffix(id, right))
			}
			return slug(h)
		}
	}
}

func vitePressSlug(heading string) string {
	kept := strings.Map(func(r rune) rune {
		if r < ' ' || 0x300 <= r && r <= 0x36f {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(heading))
	slug := strings.Join(strings.FieldsFunc(kept, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("~`!@#$%^&*()-_+=[]{}|\\;:\"'“”‘’<>,.?/", r)
	}), "-")
	if slug != "" && words.IsNumber(slug[:1]) {
		return "_" + slug
	}
	return slug
}

// vitePressMayGenerate reports whether the theme, a component or the project's own way to make slugs may give a page an anchor.
func vitePressMayGenerate(s *Source, anchor string, hasOwnSlugs bool) bool {
	const theme words.List = "app check-dark-mode check-mac-os doc-outline-aria-label sidebar-aria-label doc-footer-aria-label main-nav-aria-label local-search"
	switch {
	case s.Document == nil:
		return false
	case theme.Has(anchor), strings.HasPrefix(anchor, "VP"),
		len(s.Footnotes) > 0 && (strings.HasPrefix(anchor, "fn") || strings.HasPrefix(anchor, "footnote")),
		len(s.Headings) == 0 && (s.Meta.Get("layout").Exists() || bytes.Contains(s.Source, []byte("<script"))):
		return true
	}
	// Any such way keeps the letters and digits of ASCII.
	letters := func(text string) string { return strings.Join(words.Of(text), "") }
	return hasOwnSlugs && slices.ContainsFunc(s.Headings, func(h extract.Heading) bool {
		kept := letters(h.Text)
		return kept == letters(anchor) || strings.ContainsFunc(kept, func(r rune) bool { return r > unicode.MaxASCII })
	})
}
