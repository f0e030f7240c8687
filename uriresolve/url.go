// Package uriresolve parses and resolves links as a browser does (the WHATWG
// URL Standard), and judges their form by RFC 3986, RFC 3987 and the grammar
// of their scheme. It does no I/O.
package uriresolve

import (
	"iter"
	"strconv"
	"strings"
)

// URL is an absolute URL in the normal form that a browser gives it, so two
// links lead to the same place when their URLs are equal. It may hold a
// password: show it through [URL.Redacted].
type URL string

// Scheme returns the scheme in lower case, without its colon.
func (u URL) Scheme() string {
	scheme, _, _ := strings.Cut(string(u), ":")
	return scheme
}

// split returns the authority, if there is one, and all that follows it.
func (u URL) split() (authority, rest string) {
	scheme, rest, _ := strings.Cut(string(u), ":")
	rest, slashes := strings.CutPrefix(rest, "//")
	// "telnet:host:port" is an old form that names a host without slashes.
	if !slashes && scheme != "telnet" {
		return "", rest
	}
	for i := range len(rest) {
		if c := rest[i]; c == '/' || c == '?' || c == '#' {
			return rest[:i], rest[i:]
		}
	}
	return rest, ""
}

// Userinfo returns the user and the password, still percent-encoded.
func (u URL) Userinfo() (user, password string) {
	authority, _ := u.split()
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		user, password, _ = strings.Cut(authority[:at], ":")
	}
	return user, password
}

// HostPort returns the host, and the port if it is written.
func (u URL) HostPort() string {
	authority, _ := u.split()
	return authority[strings.LastIndexByte(authority, '@')+1:]
}

func (u URL) hostAndPort() (host, port string) {
	host = u.HostPort()
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		return host[:i], host[i+1:]
	}
	return host, ""
}

// Host returns the host without the port. An IPv6 address keeps its brackets.
func (u URL) Host() string {
	host, _ := u.hostAndPort()
	return host
}

// Port returns the port as written, else the scheme's default, else 0.
func (u URL) Port() int {
	_, written := u.hostAndPort()
	if port, err := strconv.Atoi(written); err == nil {
		return port
	}
	return schemes[u.Scheme()].port
}

// Origin returns the scheme, host and port, as in "https://example.com:8443".
func (u URL) Origin() string {
	authority, rest := u.split()
	if strings.Contains(authority, "@") {
		return u.Scheme() + "://" + u.HostPort()
	}
	return string(u[:len(u)-len(rest)])
}

// Path returns the path, still percent-encoded.
func (u URL) Path() string {
	u, _ = u.CutFragment()
	_, rest := u.split()
	path, _, _ := strings.Cut(rest, "?")
	return path
}

// Query returns the query without its "?", and whether there is one.
func (u URL) Query() (query string, ok bool) {
	u, _ = u.CutFragment()
	_, query, ok = strings.Cut(string(u), "?")
	return query, ok
}

// CutFragment splits u before its "#". The fragment keeps that mark, so that
// an empty fragment differs from none.
func (u URL) CutFragment() (rest URL, fragment string) {
	if i := strings.IndexByte(string(u), '#'); i >= 0 {
		return u[:i], string(u[i:])
	}
	return u, ""
}

// Directory returns u up to the last slash of its path.
func (u URL) Directory() URL {
	_, rest := u.split()
	return u[:len(u)-len(rest)+strings.LastIndexByte(u.Path(), '/')+1]
}

// WithoutUserinfo returns u with no user or password.
func (u URL) WithoutUserinfo() URL {
	_, rest := u.split()
	return URL(u.Origin() + rest)
}

// IsHTTP reports whether the scheme is http or https.
func (u URL) IsHTTP() bool {
	return strings.HasPrefix(string(u), "https:") || strings.HasPrefix(string(u), "http:")
}

// Fetched reports whether the scheme is one that linkvet requests.
func (u URL) Fetched() bool {
	return u.IsHTTP() || strings.HasPrefix(string(u), "file:") || strings.HasPrefix(string(u), "ftp:")
}

// Parameters yields the names and values in the query, decoded. Old applications part them with ";".
func (u URL) Parameters() iter.Seq2[string, string] {
	query, _ := u.Query()
	return func(yield func(string, string) bool) {
		for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ';' }) {
			name, value, _ := strings.Cut(strings.ReplaceAll(pair, "+", " "), "=")
			if !yield(Unescape(name), Unescape(value)) {
				return
			}
		}
	}
}

// IsBelow reports whether u is dir, with or without the slash that ends it, or something in it.
func (u URL) IsBelow(dir URL) bool {
	rest, ok := strings.CutPrefix(string(u), string(dir[:len(dir)-1]))
	return ok && (rest == "" || rest[0] == '/' || rest[0] == '?' || rest[0] == '#')
}

// Rebased returns what u, which is below one directory, would be below another.
func (u URL) Rebased(from, to URL) URL { return to[:len(to)-1] + u[len(from)-1:] }

// SharedDirectory returns the deepest directory at or above the directory u that holds other too, or else its root.
func (u URL) SharedDirectory(other URL) URL {
	for !other.IsBelow(u) && u.Path() != "/" {
		u = u[:len(u)-1].Directory()
	}
	return u
}

// IsRelative reports whether a link as written stays on its page's host.
func IsRelative(href string) bool { return SchemeOf(href) == "" && !strings.HasPrefix(href, "//") }
