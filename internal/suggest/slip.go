// Package suggest guesses what a link that fails was meant to be. It gives no
// answer rather than a doubtful one, and does no I/O.
package suggest

import (
	"math/bits"

	"github.com/linkvet/linkvet/internal/typo"
)

// A word is a name in lower case, with a sketch that rules out most others at once.
type word struct {
	text    string
	letters uint64 // a bit for each byte that it has
	digits  uint64 // a hash of its digits, in order
}

func newWord(lower string) word {
	w := word{text: lower}
	for i := range len(lower) {
		c := lower[i]
		if w.letters |= 1 << (c % 64); c-'0' < 10 {
			w.digits = w.digits*31 + uint64(c)
		}
	}
	return w
}

// A slipSearch keeps the names that a word is the fewest slips of typing from.
type slipSearch struct {
	word
	extension int // how many bytes at the end say nothing of what it is
	slips     int
	nearest   []string
}

const maxSlips = 2

func (s *slipSearch) consider(other word, name string) {
	// Another number is another thing, as in v1 and v2.
	if other.digits != s.digits || bits.OnesCount64(other.letters^s.letters) > 2*maxSlips {
		return
	}
	limit, shorter, longer := 1, min(len(s.text), len(other.text))-s.extension, max(len(s.text), len(other.text))-s.extension
	switch {
	case shorter >= 10:
		limit = maxSlips
	case longer < 3, longer == 3 && shorter == 2, longer == shorter && longer < 5 && other.letters != s.letters:
		return // short names differ by one letter on purpose, as cat and car do
	}
	switch slips := typo.Distance(s.text, other.text, limit); {
	case slips > limit:
	case s.nearest == nil || slips < s.slips:
		s.slips, s.nearest = slips, []string{name}
	case slips == s.slips:
		s.nearest = append(s.nearest, name)
	}
}
