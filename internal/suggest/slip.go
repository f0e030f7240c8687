// Package suggest guesses what a link that fails was meant to be. It gives no
// answer rather than a doubtful one, and does no I/O.
package suggest

import (
	"math/bits"
	"strings"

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
	slips   int
	nearest []string
}

const maxSlips = 2

func (s *slipSearch) consider(other word, name string) {
	// Another number is another thing, as in v1 and v2.
	if other.digits != s.digits || bits.OnesCount64(other.letters^s.letters) > 2*maxSlips {
		return
	}
	slips := typo.Distance(s.text, other.text, maxSlips)
	if slips > maxSlips {
		return
	}
	// Short words differ by a letter or two on purpose, as cat and car do.
	switch shorter, longer := differingWords(s.text, other.text); {
	case slips > 1 && shorter < 10, longer < 3, longer == 3 && shorter == 2, longer == shorter && longer < 4 && other.letters != s.letters:
	case s.nearest == nil || slips < s.slips:
		s.slips, s.nearest = slips, []string{name}
	case slips == s.slips:
		s.nearest = append(s.nearest, name)
	}
}

// differingWords measures what is left of two names without the whole words that they start and end with alike.
func differingWords(a, b string) (shorter, longer int) {
	const separators = ".-_"
	for i := strings.IndexAny(a, separators) + 1; i > 0 && strings.HasPrefix(b, a[:i]); i = strings.IndexAny(a, separators) + 1 {
		a, b = a[i:], b[i:]
	}
	for i := strings.LastIndexAny(a, separators); i >= 0 && strings.HasSuffix(b, a[i:]); i = strings.LastIndexAny(a, separators) {
		a, b = a[:i], strings.TrimSuffix(b, a[i:])
	}
	return min(len(a), len(b)), max(len(a), len(b))
}
