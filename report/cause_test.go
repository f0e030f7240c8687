package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	gone     = Broken.Because(NotFound, "no such page")
	noAnchor = Broken.Because(MissingFragment, "no such anchor")
)

// many returns n findings, each on one page. %d in a pattern stands for the finding's number.
func many(n int, like Finding, url, href, page string) (all []Finding) {
	for i := range n {
		fill := func(pattern string) string { return strings.ReplaceAll(pattern, "%d", strconv.Itoa(i)) }
		like.URL, like.Sources = "https://h/"+fill(url), []Source{{Page: fill(page), Line: 1, Column: 1, Href: fill(href)}}
		all = append(all, like)
	}
	return all
}

func TestCauses(t *testing.T) {
	missing, inFolder := Finding{Verdict: gone}, Finding{Verdict: gone, MissingFolder: "https://h/a/"}
	for name, c := range map[string]struct {
		findings []Finding
		want     []string
	}{
		"a page with its fragments": {many(3, missing, "a#%d", "a#%d", "p"), []string{"link https://h/a a 3/1"}},
		"a folder with those below it": {
			slices.Concat(many(2, inFolder, "a/%d", "../a/%d", "p"), many(2, inFolder, "a/b/c#%d", "a/b/c#%d", "q")),
			[]string{"folder https://h/a/ ../a/ 4/2"},
		},
		"the deepest folder that holds all": {many(3, inFolder, "a/b/%d?c/d", "%d?c/d", "p"), []string{"folder https://h/a/b/ https://h/a/b/ 3/1"}},
		"too few for a folder":              {many(2, inFolder, "a/%d", "a/%d", "p"), []string{"link https://h/a/0 a/0 1/1", "link https://h/a/1 a/1 1/1"}},
		"a folder in which other links work": {
			many(3, missing, "a/%d", "%d", "p"), []string{"link https://h/a/0 0 1/1", "link https://h/a/1 1 1/1", "link https://h/a/2 2 1/1"},
		},
		"a host":                           {many(2, Finding{Verdict: Broken.Because(DNS, "no such host"), Host: "h"}, "%d", "%d", "p"), []string{"host h h 2/1"}},
		"a template's link":                {many(20, missing, "a", "/a", "p%d"), []string{"template /a /a 20/20"}},
		"a template's link in each folder": {many(20, missing, "%d/a", "a", "%d/p"), []string{"template a a 20/20"}},
		"a template's anchor":              {many(20, Finding{Verdict: noAnchor}, "p%d#main", "#main", "p%d"), []string{"template #main #main 20/20"}},
		"a popular page is no template":    {many(20, missing, "a#%d", "a#%d", "p%d"), []string{"link https://h/a a 20/20"}},
		"a page that lost its anchors":     {many(10, Finding{Verdict: noAnchor}, "a#%d", "#%d", "a.html"), []string{"anchors https://h/a a.html 10/1"}},
		"a few anchors":                    {many(2, Finding{Verdict: noAnchor}, "a#%d", "#%d", "a"), []string{"link https://h/a#0 #0 1/1", "link https://h/a#1 #1 1/1"}},
		"new breakage stays apart": {
			slices.Concat(many(1, missing, "a#x", "a#x", "p"), many(1, Finding{Verdict: gone, Streak: Streak{New: true}}, "a#y", "a#y", "p")),
			[]string{"link https://h/a#x a#x 1/1", "link https://h/a#y a#y 1/1"},
		},
		"the worst first, then the most places": {
			slices.Concat(many(3, Finding{Verdict: Warning.Because(Moved, "")}, "c", "c", "p%d"), many(1, missing, "a", "a", "p"), many(2, missing, "b", "b", "p%d")),
			[]string{"link https://h/b b 2/2", "link https://h/a a 1/1", "link https://h/c c 3/3"},
		},
	} {
		r := &Report{Findings: c.findings}
		r.Merge()
		var got []string
		var covered []int
		for _, c := range r.Causes(func(*Finding) bool { return true }) {
			got, covered = append(got, fmt.Sprintf("%s %s %s %d/%d", c.Kind, c.Target, c.Title, c.Places, c.Pages)), append(covered, c.Findings...)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if slices.Sort(covered); len(covered) != len(r.Findings) || len(slices.Compact(covered)) != len(r.Findings) {
			t.Errorf("%s: a finding is in no cause, or in two", name)
		}
	}
}
