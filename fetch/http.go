package fetch

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Some servers answer 406 or 404 to a client that does not ask as a browser does.
var browserHeader = http.Header{
	"Accept":          {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
	"Accept-Language": {"en-US,en;q=0.9,*;q=0.5"},
	"Accept-Encoding": {"gzip, deflate, br, zstd"},
}

// Reading the rest of a small body costs less than a new connection.
const (
	drainSize = 64 << 10
	drainTime = 250 * time.Millisecond
)

// An exchange is one HTTP request and its deadline.
type exchange struct {
	ctx      context.Context
	cancel   context.CancelCauseFunc
	timeout  time.Duration
	deadline *time.Timer
	response *http.Response
	wasRead  bool
}

func (n *Network) fetchHTTP(ctx context.Context, r Request) *Response {
	x := &exchange{timeout: n.config.Timeout}
	x.ctx, x.cancel = context.WithCancelCause(ctx)
	x.deadline = time.AfterFunc(x.timeout, func() { x.cancel(context.DeadlineExceeded) })
	way, err := n.roundTrip(x, r)
	if err != nil {
		defer x.finish()
		return networkFailure(x.explain(err), x.timeout)
	}
	if way.proxied && x.response.StatusCode == http.StatusProxyAuthRequired {
		defer x.finish()
		return failed(proxyRefusal(http.StatusProxyAuthRequired).failure())
	}
	if f := ambiguous(x.response.Header); f != nil && x.response.ProtoMajor == 1 {
		defer x.finish()
		return failed(f)
	}
	if isRedirect(x.response.StatusCode) && x.response.Header.Get("Location") == "" && x.response.ContentLength != 0 {
		x.response.StatusCode = http.StatusOK // a browser shows the page
	}
	answer := readAnswer(x.response)
	answer.IncompleteChain = way.issuer != nil
	hostPort := r.URL.HostPort()
	read := func(b *buffer) *Failure {
		err := x.read(b)
		if x.response.ProtoMajor == 2 && isHTTP2Error(err) {
			way.doubted = true
			n.setRoute(hostPort, way)
		}
		return bodyFailure(err, x.timeout)
	}
	return &Response{Answer: answer, Header: x.response.Header, read: read, finish: x.finish}
}

// roundTrip sends the request, and again by another route where a browser would.
func (n *Network) roundTrip(x *exchange, r Request) (way route, err error) {
	request := n.newRequest(x.ctx, r)
	way = n.routeTo(r.URL.HostPort())
	way.reach, way.proxied = r.Reach, n.proxyFor(request.URL) != nil
	if way.proxied {
		if err := n.dialer.admitProxied(x.ctx, r.URL.Host(), r.Reach); err != nil {
			return way, err
		}
	}
	setPath(request.URL, r.URL.Path(), way.proxied)
	// HTTP/1.1 is on trial until it has worked, since a server may speak nothing but HTTP/2.
	onTrial := way.doubted
	way.http1, way.doubted = way.http1 || onTrial, false
	var http2Error error
	for {
		if request.GetBody != nil {
			request.Body, _ = request.GetBody() // it never fails
		}
		x.response, err = n.transport(way).RoundTrip(request) //nolint:bodyclose // finish closes it
		switch {
		case onTrial && (err != nil || refusesVersion(x.response)):
			if err == nil {
				x.response.Body.Close()
			}
			way.http1, onTrial = false, false
			if n.setRoute(r.URL.HostPort(), way); http2Error != nil {
				return way, http2Error
			}
		case err == nil:
			if onTrial {
				n.setRoute(r.URL.HostPort(), way)
			}
			return way, nil
		case !way.http1 && isHTTP2Error(err):
			way.http1, onTrial, http2Error = true, true, err
		case way.issuer != nil:
			return way, err
		default:
			if way.issuer = n.completeChain(x.ctx, err, min(n.dialer.zoneOf(r.URL.Host()), Loopback)); way.issuer == nil {
				return way, err
			}
			n.setRoute(r.URL.HostPort(), way)
		}
	}
}

func refusesVersion(response *http.Response) bool {
	return slices.Contains([]int{http.StatusHTTPVersionNotSupported, http.StatusUpgradeRequired, http.StatusBadRequest, http.StatusMisdirectedRequest}, response.StatusCode)
}

// StatusName returns an HTTP status with its name, as in "503 Service Unavailable".
func StatusName(status int) string {
	return strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
}

// The HTTP/2 errors of net/http are not exported.
func isHTTP2Error(err error) bool {
	if err == nil {
		return false
	}
	text := err.Error()
	return strings.Contains(text, "stream error") || strings.Contains(text, "connection error") || strings.Contains(text, "http2: ")
}

// newRequest builds from parts, since url.Parse rejects or re-escapes some URLs that browsers send.
func (n *Network) newRequest(ctx context.Context, r Request) *http.Request {
	query, hasQuery := r.URL.Query()
	request := http.Request{
		Method: http.MethodGet,
		URL:    &url.URL{Scheme: r.URL.Scheme(), Host: r.URL.HostPort(), RawQuery: query, ForceQuery: hasQuery},
		Header: maps.Clone(browserHeader),
		Host:   r.Header.Get("Host"),
	}
	request.Header["User-Agent"] = []string{n.config.UserAgent}
	maps.Copy(request.Header, r.Header)
	if user, password := r.URL.Userinfo(); user != "" || password != "" {
		request.SetBasicAuth(uriresolve.Unescape(user), uriresolve.Unescape(password))
	}
	if r.Form != nil {
		body := r.Form.Encode()
		request.Method, request.ContentLength = http.MethodPost, int64(len(body))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(body)), nil }
	}
	return request.WithContext(ctx)
}

// setPath makes the request carry path exactly.
func setPath(u *url.URL, path string, proxied bool) {
	if u.Path, u.RawPath = uriresolve.Unescape(path), path; u.EscapedPath() == path {
		return
	}
	if u.Opaque = path; proxied && u.Scheme == "http" || strings.HasPrefix(path, "//") {
		u.Opaque = "//" + u.Host + path
	}
}

func isRedirect(status int) bool {
	return slices.Contains([]int{http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect}, status)
}

func readAnswer(response *http.Response) Answer {
	header := response.Header
	a := Answer{OverHTTP: true, Status: response.StatusCode, ContentType: header.Get("Content-Type"), Cookies: header["Set-Cookie"], RobotsTags: header["X-Robots-Tag"]}
	switch {
	case a.Status == http.StatusOK:
		a.Refresh, a.IsEmpty = header.Get("Refresh"), response.ContentLength == 0
		if strings.HasPrefix(header.Get("Content-Disposition"), "attachment") && strings.HasPrefix(a.ContentType, "text/html") {
			a.ContentType = "application/octet-stream" // a browser saves it and shows nothing
		}
	case isRedirect(a.Status):
		a.Location = header.Get("Location")
	default:
		a.RetryAfter = retryAfter(header)
		a.Challenge = header.Get("Cf-Mitigated") == "challenge" || header.Get("X-Vercel-Mitigated") == "challenge" ||
			header.Get("X-Amzn-Waf-Action") != ""
	}
	if response.TLS != nil && len(response.TLS.PeerCertificates) > 0 {
		a.CertificateExpires = response.TLS.PeerCertificates[0].NotAfter
	}
	return a
}

// retryAfter reads both forms of RFC 9110 §10.2.3. A date counts by the server's clock.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	then, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(then.Sub(now), 0)
}

// explain replaces the error of a cancelled request with the reason for cancelling.
func (x *exchange) explain(err error) error {
	if cause := context.Cause(x.ctx); err != nil && cause != nil {
		return cause
	}
	return err
}

func (x *exchange) read(b *buffer) error {
	x.wasRead = true
	limit, timeout := MaxNetworkSize, x.timeout
	if x.response.StatusCode >= 300 {
		limit, timeout = drainSize, min(timeout, time.Second) // only its title matters
	}
	x.deadline.Reset(timeout)
	body, err := decode(x.response.Body, x.response.Header.Get("Content-Encoding"))
	if err != nil {
		return x.explain(err)
	}
	defer body.close()
	return x.explain(b.fill(x.ctx, body, max(int(x.response.ContentLength), 0), limit, func(wait func() error) error {
		x.deadline.Stop()
		defer x.deadline.Reset(timeout)
		return wait()
	}))
}

func bodyFailure(err error, timeout time.Duration) *Failure {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errTooLarge):
		return tooLarge(MaxNetworkSize)
	case errors.Is(err, errCoding):
		return broken(Final, report.HTTPError, "the page's compression is corrupt")
	case isTimeout(err):
		return unverified(Final, report.Timeout, "the page did not finish loading in "+timeout.String())
	case tooStrict(err) != nil:
		return tooStrict(err)
	}
	return broken(Passing, report.Connection, "the server drops the connection in mid-page")
}

func (x *exchange) finish() {
	if r := x.response; r != nil {
		if !x.wasRead && r.ProtoMajor == 1 && r.ContentLength <= drainSize {
			x.deadline.Reset(drainTime)
			_, _ = io.CopyN(io.Discard, r.Body, drainSize+1) // a failure only costs the connection
		}
		r.Body.Close()
	}
	x.deadline.Stop()
	x.cancel(nil)
}
