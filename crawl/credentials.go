package crawl

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// trust sends header to an origin, and to no other.
func (s *scope) trust(origin string, header http.Header) {
	if s.headers == nil {
		s.headers = map[string]http.Header{}
	}
	if s.headers[origin] == nil {
		s.headers[origin] = header
	}
}

var noHostOptions HostOptions

// optionsFor returns the settings of a URL's host.
func (o *Options) optionsFor(u uriresolve.URL) *HostOptions {
	if options, ok := o.Hosts[u.Origin()]; ok {
		return &options
	}
	options, ok := o.Hosts[u.HostPort()]
	if !ok {
		return &noHostOptions
	}
	if u.Scheme() != "https" && u.HostPort() == u.Host() {
		options.Header = nil // any page could link to http: and so bare the secret
	}
	return &options
}

// headerWith returns the host's header under another.
func (h *HostOptions) headerWith(other http.Header) http.Header {
	if len(h.Header) == 0 {
		return other
	}
	header := h.Header.Clone()
	maps.Copy(header, other)
	return header
}

// headerFor returns the headers and cookies for one hop.
func (c *crawler) headerFor(t *target) http.Header {
	header := t.host.options.headerWith(c.scope.headers[t.host.origin])
	var cookies []*http.Cookie
	if t.chain != nil && t.chain.cookies != nil {
		cookies = t.chain.cookies.Cookies(cookieURL(t.url))
	}
	if c.Cookies != nil {
		fresh := cookies
		for _, stored := range c.Cookies.Cookies(cookieURL(t.url)) {
			if !slices.ContainsFunc(fresh, func(c *http.Cookie) bool { return c.Name == stored.Name }) {
				cookies = append(cookies, stored)
			}
		}
	}
	if len(cookies) == 0 {
		return header
	}
	if header = header.Clone(); header == nil {
		header = http.Header{}
	}
	pairs := header["Cookie"]
	for _, cookie := range cookies {
		value := cookie.Value
		if cookie.Quoted {
			value = `"` + value + `"`
		}
		pairs = append(pairs, cookie.Name+"="+value)
	}
	header.Set("Cookie", strings.Join(pairs, "; "))
	return header
}
