package uriresolve

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// Unescape decodes percent-escapes. Like a browser, and unlike net/url, it
// leaves a stray "%" as it is.
func Unescape(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if isEscape(s[i:]) {
			n, _ := strconv.ParseUint(s[i+1:i+3], 16, 8)
			c, i = byte(n), i+2
		}
		out = append(out, c)
	}
	return string(out)
}

// EscapePath turns a slash-separated file name into a URL path.
func EscapePath(name string) string {
	return escape(name, func(i int) bool { return !plainBytes[name[i]] || name[i] == '%' })
}

// EscapeUnsafe percent-encodes the characters of a link that a browser would have to repair.
func EscapeUnsafe(ref string) string {
	return escape(ref, func(i int) bool {
		c := ref[i]
		return !plainBytes[c] && c < utf8.RuneSelf && c != '?' && c != '#' && !isEscape(ref[i:])
	})
}

// escape percent-encodes the bytes of s whose index is picked.
func escape(s string, picked func(i int) bool) string {
	const digits = "0123456789ABCDEF"
	var out []byte
	copied := 0
	for i := range len(s) {
		if picked(i) {
			out = append(append(out, s[copied:i]...), '%', digits[s[i]>>4], digits[s[i]&15])
			copied = i + 1
		}
	}
	if out == nil {
		return s
	}
	return string(out) + s[copied:]
}

func isEscape(s string) bool {
	return len(s) >= 3 && s[0] == '%' && isHex(s[1]) && isHex(s[2])
}

func isHex(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// encodeQuery percent-encodes the non-ASCII characters in the query of ref in
// a page's legacy encoding (URL Standard, "percent-encode after encoding").
func encodeQuery(ref string, enc encoding.Encoding) string {
	end := len(ref)
	if i := strings.IndexByte(ref, '#'); i >= 0 {
		end = i
	}
	start := strings.IndexByte(ref[:end], '?')
	if start < 0 {
		return ref
	}
	var query strings.Builder
	for _, r := range ref[start:end] {
		if r < utf8.RuneSelf {
			query.WriteRune(r)
		} else if s, err := enc.NewEncoder().String(string(r)); err != nil {
			fmt.Fprintf(&query, "%%26%%23%d%%3B", r)
		} else {
			query.WriteString(escape(s, func(i int) bool { return !plainBytes[s[i]] }))
		}
	}
	return ref[:start] + query.String() + ref[end:]
}
