// Package words splits titles, names and addresses into words, and holds lists of them.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Of returns the runs of letters and digits in s, in lower case.
func Of(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// OfName also splits where a capital follows a small letter, as in "deleteItem".
func OfName(s string) []string {
	var b strings.Builder
	previous := ' '
	for _, r := range s {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		previous = r
	}
	return Of(b.String())
}

// IsNumber reports whether s is digits alone.
func IsNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// A List is words in lower case, with white space between them. It is a
// constant that costs nothing at start-up.
type List string

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	for rest := string(l); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			return false
		}
		at, end := len(l)-len(rest)+i, len(l)-len(rest)+i+len(word)
		if (at == 0 || l[at-1] <= ' ') && (end == len(l) || l[end] <= ' ') {
			return true
		}
		rest = rest[i+1:]
	}
	return false
}

// HasAny reports whether one of the words is in the list.
func (l List) HasAny(words []string) bool { return slices.ContainsFunc(words, l.Has) }
