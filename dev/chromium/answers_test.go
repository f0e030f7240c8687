//go:debug x509negativeserial=1

package chromium

import (
	"bufio"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

const (
	ok      = "HTTP/1.1 200 OK\r\n"
	page    = "<p id=a>Hello</p>" // 17 bytes
	typed   = "Content-Type: text/html\r\n\r\n"
	rest    = typed + page
	chunked = ok + "Transfer-Encoding: chunked\r\n" + typed
	chunks  = "11\r\n" + page + "\r\n0\r\n\r\n"
)

var rawAnswers = map[string]string{
	"plain":                   ok + rest,
	"nothing":                 "",
	"no status line":          page,
	"another protocol":        "SSH-2.0-OpenSSH_9.2\r\n",
	"blank first line":        "\r\n" + ok + rest,
	"space first":             " " + ok + rest,
	"byte order mark first":   "\ufeff" + ok + rest,
	"lower-case version":      "http/1.1 200 OK\r\n" + rest,
	"short version":           "HTTP/2 200 OK\r\n" + rest,
	"no reason":               "HTTP/1.0 200\r\n" + rest,
	"no status":               "HTTP/1.1 OK\r\n" + rest,
	"status joined to reason": "HTTP/1.1 200OK\r\n" + rest,
	"bare line feeds":         "HTTP/1.1 200 OK\nContent-Type: text/html\n\n" + page,
	"early hints":             "HTTP/1.1 103 Early Hints\r\n\r\n" + ok + rest,
	"header with no colon":    ok + "Oops\r\n" + rest,
	"space in a name":         ok + "X Y : z\r\n" + rest,
	"folded header":           ok + "X: y\r\n z\r\n" + rest,
	"control in a value":      ok + "X: \x01\r\n" + rest,
	"identity":                ok + "Transfer-Encoding: identity\r\n" + rest,
	"chunked twice":           ok + "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n" + typed + chunks,
	"chunked with a length":   ok + "Transfer-Encoding: chunked\r\nContent-Length: 3\r\n" + typed + chunks,
	"bare feeds in chunks":    chunked + strings.ReplaceAll(chunks, "\r", ""),
	"padded chunk size":       chunked + "11  \r\n" + page + "\r\n0\r\n\r\n",
	"bad trailer":             chunked + "11\r\n" + page + "\r\n0\r\nOops\r\n\r\n",
	"length in words":         ok + "Content-Length: many\r\n" + rest,
	"negative length":         ok + "Content-Length: -1\r\n" + rest,
	"empty length":            ok + "Content-Length:\r\n" + rest,
	"length as a list":        ok + "Content-Length: 17, 17\r\n" + rest,
	"same length twice":       ok + "Content-Length: 17\r\nContent-Length: 17\r\n" + rest,
	"two lengths":             ok + "Content-Length: 17\r\nContent-Length: 18\r\n" + rest,
	"unknown coding":          ok + "Content-Encoding: utf-8\r\n" + rest,
	"false gzip":              ok + "Content-Encoding: gzip\r\n" + rest,
	"302 with no location":    "HTTP/1.1 302 Found\r\n" + rest,
	"300 with a page":         "HTTP/1.1 300 Multiple Choices\r\n" + rest,
	"two locations":           "HTTP/1.1 302 Found\r\nLocation: /a\r\nLocation: /b\r\n" + rest,
	"two dispositions":        ok + "Content-Disposition: inline\r\nContent-Disposition: inline; filename=a\r\n" + rest,
	"redirect loop":           "HTTP/1.1 302 Found\r\nLocation: /\r\n" + rest,
	"empty 404":               "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n",
}

// serve gives the answer to a request for /, and a plain page to any other. It returns the address.
func serve(l net.Listener, answer string) string {
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				if request, err := http.ReadRequest(bufio.NewReader(conn)); err == nil && request.URL.Path == "/" {
					_, _ = io.WriteString(conn, answer)
				} else {
					_, _ = io.WriteString(conn, ok+rest)
				}
			}()
		}
	}()
	return l.Addr().String()
}

func TestVerdictsAgreeWithChromium(t *testing.T) {
	trusted := testsite.Certificate(t, nil, nil)
	authorities := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: trusted.Leaf.Raw})
	secure := func(certificate *tls.Certificate, version uint16, suites ...uint16) string {
		config := &tls.Config{Certificates: []tls.Certificate{*certificate}, MinVersion: version, MaxVersion: version, CipherSuites: suites}
		return "https://" + serve(tls.NewListener(testsite.Listen(t), config), ok+rest)
	}
	links := map[string]string{
		"TLS 1.3":        secure(trusted, tls.VersionTLS13),
		"TLS 1.2":        secure(trusted, tls.VersionTLS12),
		"TLS 1.1":        secure(trusted, tls.VersionTLS11),
		"RC4":            secure(trusted, tls.VersionTLS12, tls.TLS_ECDHE_ECDSA_WITH_RC4_128_SHA),
		"ECDSA with CBC": secure(trusted, tls.VersionTLS12, tls.TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA),
		"self-signed":    secure(testsite.Certificate(t, nil, nil), tls.VersionTLS13),
		"no TLS":         "https://" + serve(testsite.Listen(t), ok+rest),
		"refused":        "http://" + testsite.Refusing(t),
	}
	for name, answer := range rawAnswers {
		links[name] = "http://" + serve(testsite.Listen(t), answer)
	}
	addOld := func(name, path, serial string, flags ...string) {
		origin, file := testsite.OpenSSL(t, serial, flags...)
		certificate, err := os.ReadFile(file)
		check(t, err)
		links[name], authorities = origin+path, append(authorities, certificate...)
	}
	for name := range links {
		links[name] += "/"
	}
	addOld("RSA key exchange", "/", "1", "-cipher", "AES128-GCM-SHA256")
	addOld("renegotiation", "/reneg", "1")
	addOld("negative serial", "/", "-5")

	pool, err := fetch.Authorities(string(authorities))
	check(t, err)
	tab := start(t, trusting(t, authorities))
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			// The fragment makes linkvet read the body.
			o := crawl.Options{Inputs: []string{testsite.Folder(t, map[string]string{"index.html": testsite.Links(link + "#a")})}, RetryWait: time.Millisecond}
			o.Network.RootCAs = pool
			r, err := crawl.Run(t.Context(), o)
			check(t, err)
			verdict := report.Verdict{Status: report.OK}
			if len(r.Findings) > 0 {
				verdict = r.Findings[0].Verdict
			}
			isShown := shows(tab, t, link)
			if isShown && verdict.Status == report.Broken || !isShown && verdict.Status == report.OK {
				t.Errorf("linkvet says %v; Chromium shows the page: %v", verdict, isShown)
			}
		})
	}
}

// trusting makes Chromium accept the keys of these certificates.
func trusting(t *testing.T, certificates []byte) chromedp.ExecAllocatorOption {
	var keys []string
	for block, others := pem.Decode(certificates); block != nil; block, others = pem.Decode(others) {
		certificate, err := x509.ParseCertificate(block.Bytes)
		check(t, err)
		key := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
		keys = append(keys, base64.StdEncoding.EncodeToString(key[:]))
	}
	return chromedp.Flag("ignore-certificate-errors-spki-list", strings.Join(keys, ","))
}

func shows(tab context.Context, t *testing.T, u string) bool {
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	defer cancel()
	err := chromedp.Do(ctx, chromedp.Navigate(u))
	if err != nil && strings.Contains(err.Error(), "net::ERR_") {
		return false
	}
	check(t, err)
	// The load of an earlier error page may be taken for this page's, and a page whose body fails may never finish.
	for range 150 {
		isLoading, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState == "loading"`))
		if check(t, err); !isLoading {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	isShown, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.querySelector("p#a") != null`))
	check(t, err)
	return isShown
}
