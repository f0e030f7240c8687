// Package robots reads robots.txt by RFC 9309, with the Crawl-delay and
// Sitemap lines that sites commonly add.
package robots

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/uriresolve"
)

// maxSize is the parsing limit that RFC 9309 §2.5 asks for.
const maxSize = 500 << 10

// Rules are what one robots.txt says to one crawler. The zero Rules allow all.
type Rules struct {
	CrawlDelay time.Duration
	sitemaps   []Sitemap
	rules      []rule
}

// A Sitemap is a link to one.
type Sitemap struct {
	URL uriresolve.URL
	// As is the format to take it for.
	As extract.Format
	// Href is the link as written at Line and Column, and empty for one that is only guessed at.
	Href         string
	Line, Column int
}

// SitemapsOf returns those that are named on the origin of a page, or else the usual one. The rules may be nil.
func (r *Rules) SitemapsOf(page uriresolve.URL) (all []Sitemap) {
	for _, s := range cmp.Or(r, new(Rules)).sitemaps {
		if u, flaw := uriresolve.NewBase(page, nil).Resolve(s.Href); !flaw.Fatal() && u.Origin() == page.Origin() {
			s.URL, _ = u.CutFragment()
			s.As = extract.Sitemap
			all = append(all, s)
		}
	}
	if all == nil {
		return []Sitemap{{URL: uriresolve.URL(page.Origin() + "/sitemap.xml"), As: extract.Sitemap}}
	}
	return all
}

type rule struct {
	pattern string
	allow   bool
}

// Parse returns the rules of the groups that name agent, else of those for "*".
func Parse(text []byte, agent string) *Rules {
	source := extract.Lines(text[:min(len(text), maxSize)])
	var named, everyone Rules
	var sitemaps []Sitemap
	var groups []*Rules // that the current lines belong to
	hasNamed, inRules := false, false
	for i, line := range strings.Split(source, "\n") {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if inRules {
				groups, inRules = nil, false
			}
			if token, _, _ := strings.Cut(value, "/"); strings.EqualFold(token, agent) {
				groups, hasNamed = include(groups, &named), true
			} else if value == "*" {
				groups = include(groups, &everyone)
			}
		case "allow", "disallow", "crawl-delay":
			inRules = true
			for _, g := range groups {
				g.add(key, value)
			}
		case "sitemap":
			sitemaps = append(sitemaps, Sitemap{Href: value, Line: i + 1, Column: strings.LastIndex(line, value) + 1})
		}
	}
	rules := &everyone
	if hasNamed {
		rules = &named
	}
	rules.sitemaps = sitemaps
	return rules
}

func include(groups []*Rules, g *Rules) []*Rules {
	if slices.Contains(groups, g) {
		return groups
	}
	return append(groups, g)
}

func (r *Rules) add(key, value string) {
	if key == "crawl-delay" {
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
			r.CrawlDelay = time.Duration(min(seconds, 86400) * float64(time.Second))
		}
	} else if value != "" {
		pattern, anchored := strings.CutSuffix(value, "$")
		if pattern = normalize(pattern, "$"); anchored {
			pattern += "$"
		}
		r.rules = append(r.rules, rule{pattern, key == "allow"})
	}
}

// Allows reports whether a path with its query may be requested. The longest
// rule that matches decides, and of two as long, Allow (§2.2.2).
func (r *Rules) Allows(path string) bool {
	if len(r.rules) == 0 || path == "/robots.txt" {
		return true
	}
	path = normalize(path, "*$")
	allowed, longest := true, 0
	for _, rule := range r.rules {
		if n := len(rule.pattern); (n > longest || n == longest && rule.allow) && matches(rule.pattern, path) {
			allowed, longest = rule.allow, n
		}
	}
	return allowed
}

func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	first, pattern, wild := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, first)
	if !ok || !wild {
		return ok && (!anchored || path == "")
	}
	for {
		var part string
		if part, pattern, wild = strings.Cut(pattern, "*"); !wild && anchored {
			return strings.HasSuffix(path, part)
		}
		if _, path, ok = strings.Cut(path, part); !ok || !wild {
			return ok
		}
	}
}

// normalize gives each character one spelling: unreserved ones bare, and
// non-ASCII ones and those in literal escaped (§2.2.2, §2.2.3).
func normalize(s, literal string) string {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		c, escape := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
				escape = c|0x20-'a' >= 26 && c-'0' >= 10 && strings.IndexByte("-._~", c) < 0
			}
		}
		if escape || c <= ' ' || c >= 0x7f || strings.IndexByte(literal, c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
