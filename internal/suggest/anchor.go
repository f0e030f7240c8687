package suggest

import (
	"iter"
	"slices"
	"strings"
)

// Anchor returns the anchor that a missing one stands for, or "".
func Anchor(missing string, anchors iter.Seq[string]) string {
	lower := strings.ToLower(missing)
	bare, slips := bareWord(lower), slipSearch{word: newWord(lower)}
	var recased, respelt, lengthened, shortened, completed []string
	for anchor := range anchors {
		if len(anchor) < len(lower)/2 || len(anchor) > 2*len(lower)+16 {
			continue
		}
		other := strings.ToLower(anchor)
		switch {
		case other == lower:
			recased = append(recased, anchor)
		case bare != "" && hasLetters(other, bare) && strings.Contains(other, "__") == strings.Contains(lower, "__"): // which is part of a name in code
			respelt = append(respelt, anchor)
		case addsWord(other, lower):
			lengthened = append(lengthened, anchor)
		case len(other) >= 8 && addsWord(lower, other) && !strings.ContainsAny(strings.TrimPrefix(lower, other)[:2], "0123456789") ||
			strings.HasSuffix(lower, "-"+other) && bareWord(strings.TrimLeft(lower[:len(lower)-len(other)], "0123456789")) == "":
			shortened = append(shortened, anchor)
		case len(lower) >= 6 && strings.HasPrefix(other, lower) && strings.Trim(other[len(lower):], alphabet) == "":
			completed = append(completed, anchor)
		}
		if max(len(other)-len(lower), len(lower)-len(other)) <= maxSlips {
			slips.consider(newWord(other), anchor)
		}
	}
	// The first kind of likeness that there is decides, and gives no answer if it has several.
	for _, alike := range [][]string{recased, respelt, lengthened, slips.nearest, shortened, completed} {
		if slices.Sort(alike); len(slices.Compact(alike)) == 1 {
			return alike[0]
		} else if len(alike) > 0 {
			break
		}
	}
	return ""
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

func isPunctuation(c byte) bool { return c < 0x80 && c-'a' >= 26 && c-'0' >= 10 }

// bareWord drops the punctuation, on which slug styles differ.
func bareWord(lower string) string {
	return string(slices.DeleteFunc([]byte(lower), isPunctuation))
}

// hasLetters is bareWord(lower) == bare, without the copy.
func hasLetters(lower, bare string) bool {
	for i := range len(lower) {
		if isPunctuation(lower[i]) {
			continue
		}
		if bare == "" || bare[0] != lower[i] {
			return false
		}
		bare = bare[1:]
	}
	return bare == ""
}

// addsWord reports whether long is short with one more word at either end.
func addsWord(long, short string) bool {
	if len(short) < 3 || len(long) < len(short)+2 {
		return false
	}
	if rest, ok := strings.CutPrefix(long, short+"-"); ok {
		return !strings.ContainsAny(rest, "-.")
	}
	rest, ok := strings.CutSuffix(long, "-"+short)
	return ok && !strings.ContainsAny(rest, "-.")
}
