package session

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/publicsuffix"

	"github.com/linkvet/linkvet/uriresolve"
)

// A Jar keeps cookies as a browser does. The zero Jar is empty, and so is a nil one.
type Jar struct{ cookies *cookiejar.Jar }

// Keep takes in the Set-Cookie headers of an answer.
func (j *Jar) Keep(from uriresolve.URL, lines []string) {
	for _, line := range lines {
		// net/http drops a cookie with JSON, UTF-8 or brackets in it, which browsers keep
		// (RFC 6265 §5.2). So it is shown only the attributes.
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, hasName := strings.Cut(pair, "=")
		cookie, err := http.ParseSetCookie("name=value;" + attributes)
		if err != nil || !hasName || !httpguts.ValidHeaderFieldValue(pair) {
			continue
		}
		if j.cookies == nil {
			j.cookies, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
		}
		cookie.Name, cookie.Value = strings.TrimSpace(name), strings.TrimSpace(value)
		j.cookies.SetCookies(cookieURL(from), []*http.Cookie{cookie})
	}
}

// AddTo returns a header that has the cookies for u too, in place of any of the same name.
func (j *Jar) AddTo(header http.Header, u uriresolve.URL) http.Header {
	return withCookies(header, j.cookiesFor(u))
}

func (j *Jar) cookiesFor(u uriresolve.URL) []*http.Cookie {
	if j == nil || j.cookies == nil {
		return nil
	}
	return j.cookies.Cookies(cookieURL(u))
}

func withCookies(header http.Header, cookies []*http.Cookie) http.Header {
	if len(cookies) == 0 {
		return header
	}
	var pairs []string
	for pair := range strings.SplitSeq(strings.Join(header["Cookie"], ";"), ";") {
		pair = strings.TrimSpace(pair)
		name, _, _ := strings.Cut(pair, "=")
		if pair != "" && !slices.ContainsFunc(cookies, func(c *http.Cookie) bool { return c.Name == name }) {
			pairs = append(pairs, pair)
		}
	}
	for _, cookie := range cookies {
		value := cookie.Value
		if cookie.Quoted {
			value = `"` + value + `"`
		}
		pairs = append(pairs, cookie.Name+"="+value)
	}
	return Merge(header, http.Header{"Cookie": {strings.Join(pairs, "; ")}})
}

func cookieURL(u uriresolve.URL) *url.URL {
	return &url.URL{Scheme: u.Scheme(), Host: u.HostPort(), Path: u.Path()}
}
