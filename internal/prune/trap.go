package prune

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/uriresolve"
)

// A trap is a family of URLs that never ends, such as a calendar. Its pages
// say nothing new, and lead only to more of their kind. A page of real
// pagination has new words, or leads to something else.

const (
	// MaxSpin is how many URLs the pages of one family may add that have nothing new.
	MaxSpin = 500
	// suspectDepth is more links from the start than any page that people find.
	suspectDepth = 100
)

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|\D)[12]\d{3}[-/_]\d\d?(\D|$)|[?&](year|month|week|day|date)=`)
})

func isDated(u uriresolve.URL) bool {
	rest := string(u[len(u.Origin()):])
	return strings.ContainsAny(rest, "12=") && datePattern().MatchString(rest)
}

// IsSuspect reports whether a page, so many links from the start, may be part of a trap. That spares most pages the work of being watched.
func IsSuspect(u uriresolve.URL, depth int) bool {
	_, hasQuery := u.Query()
	return depth >= suspectDepth || hasQuery || depth > 2 && (repeatStart(u.Path()) >= 0 || isDated(u))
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

// KinOf returns a test for whether a URL could be the next step of a trap that has this page.
func KinOf(page uriresolve.URL) func(uriresolve.URL) bool {
	family, dated := familyOf(page), isDated(page)
	return func(u uriresolve.URL) bool {
		return u.IsHTTP() && (familyOf(u) == family || repeatStart(u.Path()) >= 0 || dated && isDated(u))
	}
}

// WordsPrint stands for the words of a page, in any order. It leaves out what differs
// each time that one page is made: tags, scripts, and words with digits or of a token's length.
func WordsPrint(source []byte) (sum uint64) {
	for len(source) > 0 {
		text, rest, _ := bytes.Cut(source, []byte("<"))
		for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' && r < 'A' }) {
			if len(word) < 20 && !bytes.ContainsAny(word, "0123456789") || word[0] >= 0x80 {
				hash := uint64(14695981039346656037) // FNV-1a, which is the same on every machine
				for _, c := range word {
					hash = (hash ^ uint64(c)) * 1099511628211
				}
				sum += hash
			}
		}
		end := ">"
		if bytes.HasPrefix(rest, []byte("script")) {
			end = "</script"
		}
		if _, source, _ = bytes.Cut(rest, []byte(end)); end != ">" {
			_, source, _ = bytes.Cut(source, []byte(">"))
		}
	}
	return sum
}

// Traps decides which links of suspect pages are followed. It holds them until
// the crawl has nothing else to do, and then decides on all at once, so that the
// order in which answers came makes no difference. L is the caller's record of a link.
type Traps[L any] struct {
	families map[string]*family
	held     []heldLink[L]
}

type family struct {
	prints map[uint64]bool // of the pages of earlier rounds
	spin   int
}

type heldLink[L any] struct {
	Suspect
	url  uriresolve.URL
	link L
}

// A Suspect is a page by its family and by what it has to say.
type Suspect struct {
	family *family
	sum    uint64
}

var seed = maphash.MakeSeed()

// Watch takes in a suspect page, with its [WordsPrint] and the links that are not of its kin.
func (t *Traps[L]) Watch(page uriresolve.URL, sum uint64, others iter.Seq[uriresolve.URL]) Suspect {
	name := familyOf(page)
	if t.families[name] == nil {
		if t.families == nil {
			t.families = map[string]*family{}
		}
		t.families[name] = &family{prints: map[uint64]bool{}}
	}
	for u := range others {
		sum += maphash.String(seed, u.Path())
		for name, value := range u.Parameters() {
			if words.IsNumber(value) && len(value) < 9 && strings.HasSuffix(name, "id") { // an item, and no token or time
				sum += maphash.String(seed, value)
			}
		}
	}
	return Suspect{t.families[name], sum}
}

// Hold keeps back a link from a suspect page to its kin.
func (t *Traps[L]) Hold(from Suspect, u uriresolve.URL, link L) {
	t.held = append(t.held, heldLink[L]{from, u, link})
}

// Held counts the links that wait.
func (t *Traps[L]) Held() int { return len(t.held) }

// Release decides on each link that is held. follow reports whether the link's target was new.
func (t *Traps[L]) Release(follow func(L) (isNew bool), leave func(L)) {
	held := t.held
	t.held = nil
	slices.SortFunc(held, func(a, b heldLink[L]) int { return cmp.Compare(a.url, b.url) })
	var spinning []heldLink[L]
	for _, h := range held {
		if h.family.prints[h.sum] {
			spinning = append(spinning, h)
		} else {
			follow(h.link)
		}
	}
	for _, h := range held {
		h.family.prints[h.sum] = true
	}
	for _, h := range spinning {
		if h.family.spin >= MaxSpin {
			h.family.spin = MaxSpin + 1
			leave(h.link)
		} else if follow(h.link) {
			h.family.spin++
		}
	}
}

// Found returns the patterns of the families that were left.
func (t *Traps[L]) Found() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.families)), func(name string) bool { return t.families[name].spin <= MaxSpin })
}
