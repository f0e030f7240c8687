package extract

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// A SlugStyle is a way to make the anchor of a Markdown heading. The zero style is GitHub's.
type SlugStyle string

// The styles.
const (
	GitHub SlugStyle = "github"
	GitLab SlugStyle = "gitlab"
	MkDocs SlugStyle = "mkdocs"
)

// IsKnown reports whether s is one of the styles.
func (s SlugStyle) IsKnown() bool { return s == "" || s == GitHub || s == GitLab || s == MkDocs }

// idAttribute matches "{#id}" and "{: #id .class }".
var idAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{:?\s*#([^\s{}]+)[^{}]*\}`) })

// A slugger names the headings of one document, and numbers those that repeat.
type slugger struct {
	style SlugStyle
	seen  map[string]int
}

func (s *slugger) add(anchors *anchorList, heading string) {
	if strings.HasSuffix(heading, "}") {
		if m := idAttribute().FindStringSubmatch(heading); m != nil {
			if anchors.add(m[1]); s.style == MkDocs {
				return // GitHub and GitLab show the braces as text, and make a slug of it all
			}
		}
	}
	if s.style == MkDocs {
		anchors.add(s.unique(MkDocsSlug(heading, "-", false), "_"))
		return
	}
	slug := GitHubSlug(heading)
	anchors.add(s.unique(slug, "-"))
	if strings.Contains(heading, nonJoiner) || strings.Contains(heading, joiner) {
		anchors.add(s.unique(slugKeeping(heading, nonJoiner+joiner), "-"))
	}
	if s.style == GitLab && strings.Contains(slug, "--") {
		anchors.add(s.unique(squeezeHyphens(slug), "-")) // as older versions of GitLab have it
	}
}

func (s *slugger) unique(slug, separator string) string {
	if s.seen == nil {
		s.seen = map[string]int{}
	}
	name := slug
	for s.seen[name] > 0 {
		name = slug + separator + strconv.Itoa(s.seen[slug])
		s.seen[slug]++
	}
	s.seen[name]++
	return name
}

// GitHubSlug returns the anchor that github-slugger makes of a heading's text, before it numbers those that repeat.
func GitHubSlug(heading string) string { return slugKeeping(heading, "") }

// The joiners bind emoji and the letters of some scripts. GitHub itself keeps them in an anchor, and github-slugger does not.
const nonJoiner, joiner = "\u200c", "\u200d"

func slugKeeping(heading, kept string) string {
	if strings.Contains(heading, "İ") || strings.Contains(heading, "Σ") { // the two that have more than a plain lower case
		heading = cases.Lower(language.Und).String(heading)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '_',
			r > unicode.MaxASCII && (unicode.In(r, unicode.M, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic) || strings.ContainsRune(kept, r)):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// MkDocsSlug follows Python-Markdown's toc extension, which by default keeps ASCII alone.
func MkDocsSlug(heading, separator string, keepsUnicode bool) string {
	if !keepsUnicode {
		heading = norm.NFKD.String(heading)
	}
	kept := strings.TrimSpace(strings.Map(func(r rune) rune {
		if (keepsUnicode || r <= unicode.MaxASCII) && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsSpace(r) || r == '_' || r == '-') {
			return unicode.ToLower(r)
		}
		return -1
	}, heading))
	var slug strings.Builder
	inGap := false
	for _, r := range kept {
		isGap := unicode.IsSpace(r) || strings.ContainsRune(separator, r)
		if !isGap {
			slug.WriteRune(r)
		} else if !inGap {
			slug.WriteString(separator)
		}
		inGap = isGap
	}
	return slug.String()
}

func squeezeHyphens(s string) string {
	for strings.Contains(s, "--") {
		s = strings.ReplaceAll(s, "--", "-")
	}
	return s
}
