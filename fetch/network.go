package fetch

import (
	"cmp"
	"context"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"
)

// Config says how to reach the network. The zero Config is ready to use.
type Config struct {
	// Timeout bounds the wait for an answer, and again for its content. The default is [DefaultTimeout].
	Timeout   time.Duration
	UserAgent string
	// Proxy is used for all HTTP requests. If it is nil, the usual environment variables decide.
	Proxy *url.URL
	// RootCAs replaces the system's certificate authorities.
	RootCAs *x509.CertPool
	// Insecure accepts any certificate.
	Insecure bool
	// IdleConnections bounds the connections that are kept for reuse.
	IdleConnections int

	// Addresses has the one to connect to for a lower-case "host:port", in place of what DNS or a proxy would find.
	Addresses map[string]netip.Addr
	// Resolver and ZoneOf replace the system's resolver and [ZoneOf].
	Resolver *net.Resolver
	ZoneOf   func(netip.Addr) Zone
}

// DefaultTimeout lets a slow server answer, and two tries of a silent one end within a minute.
const DefaultTimeout = 20 * time.Second

// defaultUserAgent says who is asking, in the form that well-behaved robots use.
const defaultUserAgent = "Mozilla/5.0 (compatible; linkvet)"

// Network is the [Fetcher] for http, https and ftp URLs.
type Network struct {
	config Config
	dialer dialer
	ftp    ftpPool

	secureOnly sync.Map // whether a host has closed port 80 and listens on 443, once that is known

	mu         sync.Mutex
	transports map[route]*http.Transport
	routes     map[string]route // for the hosts that need more than the usual one
}

// NewNetwork returns a fetcher that keeps connections open until it is closed.
func NewNetwork(config Config) *Network {
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	config.UserAgent = cmp.Or(config.UserAgent, defaultUserAgent)
	config.IdleConnections = cmp.Or(config.IdleConnections, 512)
	if config.ZoneOf == nil {
		config.ZoneOf = ZoneOf
	}
	n := &Network{config: config, transports: map[route]*http.Transport{}, routes: map[string]route{}}
	n.dialer.config = &n.config
	n.dialer.closed, n.dialer.close = context.WithCancel(context.Background())
	return n
}

// Fetch makes one request.
func (n *Network) Fetch(ctx context.Context, r Request) *Response {
	var response *Response
	if r.URL.IsHTTP() {
		response = n.fetchAsBrowser(ctx, r)
	} else {
		response = n.fetchFTP(ctx, r)
	}
	if f := response.Failure; f == nil || f.Cause != Guarded {
		response.Zone = n.dialer.zoneOf(r.URL.Host())
	}
	if f := response.Failure; f != nil && f.Cause == Exhausted {
		n.closeIdle()
	}
	return response
}

// Close ends the connections that were kept, and those still being made.
func (n *Network) Close() {
	n.dialer.close()
	n.closeIdle()
}

func (n *Network) closeIdle() {
	n.ftp.close()
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, t := range n.transports {
		t.CloseIdleConnections()
	}
}
