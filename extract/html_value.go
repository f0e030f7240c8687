package extract

import (
	"bytes"
	"strconv"

	"golang.org/x/net/html"
)

func spaceSeparated(value []byte) (parts []span) {
	for i := skip(value, 0, space); i < len(value); {
		end := seek(value, i, space)
		parts = append(parts, span{i, end})
		i = skip(value, end, space)
	}
	return parts
}

// srcsetURLs follows the HTML Standard's "parse a srcset attribute", where a
// comma ends a URL only before a space.
func srcsetURLs(value []byte) (urls []span) {
	for i := skip(value, 0, space|comma); i < len(value); i = skip(value, i, space|comma) {
		end := seek(value, i, space)
		url := span{i, i + len(bytes.TrimRight(value[i:end], ","))}
		urls = append(urls, url)
		if i = end; url.end == end {
			i = seek(value, end, comma) // past the descriptors
		}
	}
	return urls
}

// maxRedirectDelay is the longest refresh, in seconds, that is a redirect. A
// longer one is a page that times out, and its address is a link like another.
const maxRedirectDelay = 10

// refreshURL follows the HTML Standard's "shared declarative refresh steps".
func refreshURL(value []byte) (url span, kind Kind, ok bool) {
	start := skip(value, 0, space)
	i := skip(value, start, numeral)
	if i == start || seek(value, i, space|semicolon|comma) > i {
		return span{}, Get, false
	}
	if delay, _ := strconv.ParseFloat(string(value[start:i]), 64); delay <= maxRedirectDelay {
		kind = Refresh
	}
	i = skip(value, i, space|semicolon|comma)
	if len(value) > i+3 && bytes.EqualFold(value[i:i+3], []byte("url")) {
		if j := skip(value, i+3, space); j < len(value) && value[j] == '=' {
			i = skip(value, j+1, space)
		}
	}
	url = span{i, len(value)}
	if i < len(value) && (value[i] == '"' || value[i] == '\'') {
		quoted, _, _ := bytes.Cut(value[i+1:], value[i:i+1])
		url = span{i + 1, i + 1 + len(quoted)}
	}
	url = trim(value, url)
	return url, kind, url.start < url.end
}

// RefreshTarget returns the link that a Refresh header sends the reader to at once, or "".
func RefreshTarget(header string) string {
	if url, kind, ok := refreshURL([]byte(header)); ok && kind == Refresh {
		return header[url.start:url.end]
	}
	return ""
}

// A valueMap finds the parts of a decoded attribute value in the source, for
// the tokenizer gives no offsets. Parts are asked for in order.
type valueMap struct {
	raw     []byte // the source up to the end of the value
	value   []byte
	at      int // an offset in raw,
	decoded int // and the same place in value
}

// locate finds the source of an attribute in a tag that a parser has read.
func locate(raw []byte, a attribute) valueMap {
	for i := seek(raw, 0, space|slash|tagEnd); i < len(raw)-1; {
		nameStart := skip(raw, i, space|slash)
		nameEnd := seek(raw, min(nameStart+1, len(raw)), space|slash|equals|tagEnd)
		value := span{nameEnd, nameEnd}
		if i = skip(raw, nameEnd, space); i < len(raw) && raw[i] == '=' {
			value.start = skip(raw, i+1, space)
			if quote := raw[value.start]; quote == '"' || quote == '\'' {
				value.start++
				value.end = value.start + bytes.IndexByte(raw[value.start:], quote)
				i = value.end + 1
			} else {
				value.end = seek(raw, value.start, space|tagEnd)
				i = value.end
			}
		}
		if bytes.EqualFold(raw[nameStart:nameEnd], a.name) {
			return valueMap{raw: raw[:value.end], value: a.value, at: value.start}
		}
	}
	return valueMap{raw: raw, value: a.value}
}

func (m *valueMap) inSource(part span) span {
	return span{m.advance(part.start), m.advance(part.end)}
}

// advance walks the source and the value side by side to an offset in the value.
func (m *valueMap) advance(offset int) int {
	if len(m.raw)-m.at == len(m.value)-m.decoded {
		return m.at + offset - m.decoded // nothing more is escaped
	}
	for m.decoded < offset && m.at < len(m.raw) {
		inRaw, inValue := escapeLengths(m.raw[m.at:], m.value[m.decoded:])
		m.at, m.decoded = m.at+inRaw, m.decoded+inValue
	}
	return m.at
}

// escapeLengths returns how many bytes the next character takes in each form.
func escapeLengths(raw, value []byte) (inRaw, inValue int) {
	switch {
	case bytes.HasPrefix(raw, []byte("\r\n")):
		return 2, 1
	case raw[0] == 0:
		return 1, len("\ufffd")
	case raw[0] == '&':
		end := 1
		for end < len(raw) && (raw[end]|0x20-'a' < 26 || raw[end]-'0' < 10 || raw[end] == '#') {
			end++
		}
		if end < len(raw) && raw[end] == ';' {
			end++
		}
		if text := html.UnescapeString(string(raw[:end])); bytes.HasPrefix(value, []byte(text)) {
			return end, len(text)
		}
	}
	return 1, 1
}
