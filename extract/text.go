package extract

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// parseURLList reads one URL a line. A line that starts with # is a comment (RFC 2483 §5).
func parseURLList(d *Document, options Options) error {
	if d.Format == URLList && isTable(replaceLoneCRs(d.Source)) {
		return parseTable(d, options)
	}
	for start := skip(d.Source, 0, space); start < len(d.Source); {
		end := seek(d.Source, start, lineEnd)
		if at := trim(d.Source, span{start, end}); d.Source[start] != '#' {
			d.Links = append(d.Links, newLink(string(d.Source[at.start:at.end]), at, Other))
		}
		start = skip(d.Source, end, space)
	}
	return nil
}

// parsePlainText finds the URLs in running text, which end as GitHub's autolinks do.
func parsePlainText(d *Document, _ Options) error {
	for from := 0; ; {
		i := bytes.Index(d.Source[from:], []byte("://"))
		if i < 0 {
			return nil
		}
		colon := from + i
		start := from + len(bytes.TrimRightFunc(d.Source[from:colon], isASCIILetter))
		from = colon + len("://")
		if !isLinkedScheme(d.Source[start:colon]) {
			continue
		}
		// A scheme alone, as in "starts with https://", is no link.
		if n := urlLength(d.Source[from:]); n > 0 {
			from += n
			d.Links = append(d.Links, newLink(string(d.Source[start:from]), span{start, from}, Bare))
		}
	}
}

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

func isLinkedScheme(scheme []byte) bool {
	return bytes.EqualFold(scheme, []byte("https")) || bytes.EqualFold(scheme, []byte("http")) || bytes.EqualFold(scheme, []byte("ftp"))
}

// urlLength leaves out the punctuation of the sentence, and a bracket that the URL did not open.
func urlLength(text []byte) int {
	open := 0
	end := bytes.IndexFunc(text, func(r rune) bool {
		switch r {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		case '<', '>', '"', '`', '|', '\\':
			return true
		}
		return open < 0 || unicode.IsSpace(r) || unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.IsPunct(r) && !unicode.Is(unicode.Pd, r)
	})
	if end < 0 {
		end = len(text)
	}
	return len(bytes.TrimRight(text[:end], ".,:;!?*_~'"))
}
