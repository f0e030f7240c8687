package crawl_test

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/extract"
)

func typed(contentType, body string) http.HandlerFunc {
	return Reply(http.StatusOK, body, "Content-Type", contentType)
}

func sitemap(root string, urls ...string) string {
	return "<" + root + "><x><loc>" + strings.Join(urls, "</loc></x><x><loc>") + "</loc></x></" + root + ">"
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text)) // a buffer takes all
	w.Close()
	return b.String()
}

func TestSitemapsLeadToPagesThatNothingLinksTo(t *testing.T) {
	for name, route := range map[string]func(s *Server, pages ...string){
		"usual place": func(s *Server, pages ...string) {
			s.Add("/sitemap.xml", typed("text/xml", sitemap("urlset", pages...)))
		},
		"robots.txt, index and gzip": func(s *Server, pages ...string) {
			part := s.Add("/part.gz", typed("application/gzip", gzipped(sitemap("urlset", pages...))))
			s.Add("/robots.txt", typed("text/plain", "Sitemap: "+s.Add("/maps", typed("application/xml", sitemap("sitemapindex", part)))))
		},
		"text": func(s *Server, pages ...string) {
			s.Add("/robots.txt", typed("text/plain", "sitemap: "+s.Add("/all.txt", typed("text/plain", strings.Join(pages, "\r\n")))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := New(t)
			route(s, s.Add("/docs/alone", Page("gone")), s.URL+"/docs/dropped", s.Add("/blog/out", Page("never")))
			start := s.Add("/docs/", Page())
			expect(t, run(t, crawl.Options{}, start), "broken:not-found gone", "broken:not-found /docs/dropped")
			equal(t, "requests out of scope", s.Count("/blog/out"), 0)
			expect(t, run(t, crawl.Options{MaxDepth: new(1)}, start))
		})
	}
}

func TestAPageInPlaceOfASitemapIsNotRead(t *testing.T) {
	s := New(t)
	s.Add("/sitemap.xml", Page("gone"))
	expect(t, run(t, crawl.Options{}, s.Add("/", Page())))
}

func TestASitemapAsInput(t *testing.T) {
	s := New(t)
	expect(t, run(t, crawl.Options{}, s.Add("/maps/a.xml", typed("text/xml", sitemap("urlset", s.Add("/page", Page("gone")))))), "broken:not-found gone")
}

func TestAssetsOfTheOwnSiteAreRead(t *testing.T) {
	own, other := New(t), New(t)
	own.Add("/static/a.css", typed("text/css", `@import "b.css";`))
	own.Add("/static/b.css", typed("text/css", `p { background: url(gone.png) }`))
	own.Add("/app.json", typed("application/json", `{"icons": [{"src": "icon.png"}]}`))
	own.Add("/a.pdf", typed("application/pdf", PDF(nil, []string{own.URL + "/from-pdf"})))
	own.Add("/docs/feed", typed("application/rss+xml", "<rss><channel><item><link>/from-feed</link></item></channel></rss>"))
	foreign := other.Add("/a.css", typed("text/css", `p { background: url(never.png) }`))
	start := own.Add("/docs/", Reply(200, `<link rel=manifest href=/app.json>`+Links("/static/a.css", foreign, "/a.pdf#page=2", "/a.pdf#page=3", "feed")))
	r := run(t, crawl.Options{}, start)
	expect(t, r, "broken:not-found gone.png", "broken:not-found icon.png", "broken:not-found /from-pdf", "broken:not-found /from-feed",
		"broken:missing-fragment /a.pdf#page=3")
	for _, f := range r.Findings {
		if strings.HasSuffix(f.URL, "/from-pdf") {
			equal(t, "place", f.Sources[0].Place(), own.URL+"/a.pdf#page=2")
		}
	}
	for _, request := range own.Requests() {
		equal(t, "requests for "+request.RequestURI, own.Count(request.RequestURI), 1)
	}
}

func TestAFileThatCannotBeParsedIsOneFinding(t *testing.T) {
	r := run(t, crawl.Options{}, Folder(t, map[string]string{
		"index.html": Links("a.pdf", "a.pdf#page=2", "gone"), "a.pdf": "%PDF-1.4 and no more", "sitemap.xml": "<urlset><url>\n<loc>",
		"a.webmanifest": "{,", "pom.xml": "<project><url>gone</url>",
	}))
	expect(t, r, "broken:not-found gone", "unverified:unreadable", "unverified:unreadable", "unverified:unreadable", "unverified:unreadable a.pdf#page=2")
}

func TestTextFragments(t *testing.T) {
	const page = "<p>The <b>quick</b> brown\nfox met a café.<script>hidden</script>"
	s := New(t)
	s.Add("/first", Reply(200, page))
	var want, hrefs []string
	for directive, found := range map[string]bool{
		"quick%20BROWN%20fox": true, "the-,quick,fox,-met": true, "cafe": true, "quick&text=fox": true,
		"slow": false, "fox,quick": false, "hidden": false, "quick&text=slow": false,
	} {
		if hrefs = append(hrefs, "/first#:~:text="+directive); !found {
			want = append(want, "warning:missing-fragment /first#:~:text="+directive)
		}
	}
	expect(t, run(t, crawl.Options{}, Folder(t, map[string]string{"index.html": Links(hrefs...), "first.html": page})), want...)
	s.Add("/last", Page(hrefs...))
	s.Add("/between", Page("/last"))
	expect(t, run(t, crawl.Options{}, s.Add("/", Page("/first", "/between"))), want...)
}

func TestMarkdownInARepository(t *testing.T) {
	dir := Folder(t, map[string]string{
		"README.md": "[a](main.go#L2) [b](main.go#L2-L3) [c](docs#set-up) [d](docs#gone) [e](src) [f](../../issues/1) [g](../../nothing) " +
			"[h](docs/README.md#L1) [i](docs/README.md#Set-up) [j](docs/README.md/#set-up)",
		"main.go": "package main\n\n", "docs/README.md": "# Set up", "src/a.c": "", "page.html": Links("docs/"),
	})
	expect(t, run(t, crawl.Options{}, dir), "broken:missing-fragment main.go#L2-L3", "broken:missing-fragment docs#gone",
		"unverified:outside-site ../../issues/1", "broken:not-found ../../nothing", "broken:not-found docs/")
}

func TestAFormThatWantsItsFieldsIsNotBroken(t *testing.T) {
	s := New(t)
	s.Add("/search", Reply(400, ""))
	start := s.Add("/", Reply(200, `<form action=/search></form><form action=/gone></form><form method=post action=/send></form>`))
	expect(t, run(t, crawl.Options{}, start), "unverified:http-error /search", "broken:not-found /gone", "skipped:post /send")
}

func TestEachFormatFromStandardInput(t *testing.T) {
	s := New(t)
	gone := s.URL + "/gone"
	for format, text := range map[extract.Format]string{
		extract.Markdown: "[a](" + gone + ")", extract.CSS: "@import url(" + gone + ");", extract.Sitemap: sitemap("urlset", gone),
		extract.Feed: `<feed><link href="` + gone + `"/></feed>`, extract.Manifest: `{"start_url": "` + gone + `"}`,
		extract.PDF: PDF([]string{gone}), extract.PlainText: "See " + gone + ".",
	} {
		expect(t, run(t, crawl.Options{Stdin: strings.NewReader(text), InputFormat: format}, "-"), "broken:not-found /gone")
	}
}
