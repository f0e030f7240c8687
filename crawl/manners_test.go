package crawl_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

func TestRobots(t *testing.T) {
	s, other := New(t), New(t)
	other.Add("/robots.txt", Reply(200, "User-agent: *\nDisallow: /"))
	s.Add("/robots.txt", Redirect(301, s.Add("/rules", Reply(200, "User-agent: *\nDisallow: /private\nCrawl-delay: 0.002"))))
	s.Add("*", Page())
	start := s.Add("/", Page("/private/a", s.Add("/hop", Redirect(302, "/private/b")), "/a", "/b", other.Add("/", Page())))
	expect(t, run(t, crawl.Options{}, start), "skipped:robots /private/a", "skipped:robots /hop")
	equal(t, "forbidden requests", s.Count("/private/a")+s.Count("/private/b"), 0)
	_, peak := s.Load()
	equal(t, "requests in flight under a crawl delay", peak, 1)
	expect(t, run(t, crawl.Options{IgnoreRobots: true}, start))
}

func TestRobotsThatForbidTheStart(t *testing.T) {
	for _, robots := range []http.HandlerFunc{Reply(200, "User-agent: *\nDisallow: /"), Reply(500, "")} {
		s := New(t)
		s.Add("/robots.txt", robots)
		_, err := crawl.Run(t.Context(), crawl.Options{Inputs: []string{s.Add("/", Page())}, MaxRetries: new(0)})
		if err == nil || !strings.Contains(err.Error(), "robots.txt") || strings.Contains(err.Error(), "--") || s.Count("/") > 0 {
			t.Errorf("got %v", err)
		}
	}
}

// series serves endless pages, whose number is the one that their URL ends in.
func series(t *testing.T, page func(n int) string) *Server {
	s := New(t)
	s.Add("/robots.txt", http.NotFound)
	s.Add("*", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.RequestURI[len(strings.TrimRight(r.RequestURI, "0123456789")):])
		Reply(200, page(n))(w, r)
	})
	return s
}

func TestTrapsAreLeft(t *testing.T) {
	for name, page := range map[string]func(int) string{
		"query": func(n int) string { return fmt.Sprint("Month ", n, Links(fmt.Sprint("/cal?m=", n+1))) },
		"token": func(n int) string {
			return fmt.Sprintf("<script>csrf=%q</script>%x", rand.Text(), rand.Text()) + Links(fmt.Sprint("/cal?m=", n+1))
		},
		"path": func(n int) string { return Links(fmt.Sprint("/page/", n+1)) },
		"dates": func(n int) string {
			return Links(fmt.Sprint("/cal/2030/1/", n+1), fmt.Sprintf("/cal/2030/1/%d/week", n))
		},
		"facets":   func(n int) string { return Links(fmt.Sprint("/shop?f=", 2*n+1), fmt.Sprint("/shop?f=", 2*n+2)) },
		"deeper":   func(int) string { return Links("a/") },
		"branches": func(int) string { return Links("a/", "b/") },
	} {
		s := series(t, page)
		r := run(t, crawl.Options{MaxPages: 20_000}, s.URL)
		if n := len(s.Requests()); n > 3000 || r.MissesPages || r.Unread[report.Trap] == 0 || !strings.Contains(r.Notes[0], "go on and on") {
			t.Errorf("%s: %d requests, notes %q", name, n, r.Notes)
		}
		if again := run(t, crawl.Options{MaxPages: 20_000, HostConcurrency: 3}, s.URL); again.Summary != r.Summary || !reflect.DeepEqual(again.Findings, r.Findings) {
			t.Errorf("%s: a second run has another report", name)
		}
	}
}

func TestLongPaginationIsCrawledWhole(t *testing.T) {
	const last = 900
	word := strings.NewReplacer("0", "a", "1", "b", "2", "c", "3", "d", "4", "e", "5", "f", "6", "g", "7", "h", "8", "i", "9", "j")
	for name, content := range map[string]func(int) string{
		"new items": func(n int) string { return Links(fmt.Sprintf("/item/%d/", n)) },
		"new words": func(n int) string { return word.Replace(strconv.Itoa(n)) },
	} {
		s := series(t, func(n int) string {
			if n == last {
				return Links("http://")
			}
			return content(n) + Links(fmt.Sprint("/list?page=", n+1))
		})
		if r := run(t, crawl.Options{}, s.URL); !r.Complete || r.Summary.Malformed != 1 {
			t.Errorf("%s: %+v, notes %q", name, r.Summary, r.Notes)
		}
	}
}
