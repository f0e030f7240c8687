package crawl_test

import (
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

func TestExportsAreReadByCell(t *testing.T) {
	s := New(t)
	s.Add("/a", Page())
	s.Add("/a,b", Page())
	for _, text := range []string{
		"\ufeffAll pages\r\n\r\nAddress,Status,Title\r\n@/a,200,A\r\n\"@/a,b\",200,\"B, b\"\r\n@/gone,200,C\r\n",
		"@/a,b;200;B\r@/gone;200;C", "1\t@/a,b\n2\t@/gone\t\n", "@/gone,200,Title", "URL,Title\r@/gone,C\r", "@/a,b\n@/gone\n", "/a\n/gone\n", "Path,Visits\n/a,3\n/gone,1",
	} {
		r := run(t, crawl.Options{Stdin: strings.NewReader(strings.ReplaceAll(text, "@", s.URL)), SiteURL: s.URL}, "-")
		expect(t, r, "broken:not-found /gone")
	}
	r := run(t, crawl.Options{}, filepath.Join(Folder(t, map[string]string{"a.CSV": "x,y\né, \"" + s.URL + "/gone\"\n"}), "a.CSV"))
	equal(t, "place", [2]int{r.Findings[0].Sources[0].Line, r.Findings[0].Sources[0].Column}, [2]int{2, 5})
}

func TestARedirectMapOnAServerThatDNSDoesNotKnow(t *testing.T) {
	s := New(t)
	for from, route := range map[string]int{"/good": 301, "/for-now": 302} {
		s.Add(from, Redirect(route, "/new"))
	}
	s.Add("/astray", Redirect(301, "/stays"))
	s.Add("/blog/gone", Redirect(301, "/"))
	for _, path := range []string{"/", "/new", "/stays"} {
		s.Add(path, Page())
	}
	address := netip.MustParseAddrPort(s.Listener.Addr().String())
	host := strings.Replace(address.String(), "127.0.0.1", "www.kettle.test", 1)
	network := fetch.Config{Resolver: Resolver(t, nil), Addresses: map[string]netip.Addr{host: address.Addr()}}
	for _, text := range []string{"Old,New\n/good,/new\n/for-now,/new\n/astray,/new\n/stays,/new\n/lost,/new\n/blog/gone,/\n/new,\n",
		"To;From\n/new;/good\n/new;/for-now\n/new;/astray\n/new;/stays\n/new;/lost\n/;/blog/gone\n;/new"} {
		file := filepath.Join(Folder(t, map[string]string{"map.csv": text}), "map.csv")
		expect(t, run(t, crawl.Options{RedirectMap: file, SiteURL: "http://" + host, Network: network}),
			"warning:wrong-destination /for-now", "broken:wrong-destination /astray", "broken:wrong-destination /stays", "broken:not-found /lost",
			"unverified:wrong-destination /new")
	}
}

func TestWhatABrowserRefuses(t *testing.T) {
	root, pool := Authority(t)
	s, plain := NewTLS(t, Certificate(t, root, nil)), New(t)
	for _, path := range []string{"/page.png", "/page.js", "/page.css", "/5"} {
		s.Add(path, Reply(200, "<p>"))
	}
	s.Add("/mislabelled.js", Reply(200, "let a"))
	s.Add("/empty.png", Reply(200, "", "Content-Type", "image/png"))
	s.Add("/empty.css", Reply(200, "", "Content-Type", "text/css"))
	s.Add("/down", Redirect(302, plain.Add("/a", Page())))
	for i := range "1234" {
		s.Add("/"+"1234"[i:i+1], Redirect(302, "/"+"2345"[i:i+1]))
	}
	r := run(t, crawl.Options{Network: fetch.Config{RootCAs: pool, Resolver: Resolver(t, nil)}}, s.Add("/", Reply(200,
		`<img src=page.png><img src=empty.png><script src=page.js></script><script src=mislabelled.js></script><link rel=stylesheet href=page.css>`+
			`<link rel=stylesheet href=empty.css><script src=http://b.test/a.js></script>`+Links("page.png", "down", "1", "2"))))
	expect(t, r, "broken:wrong-type page.png", "broken:wrong-type empty.png", "broken:wrong-type page.js", "broken:wrong-type page.css",
		"broken:mixed-content http://b.test/a.js", "warning:insecure down", "warning:redirect-chain 1")
	equal(t, "kind", r.Findings[0].Sources[0].Kind, report.Script)
	if chain := r.Findings[len(r.Findings)-2]; !slices.Equal(chain.RedirectStatuses, []int{302, 302, 302, 302}) {
		t.Errorf("got %+v", chain)
	}
}
