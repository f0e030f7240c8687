package fetch

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A route is a way to connect. Connections are shared within a route only, so
// a request never borrows one that it could not have dialled.
type route struct {
	reach   Zone
	proxied bool
	http1   bool           // HTTP/2 failed on this host
	doubted bool           // HTTP/2 failed in mid-page, so the next request tries HTTP/1.1
	issuer  *x509.CertPool // the verified intermediate that this host omits
}

const maxHeaderSize = 1 << 20

func (n *Network) routeTo(hostPort string) route {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.routes[hostPort]
}

func (n *Network) setRoute(hostPort string, r route) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.routes[hostPort] = r
}

func (n *Network) transport(r route) *http.Transport {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.transports[r] == nil {
		n.transports[r] = n.newTransport(r)
	}
	return n.transports[r]
}

func (n *Network) newTransport(r route) *http.Transport {
	t := &http.Transport{
		TLSClientConfig:        browserTLS(&n.config),
		TLSHandshakeTimeout:    n.config.Timeout,
		Protocols:              new(http.Protocols),
		DisableCompression:     true,
		MaxIdleConns:           n.config.IdleConnections,
		MaxIdleConnsPerHost:    n.config.IdleConnections,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: maxHeaderSize,
	}
	t.Protocols.SetHTTP1(true)
	t.Protocols.SetHTTP2(!r.http1)
	if r.issuer != nil {
		t.TLSClientConfig.RootCAs = r.issuer
	}
	reach := r.reach
	if r.proxied {
		reach = LinkLocal // the user chose the proxy, wherever it is
		t.Proxy = func(request *http.Request) (*url.URL, error) { return n.proxyFor(request.URL), nil }
		t.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
			if response.StatusCode != http.StatusOK {
				return proxyRefusal(response.StatusCode)
			}
			return nil
		}
	}
	t.DialContext = func(ctx context.Context, _, address string) (net.Conn, error) {
		return n.dialer.dial(ctx, address, reach)
	}
	return t
}

var environmentProxy = sync.OnceValue(func() func(*url.URL) (*url.URL, error) {
	return httpproxy.FromEnvironment().ProxyFunc()
})

func (n *Network) proxyFor(u *url.URL) *url.URL {
	if len(n.config.Addresses) > 0 && n.config.Addresses[net.JoinHostPort(u.Hostname(), strconv.Itoa(uriresolve.URL(u.Scheme+"://"+u.Host).Port()))].IsValid() {
		return nil
	}
	if n.config.Proxy != nil {
		return n.config.Proxy
	}
	proxy, _ := environmentProxy()(u) // it fails only under CGI
	return proxy
}

// A proxyRefusal is the status with which a proxy declined to open a tunnel.
type proxyRefusal int

func (p proxyRefusal) Error() string { return fmt.Sprintf("the proxy answers %d", int(p)) }

func (p proxyRefusal) failure() *Failure {
	switch {
	case p == http.StatusProxyAuthRequired:
		return unverified(NoRoute, report.NoNetwork, "the proxy wants a login")
	case p >= 500:
		return broken(HostDown, report.Connection, "the proxy cannot reach the server")
	}
	return unverified(HostGone, report.Blocked, p.Error())
}
