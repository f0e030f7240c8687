package extract

import (
	"bytes"
	"unicode"
)

// parseURLList reads one URL a line. A line that starts with # is a comment (RFC 2483 §5).
func parseURLList(d *Document, _ Options) error {
	start := 0
	for line := range bytes.FieldsFuncSeq(d.Source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		start += bytes.Index(d.Source[start:], line)
		url := bytes.TrimFunc(line, unicode.IsSpace)
		if len(url) > 0 && url[0] != '#' {
			at := start + bytes.Index(line, url)
			d.Links = append(d.Links, Link{Href: string(url), Start: int32(at), End: int32(at + len(url))})
		}
		start += len(line)
	}
	return nil
}
