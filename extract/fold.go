package extract

import (
	"bytes"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/norm"
)

// Fold keeps the letters and digits of text, without case or accents, which is
// about how browsers compare a text fragment with a page.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}

func visibleText(markup []byte) string {
	var text strings.Builder
	z := html.NewTokenizer(bytes.NewReader(markup))
	for hidden := false; ; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			if !hidden {
				text.Write(z.Text())
			}
		default:
			name, _ := z.TagName()
			element := atom.Lookup(name)
			hidden = kind == html.StartTagToken && (element == atom.Script || element == atom.Style)
		}
	}
}
