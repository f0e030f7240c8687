package crawl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A trap is a family of URLs that never ends, such as a calendar. Its pages
// "spin": they say nothing new, and lead only to more of their kind. A page of
// real pagination has new words, or leads to something else.

const (
	// maxSpin is how many new URLs the spinning pages of one family may add.
	maxSpin = 500
	// suspectDepth is more links from the start than any page that people find.
	suspectDepth = 100
)

type traps struct {
	families map[string]*family
}

type family struct {
	words map[uint64]bool // the fingerprints seen
	spin  int
}

var trapped = report.Unverified.Because(report.Limit, "left out as part of an endless series of pages")

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|\D)[12]\d{3}[-/_]\d\d?(\D|$)|[?&](year|month|week|day|date)=`)
})

func isDated(u uriresolve.URL) bool {
	rest := string(u[len(u.Origin()):])
	return strings.ContainsAny(rest, "12=") && datePattern().MatchString(rest)
}

// isSuspect spares most pages the work of being watched.
func isSuspect(t *target) bool {
	_, hasQuery := t.url.Query()
	return t.depth >= suspectDepth || hasQuery || t.depth > 2 && (repeatStart(t.url.Path()) >= 0 || isDated(t.url))
}

// repeatStart returns the offset of the first segment that a path has three
// times, numbers apart, or -1.
func repeatStart(path string) int {
	if strings.Count(path, "/") < 4 {
		return -1
	}
	offset := 0
	for segment := range strings.SplitSeq(path, "/") {
		if strings.Trim(segment, "0123456789") != "" && strings.Count(path[offset-1:], "/"+segment+"/") >= 2 &&
			strings.Count(path[offset-1:], "/"+segment) >= 3 {
			return offset
		}
		offset += len(segment) + 1
	}
	return -1
}

// familyOf blanks out what changes from one page of a trap to the next.
func familyOf(u uriresolve.URL) string {
	path := u.Path()
	if i := repeatStart(path); i >= 0 {
		path = path[:i] + "…"
	}
	var b strings.Builder
	for i := range len(path) {
		switch isDigit := path[i]-'0' < 10; {
		case !isDigit:
			b.WriteByte(path[i])
		case path[i-1]-'0' >= 10:
			b.WriteByte('N')
		}
	}
	return u.Origin() + b.String()
}

// fingerprint hashes the words of a page (FNV-1a), without its tags and digits.
func fingerprint(source []byte) uint64 {
	hash, inTag := uint64(14695981039346656037), false
	for _, c := range source {
		if c == '<' || c == '>' {
			inTag = c == '<'
		} else if !inTag && c >= 'A' {
			hash = (hash ^ uint64(c)) * 1099511628211
		}
	}
	return hash
}

// isTrapped reports whether the page's links to unseen pages are to be left.
func (c *crawler) isTrapped(t *task) bool {
	page := t.target.url
	name, dated := familyOf(page), isDated(page)
	f := c.traps.families[name]
	if f == nil {
		if c.traps.families == nil {
			c.traps.families = map[string]*family{}
		}
		f = &family{words: map[uint64]bool{}}
		c.traps.families[name] = f
	}
	if !f.words[t.Fingerprint] {
		f.words[t.Fingerprint] = true
		return false
	}
	fresh := map[uriresolve.URL]bool{}
	for _, l := range t.links {
		if u, _ := l.url.CutFragment(); c.isUnseenPage(l) {
			if familyOf(u) != name && repeatStart(u.Path()) < 0 && (!dated || !isDated(u)) {
				return false
			}
			fresh[u] = true
		}
	}
	f.spin += len(fresh)
	return f.spin > maxSpin
}

func (c *crawler) isUnseenPage(l link) bool {
	u, _ := l.url.CutFragment()
	return l.follow && c.targets[u] == nil && c.inScope(u)
}

func (c *crawler) noteTraps() {
	for _, name := range slices.Sorted(maps.Keys(c.traps.families)) {
		if c.traps.families[name].spin > maxSpin {
			c.ledger.cut(fmt.Sprintf("the pages like %s go on and on with nothing new, so the crawl left them after %d (--exclude skips them)", name, maxSpin))
		}
	}
}
