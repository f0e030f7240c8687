package session

import (
	"net/http"

	"github.com/linkvet/linkvet/uriresolve"
)

// A Host has what the user has set for one host.
type Host struct {
	Header      http.Header
	Accept      []int
	RateLimit   float64
	Concurrency int
}

// Hosts are by origin, or else by name with any port that is written.
type Hosts map[string]Host

// For returns the settings of a URL's host.
func (hosts Hosts) For(u uriresolve.URL) Host {
	if len(hosts) == 0 {
		return Host{}
	}
	host, ok := hosts[u.Origin()]
	if ok {
		return host
	}
	if host = hosts[u.HostPort()]; u.Scheme() != "https" && u.HostPort() == u.Host() {
		host.Header = nil // any page could link to http: and so bare the secret
	}
	return host
}
