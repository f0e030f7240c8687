package robots

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linkvet/linkvet/extract"
)

func TestAllows(t *testing.T) {
	const all = "User-agent: *\n"
	for _, c := range []struct{ name, text, allowed, forbidden string }{
		{"empty", "", "/a", ""},
		{"empty rule", all + "Disallow:", "/a", ""},
		{"prefix", all + "Disallow: /a # note", "/ /A /robots.txt", "/a /ab /a/b"},
		{"longest wins", all + "Allow: /a\nDisallow: /a/b\nAllow: /a/b/c", "/a /a/b/c", "/a/b"},
		{"allow wins a tie", all + "Disallow: /a\nAllow: /a", "/a", ""},
		{"wildcards", all + "Disallow: /*.pdf$\nDisallow: /*?*id=", "/a.pdf?x /id=", "/a.pdf /a.pdf.pdf /a?b&id=1"},
		{"escapes", all + "Disallow: /%7ea\nDisallow: /é\nDisallow: /x%2fy\nDisallow: /s%2A", "/x/y /sx", "/~a /%C3%A9 /x%2Fy /s*"},
		{"own group replaces the general", all + "Disallow: /\nUser-agent: LinkVet/1\nDisallow: /a", "/b", "/a"},
		{"groups combine", "User-agent: linkvet\nDisallow: /a\nUser-agent: x\nDisallow: /b\nUser-agent: y\n\nUser-agent: linkvet\nDisallow: /c", "/b", "/a /c"},
		{"another crawler's name", "User-agent: link\nDisallow: /", "/a", ""},
		{"rule before any group", "Disallow: /a\n" + all, "/a", ""},
		{"as Windows saves it", "\ufeffUSER-AGENT : *\r\n\r\n  disallow:/a\r\n", "/b", "/a"},
	} {
		rules := Parse([]byte(c.text), "linkvet")
		for _, path := range strings.Fields(c.allowed + " " + c.forbidden) {
			if want := slices.Contains(strings.Fields(c.allowed), path); rules.Allows(path) != want {
				t.Errorf("%s: Allows(%q) is not %v", c.name, path, want)
			}
		}
	}
}

func TestOtherLines(t *testing.T) {
	rules := Parse([]byte("Sitemap: https://h/s.xml\nUser-agent: x\nCrawl-delay: 9\nUser-agent: *\nCrawl-delay: 0.5"), "linkvet")
	if rules.CrawlDelay != time.Second/2 || !slices.Equal(rules.SitemapsOf("https://h/"), []Sitemap{{"https://h/s.xml", extract.Sitemap, "https://h/s.xml", 1, 10}}) {
		t.Errorf("got %+v", rules)
	}
}

func FuzzMatches(f *testing.F) {
	f.Add("/a*b$", "/a/b/b")
	f.Add("*a**", "/ba")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		Parse([]byte("User-agent: *\nAllow:"+pattern), "linkvet").Allows(path)
		pattern, path = normalize(pattern, ""), normalize(path, "")
		body, anchored := strings.CutSuffix(pattern, "$")
		expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*")
		if anchored {
			expression += "$"
		}
		if want := regexp.MustCompile(expression).MatchString(path); matches(pattern, path) != want {
			t.Errorf("matches(%q, %q) is not %v", pattern, path, want)
		}
	})
}
