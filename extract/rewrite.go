package extract

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
)

// Rewrite returns the bytes that d was parsed from with other hrefs for some
// links, by their index, and no other change. It drops from hrefs each that
// would not read back as it was given.
func (d *Document) Rewrite(original []byte, hrefs map[int]string) []byte {
	for len(hrefs) > 0 {
		changed := d.splice(original, hrefs)
		after, err := Parse(d.Format, changed, Options{Reading: Reading{Features: d.Features}})
		if err != nil || len(after.Links) != len(d.Links) || after.Encoding != d.Encoding {
			break
		}
		planned, intact := len(hrefs), true
		for i, l := range after.Links {
			if href, ok := hrefs[i]; !ok {
				intact = intact && l.Href == d.Links[i].Href
			} else if l.Href != href {
				delete(hrefs, i)
			}
		}
		if len(hrefs) == planned && intact {
			return changed
		} else if len(hrefs) == planned {
			break
		}
	}
	clear(hrefs)
	return original
}

func (d *Document) splice(original []byte, hrefs map[int]string) []byte {
	codec := d.decoding
	if codec == nil {
		codec = encoding.Nop
	}
	decoder := codec.NewDecoder()
	whole, _ := decoder.Bytes(original)
	decoder.Reset()
	// skipTo moves through the original as far as an offset in Source, which lacks the byte order mark.
	rest, decoded := original, len(d.Source)-len(whole)
	skipTo := func(offset int32) (skipped []byte) {
		nDecoded, n, _ := decoder.Transform(whole[:int(offset)-decoded], rest, true) // it stops when that is full
		skipped, rest, decoded = rest[:n], rest[n:], decoded+nDecoded
		return skipped
	}
	var out bytes.Buffer
	for _, i := range slices.SortedFunc(maps.Keys(hrefs), func(a, b int) int { return int(d.Links[a].Start - d.Links[b].Start) }) {
		l := &d.Links[i]
		text := l.Syntax.escape(hrefs[i])
		if d.Format == Notebook {
			text = notebookString(text)
		}
		text, err := codec.NewEncoder().String(text)
		if err == nil && int(l.Start) >= decoded {
			out.Write(skipTo(l.Start))
			out.WriteString(text)
			skipTo(l.End)
		}
	}
	return append(out.Bytes(), rest...)
}

var (
	escapeDestination = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, "<", `\<`, ">", `\>`, "|", `\|`)
	escapeCSS         = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, `"`, `\"`, "'", `\'`)
)

func (s Syntax) escape(href string) string {
	switch s {
	case Attribute:
		return html.EscapeString(href)
	case Destination:
		if href = escapeDestination.Replace(href); strings.Contains(href, ";") {
			return strings.ReplaceAll(href, "&", `\&`) // it might be a character reference
		}
	case CSSValue:
		return escapeCSS.Replace(href)
	}
	return href
}
