// Package session is who linkvet is to a site: its credentials, its cookies and
// its login, and the links that it must leave alone because they may act.
package session

import (
	"encoding/base64"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/uriresolve"
)

// Config is what the user has given.
type Config struct {
	// Cookies are read and never written.
	Cookies http.CookieJar
	// Login has a URL if there is a form to fill in.
	Login Login
	Hosts Hosts
}

// A Session lasts for one run. It is not safe for concurrent use.
type Session struct {
	Config
	headers map[string]http.Header // by the origin that they go to
	jar     Jar
	logins  int
}

// New returns a session that has not logged in.
func New(config Config) *Session { return &Session{Config: config, headers: map[string]http.Header{}} }

// Trust sends header to an origin, and to no other.
func (s *Session) Trust(origin string, header http.Header) {
	if s.headers[origin] == nil {
		s.headers[origin] = header
	}
}

// Trusted returns the header of an origin, and whether it was given to [Session.Trust].
func (s *Session) Trusted(origin string) (header http.Header, ok bool) {
	header, ok = s.headers[origin]
	return header, ok
}

// Keep takes in the Set-Cookie headers of an answer.
func (s *Session) Keep(from uriresolve.URL, lines []string) { s.jar.Keep(from, lines) }

// Header returns what to send with one request. The chain has the cookies of the redirects so far.
func (s *Session) Header(u uriresolve.URL, chain *Jar) http.Header {
	header := Merge(s.Hosts.For(u).Header, s.headers[u.Origin()])
	if s.Cookies != nil {
		header = withCookies(header, s.Cookies.Cookies(cookieURL(u)))
	}
	return chain.AddTo(s.jar.AddTo(header, u), u)
}

// plainHeaders say nothing of who is asking.
const plainHeaders words.List = "accept accept-charset accept-encoding accept-language cache-control dnt from host pragma referer user-agent"

// IsLoggedIn reports whether requests for u carry anything of the user's that may be a login.
func (s *Session) IsLoggedIn(u uriresolve.URL) bool {
	trusted, isTrusted := s.headers[u.Origin()]
	for _, header := range []http.Header{s.Hosts.For(u).Header, trusted} {
		for name := range header {
			if !plainHeaders.Has(strings.ToLower(name)) {
				return true
			}
		}
	}
	return s.Cookies != nil && len(s.Cookies.Cookies(cookieURL(u))) > 0 || s.Login.URL != "" && (isTrusted || len(s.jar.cookiesFor(u)) > 0)
}

// Merge returns a header with the fields of both, and those of over where they differ. It may be one of the two.
func Merge(under, over http.Header) http.Header {
	if len(under) == 0 {
		return over
	}
	header := under.Clone()
	maps.Copy(header, over)
	return header
}

// BasicAuth returns a copy of header with an Authorization for "user:password".
func BasicAuth(header http.Header, login string) http.Header {
	return Merge(header, http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(login))}})
}

// Allowed match the links that are requested although they look like actions.
type Allowed []*regexp.Regexp

// Match reports whether one does.
func (a Allowed) Match(u uriresolve.URL) bool {
	return slices.ContainsFunc(a, func(pattern *regexp.Regexp) bool { return pattern.MatchString(string(u)) })
}
