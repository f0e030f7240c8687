package suggest

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/linkvet/linkvet/uriresolve"
)

// InStyle writes a URL as href is written, which leads from base to from:
// relative or absolute, and with or without escapes for letters.
func InStyle(href string, base, from, to uriresolve.URL) string {
	path, rest := cutPath(string(to[len(to.Origin()):]))
	switch {
	case strings.HasPrefix(href, "//") && to.Scheme() == base.Scheme():
		path = "//" + to.HostPort() + path
	case uriresolve.SchemeOf(href) != "" || strings.HasPrefix(href, "//") || to.Origin() != from.Origin():
		path = to.Origin() + path
	case strings.HasPrefix(href, "/") && !strings.HasPrefix(path, "//"):
	case strings.HasPrefix(href, "/"), to.Origin() != base.Origin():
		path = to.Origin() + path
	default:
		path = relative(base.Directory().Path(), path)
		if first, _, _ := strings.Cut(path, "/"); first != ".." && (strings.HasPrefix(href, "./") || strings.Contains(first, ":") || first == "") {
			path = "./" + path
		}
	}
	return withLettersAs(href, path) + rest
}

func relative(dir, path string) string {
	up := ""
	for !strings.HasPrefix(path, dir) {
		dir, up = dir[:strings.LastIndexByte(dir[:len(dir)-1], '/')+1], up+"../"
	}
	return up + path[len(dir):]
}

// WithFragment returns href with another anchor's name after its "#".
func WithFragment(href, name string) string {
	before, _, _ := strings.Cut(href, "#")
	return before + "#" + withLettersAs(href, uriresolve.EscapePath(name))
}

// Tail returns the query and the fragment of href, and the fragment alone, with nothing for a browser to repair.
func Tail(href string) (tail, fragment string) {
	_, tail = cutPath(cmp.Or(Escaped(href), href))
	if i := strings.IndexByte(tail, '#'); i >= 0 {
		fragment = tail[i:]
	}
	return tail, fragment
}

// withLettersAs unescapes the non-ASCII characters of s, if href has such. Else the page's encoding may not have them.
func withLettersAs(href, s string) string {
	if !strings.ContainsFunc(href, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if c := uriresolve.Unescape(s[i:min(i+3, len(s))]); s[i] == '%' && c[0] >= utf8.RuneSelf {
			b.WriteString(c)
			i += 2
		} else {
			b.WriteByte(s[i])
		}
	}
	if plain := b.String(); utf8.ValidString(plain) && !strings.ContainsFunc(plain, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return plain
	}
	return s
}
