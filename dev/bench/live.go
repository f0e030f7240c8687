//go:build linux

package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// serve starts a server that lasts as long as this process, and returns its origin.
func serve(address string, handler http.HandlerFunc) (string, error) {
	l, err := net.Listen("tcp", address+":0")
	if err != nil {
		return "", err
	}
	go func() { _ = http.Serve(l, handler) }()
	return "http://" + l.Addr().String(), nil
}

func hosts([]string) error {
	var mu sync.Mutex
	inFlight, requests, peak := map[string]int{}, 0, 0
	count := func(host string, n int) {
		mu.Lock()
		defer mu.Unlock()
		inFlight[host] += n
		requests, peak = requests+max(n, 0), max(peak, inFlight[host])
	}
	var origins []string
	for i := range 100 {
		origin, err := serve(fmt.Sprint("127.0.1.", i+1), func(w http.ResponseWriter, r *http.Request) {
			count(r.Host, 1)
			time.Sleep(100 * time.Millisecond)
			count(r.Host, -1)
			fmt.Fprint(w, "<html><title>A page</title>")
		})
		if err != nil {
			return err
		}
		origins = append(origins, origin)
	}
	return inTempDir(func(add addFile) {
		add("index.html", func(w io.Writer) {
			for i := range 2000 {
				fmt.Fprintf(w, "<a href=\"%s/%d\">link</a>\n", origins[i%len(origins)], i)
			}
		})
	}, func(dir string) error {
		page := filepath.Join(dir, "index.html")
		_, err := compare("2,000 links over 100 hosts", func() string {
			mu.Lock()
			defer mu.Unlock()
			seen := fmt.Sprintf("%d requests, at most %d in flight to a host", requests, peak)
			requests, peak = 0, 0
			return seen
		}, []string{page}, "lychee", "--no-progress", page)
		return err
	})
}

// generatedSite is a tree with ten children a page. The rest of each page's 20
// links go to scattered pages, so most point to one that is not yet fetched.
func generatedSite(pages int, requests *atomic.Int64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		n, err := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/page/"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		page := append(make([]byte, 0, 1500), "<!doctype html><title>A page</title><h1 id=\"title\">A page</h1>\n"...)
		for i := 1; i <= 20; i++ {
			to := 10*n + i
			if i > 10 || to >= pages {
				to = (n*7919 + i*104729) % pages
			}
			page = strconv.AppendInt(append(page, `<a href="/page/`...), int64(to), 10)
			if i == 20 {
				page = append(page, "#title"...)
			}
			page = append(page, "\">Another page</a>\n"...)
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write(page)
	}
}

func scale([]string) error {
	var requests atomic.Int64
	var perPage []float64
	for _, size := range []struct {
		pages    int
		withPeer bool
	}{{111_111, true}, {1_111_111, false}} {
		origin, err := serve("127.0.0.1", generatedSite(size.pages, &requests))
		if err != nil {
			return err
		}
		var peer []string
		if size.withPeer {
			peer = []string{"muffet", origin + "/page/0"}
		}
		s, err := compare(fmt.Sprint("a live site of ", size.pages, " pages"),
			func() string { return fmt.Sprint(requests.Swap(0), " requests") }, []string{origin + "/page/0"}, peer...)
		if err != nil {
			return err
		}
		perPage = append(perPage, s.time.Seconds()/float64(size.pages))
	}
	fmt.Printf("  a page of the whole takes %.2f times as long as one of the tenth\n", perPage[1]/perPage[0])
	return nil
}
