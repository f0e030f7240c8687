package fetch

import (
	"bytes"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

func newNetwork(t *testing.T, config Config) *Network {
	n := NewNetwork(config)
	t.Cleanup(n.Close)
	return n
}

// get returns the content, or else the failure as "status reason: message".
func get(t *testing.T, f Fetcher, u string) string {
	t.Helper()
	response := f.Fetch(t.Context(), Request{URL: uriresolve.URL(u), Reach: Loopback})
	defer response.Close()
	data, failure := response.Read()
	if response.Failure != nil {
		failure = response.Failure
	}
	switch {
	case failure != nil:
		return failure.Status.String() + " " + string(failure.Reason) + ": " + failure.Message
	case response.Location != "":
		return "-> " + response.Location
	}
	return string(data)
}

func expect(t *testing.T, f Fetcher, u, want string) {
	t.Helper()
	if got := get(t, f, u); !strings.HasPrefix(got, want) || want == "" && got != "" {
		t.Errorf("%s\ngot  %.100q\nwant %q", u, got, want)
	}
}

func echo(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Proto+" "+r.RequestURI) }

func TestPathsAreSentAsWritten(t *testing.T) {
	l := testsite.Listen(t)
	go func() { // net/http's server would refuse some of these
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			head := make([]byte, 4096)
			n, _ := conn.Read(head)
			_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\n"+strings.Fields(string(head[:n]))[1])
			conn.Close()
		}
	}()
	for _, path := range []string{"/100%.html", "/c%2fd", "/a|b[1]?x=%&y={}", "//a", "/a?"} {
		expect(t, newNetwork(t, Config{}), "http://"+l.Addr().String()+path, path)
	}
}

func TestConnectionIsKeptAfterAnUnreadBody(t *testing.T) {
	s, n := testsite.New(t), newNetwork(t, Config{})
	u := uriresolve.URL(s.Add("/", testsite.Reply(200, strings.Repeat("x", 20_000))))
	for range 5 {
		n.Fetch(t.Context(), Request{URL: u, Reach: Loopback}).Close()
	}
	if connections, _ := s.Load(); connections != 1 {
		t.Errorf("5 requests took %d connections", connections)
	}
	if h := s.Requests()[0].Header; !strings.Contains(h.Get("User-Agent"), "linkvet") || !strings.HasPrefix(h.Get("Accept"), "text/html") {
		t.Errorf("sent %v", h)
	}
}

func compress(text string, writer func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := writer(&b)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.String()
}

func gzipWriter(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func TestContentCodings(t *testing.T) {
	s, n := testsite.New(t), newNetwork(t, Config{})
	zipped := compress("text", gzipWriter)
	for _, c := range []struct{ coding, body, want string }{
		{"GZIP", zipped, "text"},
		{"gzip", zipped[:len(zipped)-8], "text"},
		{"deflate", compress("text", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }), "text"},
		{"deflate", compress("text", func(w io.Writer) io.WriteCloser { f, _ := flate.NewWriter(w, 5); return f }), "text"},
		{"zstd", compress("text", func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z }), "text"},
		{"gzip, br", compress(zipped, func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) }), "text"},
		{"utf-8", "text", "text"},
		{"gzip", "", ""},
		{"gzip", "this is not compressed", "broken http-error: the page's compression is corrupt"},
		{"gzip", compress(strings.Repeat(" ", MaxNetworkSize+1), gzipWriter), "unverified too-large"},
	} {
		expect(t, n, s.Add("/", testsite.Reply(200, c.body, "Content-Encoding", c.coding)), c.want)
	}
}

func TestFailuresAreInPlainWords(t *testing.T) {
	s := testsite.New(t)
	n := newNetwork(t, Config{Resolver: testsite.Resolver(t, nil)})
	expect(t, n, "http://"+testsite.Refusing(t)+"/", "broken connection: the server refuses connections")
	expect(t, n, "http://gone.test/", "broken dns: no such host name")
	expect(t, n, "http://servfail.test/", "broken dns: the host's name servers fail")
	expect(t, n, s.Add("/drop", testsite.Drop), "broken connection: the server drops the connection")
	expect(t, n, s.Add("/short", testsite.Reply(200, "x", "Content-Length", "9")), "broken connection: the server drops the connection in mid-page")
	expect(t, n, s.Add("/head", testsite.Reply(200, "", "X-Pad", strings.Repeat("x", maxHeaderSize))), "unverified too-large")
	expect(t, n, strings.Replace(s.URL, "http:", "https:", 1)+"/", "broken tls: the server does not speak TLS")

	n = newNetwork(t, Config{Timeout: 300 * time.Millisecond})
	expect(t, n, s.Add("/hang", testsite.Hang), "broken timeout: no answer in 300ms")
	expect(t, n, s.Add("/drip", func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		testsite.Hang(w, r)
	}), "unverified timeout: the page did not finish loading")
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "Sun, 06 Nov 1994 08:50:00 GMT": 23 * time.Second, "Sun, 06 Nov 1994 08:00:00 GMT": 0, "soon": 0, "-1": 0,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}, "Date": {"Sun, 06 Nov 1994 08:49:37 GMT"}}); got != want {
			t.Errorf("%q gives %v, want %v", value, got, want)
		}
	}
}

func TestCertificates(t *testing.T) {
	root, pool := testsite.Authority(t)
	stranger, _ := testsite.Authority(t)
	intermediate := testsite.Certificate(t, root, nil)
	store := testsite.New(t)
	issuedBy := func(u string) func(*x509.Certificate) {
		return func(c *x509.Certificate) { c.IssuingCertificateURL = []string{u} }
	}
	good := issuedBy(store.Add("/good", testsite.Reply(200, string(intermediate.Certificate[0]))))
	bad := issuedBy(store.Add("/bad", testsite.Reply(200, string(stranger.Certificate[0]))))
	for _, c := range []struct {
		server *testsite.Server
		want   string
	}{
		{testsite.NewTLS(t, testsite.Certificate(t, root, nil)), "HTTP/2.0 /"},
		{testsite.NewTLS(t, testsite.Certificate(t, intermediate, good)), "HTTP/2.0 /"},
		{testsite.NewTLS(t, testsite.Certificate(t, stranger, bad)), "unverified tls: the server omits an intermediate"},
		{testsite.NewTLS(t, testsite.Certificate(t, stranger, nil)), "broken tls: the certificate is from an authority that is not trusted"},
		{testsite.NewTLS(t, stranger), "broken tls: the certificate is self-signed"},
		{testsite.NewTLS(t, testsite.Certificate(t, root, func(c *x509.Certificate) {
			c.NotAfter = time.Date(2020, 2, 3, 12, 0, 0, 0, time.UTC)
		})), "broken tls: the certificate expired on 2020-02-03"},
		{testsite.NewTLS(t, testsite.Certificate(t, root, func(c *x509.Certificate) {
			c.IPAddresses, c.DNSNames = nil, []string{"other.test"}
		})), "broken tls: the certificate is for other.test, not for 127.0.0.1"},
	} {
		u := c.server.Add("/", echo)
		expect(t, newNetwork(t, Config{RootCAs: pool}), u, c.want)
		expect(t, newNetwork(t, Config{Insecure: true}), u, "HTTP/2.0 /")
	}
}

func TestFallsBackToHTTP1(t *testing.T) {
	root, pool := testsite.Authority(t)
	s := testsite.NewTLS(t, testsite.Certificate(t, root, nil))
	expect(t, newNetwork(t, Config{RootCAs: pool}), s.Add("/", func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor == 2 {
			testsite.Drop(w, r)
		}
		echo(w, r)
	}), "HTTP/1.1 /")
}

func TestProxy(t *testing.T) {
	root, pool := testsite.Authority(t)
	plain := testsite.New(t)
	secure := testsite.NewTLS(t, testsite.Certificate(t, root, func(c *x509.Certificate) { c.DNSNames = []string{"far.test"} }))
	far := func(u string) string { return strings.Replace(u, "127.0.0.1", "far.test", 1) }
	proxy, address := testsite.Proxy(t)
	config := Config{Proxy: address, RootCAs: pool, Resolver: testsite.Resolver(t, nil)}
	n := newNetwork(t, config)
	expect(t, n, far(plain.Add("/a", echo)), "HTTP/1.1 /a")
	expect(t, n, far(secure.Add("/b", echo)), "HTTP/2.0 /b")
	expect(t, n, far("https://"+testsite.Refusing(t)+"/"), "broken connection: the proxy cannot reach the server")
	if f := n.Fetch(t.Context(), Request{URL: uriresolve.URL(plain.URL + "/a")}).Failure; f == nil || f.Cause != Guarded || len(proxy.Requests()) != 3 {
		t.Errorf("a public page reached loopback through the proxy: %v", f)
	}

	config.Proxy = &url.URL{Scheme: "http", Host: address.Host}
	expect(t, newNetwork(t, config), far(plain.URL+"/a"), "unverified no-network: the proxy wants a login")
	expect(t, newNetwork(t, config), far(secure.URL+"/b"), "unverified no-network: the proxy wants a login")
	config.Proxy = &url.URL{Scheme: "http", Host: testsite.Refusing(t)}
	expect(t, newNetwork(t, config), far(secure.URL+"/b"), "unverified no-network: the proxy cannot be reached")
}

func TestAKeptConnectionIsNotLentToAGuardedRequest(t *testing.T) {
	s, n := testsite.New(t), newNetwork(t, Config{})
	u := s.Add("/", echo)
	expect(t, n, u, "HTTP/1.1 /")
	if r := n.Fetch(t.Context(), Request{URL: uriresolve.URL(u), Reach: Private}); r.Failure == nil || r.Zone != Loopback || s.Count("/") != 1 {
		t.Errorf("got %+v", r.Answer)
	}
}

func TestZoneOf(t *testing.T) {
	for want, addresses := range map[Zone]string{
		Public:    "203.0.113.1 2001:db8::1 172.32.0.1 64:ff9b::cb00:7101",
		Private:   "10.0.0.1 172.16.0.1 192.168.0.1 100.64.0.1 fd00::1 ::ffff:10.0.0.1",
		Loopback:  "127.9.9.9 ::1 0.0.0.0 :: 64:ff9b::7f00:1",
		LinkLocal: "169.254.0.1 fe80::1%eth0",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := ZoneOf(netip.MustParseAddr(address)); got != want {
				t.Errorf("%s is %v, want %v", address, got, want)
			}
		}
	}
}

func TestRunningOutOfResourcesCondemnsNoLink(t *testing.T) {
	for _, err := range []error{
		&net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.EMFILE)},
		&net.OpError{Op: "dial", Err: os.NewSyscallError("connect", syscall.EADDRNOTAVAIL)},
		&net.DNSError{Err: "dial udp 127.0.0.53:53: socket: " + syscall.EMFILE.Error()},
	} {
		if f := classify(err, time.Second); f.Cause != Exhausted || f.Status.Fails(false) {
			t.Errorf("%v gives %+v", err, f)
		}
	}
}

func TestOneResetStreamDoesNotLeaveHTTP2(t *testing.T) {
	root, pool := testsite.Authority(t)
	s, n := testsite.NewTLS(t, testsite.Certificate(t, root, nil)), newNetwork(t, Config{RootCAs: pool})
	onHTTP2 := testsite.Sequence(testsite.Drop, echo)
	u := s.Add("/", func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor == 1 {
			testsite.Drop(w, r)
		}
		onHTTP2(w, r)
	})
	expect(t, n, u, "broken connection")
	expect(t, n, u, "HTTP/2.0 /")
}

func TestWhatBrowsersDoBeforeTheyConnect(t *testing.T) {
	n := newNetwork(t, Config{})
	expect(t, n, "http://127.0.0.1:6000/", "broken connection: browsers refuse")

	defer func(plain int, secure string) { plainPort, securePort = plain, secure }(plainPort, securePort)
	closed := uriresolve.URL("http://" + testsite.Refusing(t) + "/a?b")
	plainPort = closed.Port()
	_, securePort, _ = net.SplitHostPort(testsite.Listen(t).Addr().String())
	expect(t, n, string(closed), "-> https://"+closed.HostPort()+"/a?b")
}

func TestAMachineWithoutIPv6(t *testing.T) {
	err := &net.OpError{Op: "dial", Addr: &net.TCPAddr{IP: net.IPv6loopback}, Err: syscall.EADDRNOTAVAIL}
	if f := classify(err, 0); f.Cause != HostGone || f.Status != report.Unverified {
		t.Errorf("got %+v", f)
	}
}
