package crawl_test

import (
	"crypto/x509"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
)

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	own, other := New(t), New(t)
	other.Add("/back", Redirect(302, own.Add("/in", Page())))
	start := own.Add("/", Page(own.Add("/out", Redirect(302, other.URL+"/back")), other.Add("/direct", Page()),
		strings.Replace(own.URL, "//", "//bob:hunter2@", 1)+"/gone"))
	r := run(t, crawl.Options{Header: http.Header{"X-Token": {"hunter2"}}, KeepAll: true}, strings.Replace(start, "//", "//ann:hunter2@", 1))
	for _, request := range own.Requests() {
		if _, password, _ := request.BasicAuth(); password != "hunter2" || request.Header.Get("X-Token") == "" {
			t.Errorf("%s came without the secrets", request.URL)
		}
	}
	for _, request := range other.Requests() {
		if request.Header.Get("Authorization")+request.Header.Get("X-Token") != "" {
			t.Errorf("the secrets reached %s of another origin", request.URL)
		}
	}
	equal(t, "requests to the other origin", len(other.Requests()), 2)
	for _, format := range output.Formats() {
		var out strings.Builder
		if err := output.Write(&out, r, format, output.Style{Verbose: true}); err != nil || strings.Contains(out.String(), "hunter2") {
			t.Errorf("%s shows a password, or failed: %v", format, err)
		}
	}
}

func TestARemotePageReachesNoLocalFile(t *testing.T) {
	dir := Folder(t, map[string]string{"index.html": ""})
	file := string(fetch.FileURL(dir)) + "/index.html"
	s := New(t)
	start := s.Add("/", Page(file, file+"x", s.Add("/hop", Redirect(302, file)), "https://f0.invalid/index.html"))
	expect(t, run(t, crawl.Options{AllowPrivate: true}, start, dir),
		"skipped:unsafe "+file, "skipped:unsafe "+file+"x", "skipped:unsafe /hop", "skipped:unsafe https://f0.invalid/index.html")
}

func TestARemotePageReachesNoMorePrivateAddress(t *testing.T) {
	// The classifier makes 127.0.0.1 public, and a second loopback address what each case needs.
	l, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		t.Skip("this system has one loopback address:", err)
	}
	requests := make(chan string, 100)
	inner := &httptest.Server{Listener: l, Config: &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests <- r.URL.Path
	})}}
	inner.Start()
	defer inner.Close()
	options := func(zone fetch.Zone) crawl.Options {
		return crawl.Options{Network: fetch.Config{
			Resolver: Resolver(t, map[string]string{"inner.test": "127.0.0.2"}),
			ZoneOf:   func(a netip.Addr) fetch.Zone { return map[string]fetch.Zone{"127.0.0.2": zone}[a.String()] },
		}}
	}
	named := strings.Replace(inner.URL, "127.0.0.2", "inner.test", 1) + "/"
	public := New(t)
	hop := public.Add("/hop", Redirect(302, named))
	start := public.Add("/", Page(named, "/hop"))

	expect(t, run(t, options(fetch.Private), start), "skipped:unsafe "+named, "skipped:unsafe /hop")
	expect(t, runLinks(t, options(fetch.LinkLocal), named), "skipped:unsafe "+named)
	exclude := options(fetch.Private)
	exclude.ExcludePrivate = true
	equal(t, "excluded", runLinks(t, exclude, named).Unlisted[report.Excluded], 1)
	equal(t, "requests", len(requests), 0)

	// A local page may link there, which tells the remote one nothing.
	expect(t, runLinks(t, options(fetch.Private), hop, named), "skipped:unsafe /hop")
	allow := options(fetch.LinkLocal)
	allow.AllowPrivate = true
	expect(t, run(t, allow, start))
	equal(t, "requests", len(requests), 2)
}

func TestADownloadIsNotRead(t *testing.T) {
	s := New(t)
	expect(t, runLinks(t, crawl.Options{}, s.Add("/endless", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/zip")
		for block := make([]byte, 1<<16); ; {
			if _, err := w.Write(block); err != nil {
				return
			}
		}
	})))
}

func TestAPageThatNeverFinishes(t *testing.T) {
	s := New(t)
	drip := s.Add("/drip", func(w http.ResponseWriter, r *http.Request) {
		Reply(200, "<p id=here>"+Links("/gone"))(w, r)
		_ = http.NewResponseController(w).Flush()
		Hang(w, r)
	})
	r := run(t, crawl.Options{Network: fetch.Config{Timeout: 500 * time.Millisecond}}, s.Add("/", Page(drip, drip+"#here", drip+"#later")))
	expect(t, r, "broken:not-found /gone", "unverified:timeout /drip#later", "unverified:timeout")
}

func TestTheOwnCertificateIsWatched(t *testing.T) {
	root, pool := Authority(t)
	s := NewTLS(t, Certificate(t, root, func(c *x509.Certificate) { c.NotAfter = time.Now().AddDate(0, 0, 13) }))
	start, o := s.Add("/", Page("/", "/")), crawl.Options{Network: fetch.Config{RootCAs: pool}}
	expect(t, run(t, o, start), "warning:certificate")
	expect(t, runLinks(t, o, start))
}
