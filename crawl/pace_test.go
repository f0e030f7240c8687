package crawl_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/output"
)

func TestPassingFailuresAreRetried(t *testing.T) {
	// Each case has its own host, since failures that come together are put down to the host, and not counted.
	flaky, down, gone := New(t), New(t), New(t)
	r := runLinks(t, crawl.Options{},
		flaky.Add("/flaky", Sequence(Reply(503, ""), Reply(502, ""), Page())), flaky.Add("/reset", Sequence(Drop, Drop, Page())),
		down.Add("/up", Page()), down.Add("/down", Reply(500, "")), gone.URL+"/gone")
	expect(t, r, "broken:http-error /down", "broken:not-found /gone")
	equal(t, "tries of a 500", down.Count("/down"), 1+crawl.DefaultMaxRetries)
	equal(t, "tries of a 404", gone.Count("/gone"), 1)
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	s := New(t)
	var requests atomic.Int32
	s.Add("*", func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1)%3 == 0 {
			w.WriteHeader(http.StatusTooManyRequests)
		} else if r.URL.Path == "/7" {
			http.NotFound(w, r)
		}
	})
	expect(t, runLinks(t, crawl.Options{HostConcurrency: 1}, numbered(s.URL+"/%d", 30)...), "broken:not-found /7")
}

func TestARateLimitThatNeverClearsIsUnverified(t *testing.T) {
	for _, retryAfter := range []string{"", "3600"} {
		s := New(t)
		s.Add("*", Reply(429, "", "Retry-After", retryAfter))
		r := runLinks(t, crawl.Options{}, numbered(s.URL+"/%d", 50)...)
		expect(t, r, numbered("unverified:rate-limited /%d", 50)...)
		if n := len(s.Requests()); n > 15 {
			t.Errorf("Retry-After %q: %d requests", retryAfter, n)
		}
	}
}

func TestADeadHostIsFoundOutOnce(t *testing.T) {
	silent := New(t)
	silent.Add("*", Hang)
	r := runLinks(t, crawl.Options{Network: fetch.Config{Timeout: 200 * time.Millisecond}},
		slices.Concat(numbered(silent.URL+"/%d", 100), numbered("http://"+Refusing(t)+"/%d", 100))...)
	expect(t, r, slices.Concat(numbered("broken:timeout /%d", 100), numbered("broken:connection /%d", 100))...)
	if n := len(silent.Requests()); n > 15 {
		t.Errorf("%d requests to the silent host", n)
	}
	var text strings.Builder
	if err := output.Write(&text, r, output.Text, output.Style{}); err != nil || strings.Count("\n"+text.String(), "\nbroken ") != 2 {
		t.Errorf("the hosts are not one entry each:\n%s", text.String())
	}
}

func TestPagesThatHangDoNotCondemnTheirHost(t *testing.T) {
	s := New(t)
	s.Add("*", Hang)
	hrefs := append(numbered(s.URL+"/%d", 6), s.Add("/good", Page()))
	r := runLinks(t, crawl.Options{Network: fetch.Config{Timeout: 300 * time.Millisecond}}, hrefs...)
	expect(t, r, numbered("broken:timeout /%d", 6)...)
}

func TestASlowHostHoldsUpNoOther(t *testing.T) {
	slow, fast := New(t), New(t)
	var fastLeft sync.WaitGroup
	fastLeft.Add(20)
	fast.Add("*", func(http.ResponseWriter, *http.Request) { fastLeft.Done() })
	slow.Add("*", func(http.ResponseWriter, *http.Request) { fastLeft.Wait() })
	expect(t, runLinks(t, crawl.Options{MaxConcurrency: 8}, slices.Concat(numbered(slow.URL+"/%d", 50), numbered(fast.URL+"/%d", 20))...))
	if _, peak := slow.Load(); peak > 10 {
		t.Errorf("%d requests were in flight to another site", peak)
	}
}

func TestConcurrencyLimits(t *testing.T) {
	for _, o := range []crawl.Options{{HostConcurrency: 2}, {MaxConcurrency: 2}} {
		s := New(t)
		s.Add("*", func(http.ResponseWriter, *http.Request) { time.Sleep(time.Millisecond) })
		run(t, o, s.Add("/", Page(numbered("/%d", 40)...)))
		if _, peak := s.Load(); peak > 2 {
			t.Errorf("%d requests were in flight", peak)
		}
	}
}

func TestNoNetwork(t *testing.T) {
	offline := crawl.Options{Network: fetch.Config{Resolver: NoNetwork()}}
	r := runLinks(t, offline, "http://a.test/", "http://b.test/")
	expect(t, r, "unverified:no-network http://a.test/", "unverified:no-network http://b.test/")
	equal(t, "no network", r.NoNetwork, true)

	online := crawl.Options{Network: fetch.Config{Resolver: Resolver(t, nil)}}
	r = runLinks(t, online, "http://gone.test/", "http://servfail.test/")
	expect(t, r, "broken:dns http://gone.test/", "broken:dns http://servfail.test/")
	equal(t, "no network", r.NoNetwork, false)
}
