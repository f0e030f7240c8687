package fetch

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// This file has what browsers do and net/http does not.

// blockedPorts are the Fetch Standard's bad ports.
var blockedPorts = []int{
	0, 1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110, 111, 113, 115, 117, 119,
	123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990,
	993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6697, 10080,
}

func (n *Network) fetchAsBrowser(ctx context.Context, r Request) *Response {
	if port := r.URL.Port(); slices.Contains(blockedPorts, port) {
		return failed(broken(HostGone, report.Connection, "browsers refuse to connect to port "+strconv.Itoa(port)))
	}
	secure, isPlain := strings.CutPrefix(string(r.URL), "http:")
	if isPlain = isPlain && r.URL.Port() == plainPort && r.Form == nil; !isPlain {
		return n.fetchHTTP(ctx, r)
	}
	// A browser tries https for an http link, so one to a site that has closed port 80 still works.
	upgrade := &Response{Answer: Answer{OverHTTP: true, Status: http.StatusTemporaryRedirect, Location: "https:" + secure}}
	isSecureOnly, isKnown := n.secureOnly.Load(r.URL.Host())
	if isSecureOnly == true {
		return upgrade
	}
	response := n.fetchHTTP(ctx, r)
	if f := response.Failure; isKnown || f == nil || f.Cause != HostDown && f.Cause != Silence {
		if f == nil {
			n.secureOnly.Store(r.URL.Host(), false)
		}
		return response
	}
	listens := n.listensSecurely(ctx, r.URL, r.Reach)
	if n.secureOnly.Store(r.URL.Host(), listens); listens {
		return upgrade
	}
	return response
}

// These are variables since a test may not listen on them.
var plainPort, securePort = 80, "443"

func (n *Network) listensSecurely(ctx context.Context, u uriresolve.URL, reach Zone) bool {
	if n.proxyFor(n.newRequest(ctx, Request{URL: u}).URL) != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	conn, err := n.dialer.dial(ctx, net.JoinHostPort(strings.Trim(u.Host(), "[]"), securePort), reach)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// browserTLS adds RSA key exchange and renegotiation, which old servers need and Chromium allows.
func browserTLS(config *Config) *tls.Config {
	suites := []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}
	for _, suite := range tls.CipherSuites() {
		if !strings.Contains(suite.Name, "ECDSA") || !strings.Contains(suite.Name, "CBC") { // Chromium offers no suite with both
			suites = append(suites, suite.ID)
		}
	}
	return &tls.Config{RootCAs: config.RootCAs, InsecureSkipVerify: config.Insecure, CipherSuites: suites, Renegotiation: tls.RenegotiateFreelyAsClient}
}

// ambiguous returns the failure for an answer that net/http accepts and Chromium takes for a split response, or nil.
func ambiguous(header http.Header) *Failure {
	for _, name := range []string{"Location", "Content-Disposition"} {
		if values := header[name]; slices.ContainsFunc(values, func(v string) bool { return v != values[0] }) {
			return broken(Final, report.HTTPError, "the answer has "+name+" headers that differ, which browsers refuse")
		}
	}
	return nil
}

// strictErrors are in the errors of net/http for answers that Chromium shows. It exports none of them.
var strictErrors = []string{
	"malformed MIME header", "transfer encoding", "bad Content-Length", "invalid empty Content-Length", `malformed HTTP response ""`,
	`malformed HTTP response "HTTP/`, "malformed HTTP version", "bad trailer key",
	`status code "HTTP/`, `status code "200`, `status code "OK"`,
	"bare LF", "malformed chunked encoding", "invalid CR in chunked", "header line too long",
}

// tooStrict returns the failure for an answer that only Go's client refuses, or nil for any other error.
func tooStrict(err error) *Failure {
	text := err.Error()
	// A first line that is not HTTP's at all is refused by browsers too.
	if strings.Contains(text, "malformed HTTP version") && !strings.Contains(strings.ToUpper(text[strings.Index(text, "version"):]), "HTTP") {
		return nil
	}
	if !slices.ContainsFunc(strictErrors, func(part string) bool { return strings.Contains(text, part) }) {
		return nil
	}
	return Unverified(report.HTTPError, "the server's answer is malformed in a way that browsers may pass over")
}
