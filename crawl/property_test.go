package crawl_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

// A node is one URL of a random site.
type node struct {
	url      string
	own      bool
	status   int
	anchor   string
	links    []edge // a redirect has one
	maxDelay time.Duration
}

type edge struct {
	to       *node
	fragment string
}

func (e edge) href() string { return e.to.url + e.fragment }

func randomSite(random *rand.Rand, own, other *Server) []*node {
	nodes := make([]*node, 60)
	for i := range nodes {
		n := &node{own: i%4 != 3, status: []int{200, 200, 200, 200, 200, 301, 302, 404}[random.IntN(8)], anchor: fmt.Sprint("a", random.IntN(2))}
		n.maxDelay = time.Duration(1 + random.IntN(2_000_000))
		n.url = map[bool]*Server{true: own, false: other}[n.own].Add(fmt.Sprint("/n", i), n.serve)
		nodes[i] = n
	}
	nodes[0].status = 200
	for _, n := range nodes {
		for range map[int]int{200: 3 + random.IntN(5), 301: 1, 302: 1}[n.status] {
			n.links = append(n.links, edge{nodes[random.IntN(len(nodes))], []string{"", "", "#a0", "#a1"}[random.IntN(4)]})
		}
	}
	return nodes
}

func (n *node) serve(w http.ResponseWriter, r *http.Request) {
	time.Sleep(rand.N(n.maxDelay))
	if n.status/100 == 3 {
		Redirect(n.status, n.links[0].href())(w, r)
		return
	}
	body := "<p id=" + n.anchor + ">"
	for _, e := range n.links {
		body += Links(e.href())
	}
	Reply(n.status, body)(w, r)
}

// verdict follows a link as a browser would, and returns the page that it ends at.
func (e edge) verdict() (verdict string, end *node) {
	moved, ownHops := e.to.status == 301, 0
	for hops := 0; e.to.status/100 == 3; hops++ {
		if hops == crawl.DefaultMaxRedirects {
			return "broken:redirect-loop", nil
		}
		if e.to.own {
			ownHops++
		}
		next := e.to.links[0]
		if e.to = next.to; next.fragment != "" {
			e.fragment = next.fragment
		}
	}
	switch {
	case e.to.status == 404:
		return "broken:not-found", nil
	case e.fragment != "" && e.fragment != "#"+e.to.anchor:
		return "broken:missing-fragment", e.to
	case moved:
		return "warning:moved", e.to
	case ownHops >= 4:
		return "warning:redirect-chain", e.to
	}
	return "", e.to
}

func knownAnswer(start *node) (findings []string, pages, links int) {
	seen := map[*node]bool{start: true}
	for queue := []*node{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].links {
			links++
			verdict, end := e.verdict()
			if verdict != "" {
				findings = append(findings, verdict+" "+e.href()[strings.LastIndex(e.href(), "/"):])
			}
			if end != nil && end.own && !seen[end] {
				seen[end], queue = true, append(queue, end)
			}
		}
	}
	return findings, len(seen), links
}

func TestRandomSitesAtEveryConcurrency(t *testing.T) {
	for seed := range uint64(15) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			own, other := New(t), New(t)
			nodes := randomSite(rand.New(rand.NewPCG(seed, 0)), own, other)
			want, pages, links := knownAnswer(nodes[0])
			before := goleak.IgnoreCurrent()
			var first *report.Report
			for runs, concurrency := range []int{1, 2, 7, 64} {
				r := run(t, crawl.Options{MaxConcurrency: concurrency}, nodes[0].url)
				expect(t, r, want...)
				equal(t, "pages and links", [2]int{r.Summary.Pages, r.Summary.Links}, [2]int{pages, links})
				if first == nil {
					first = r
				} else if !reflect.DeepEqual(r.Findings, first.Findings) {
					t.Errorf("the findings at concurrency %d differ from those at 1", concurrency)
				}
				for i := range nodes {
					if path := fmt.Sprint("/n", i); own.Count(path)+other.Count(path) > runs+1 {
						t.Errorf("%s was requested twice in a run", path)
					}
				}
				goleak.VerifyNone(t, before)
			}
		})
	}
}
