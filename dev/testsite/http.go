// Package testsite starts real servers on loopback for tests: HTTP, TLS, FTP,
// DNS and a proxy.
package testsite

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// A Server is an HTTP server that keeps its requests. A path with no route is a 404.
type Server struct {
	*httptest.Server
	mu          sync.Mutex
	routes      map[string]http.HandlerFunc
	requests    []*http.Request
	counts      map[string]int
	connections int
	busy, peak  int
}

// New starts a server that ends with the test.
func New(t testing.TB) *Server {
	s := unstarted(t)
	s.Start()
	return s
}

// NewAt starts a server at another loopback address than the usual one, and skips the test on a system that has none.
func NewAt(t testing.TB, address string) *Server {
	l, err := net.Listen("tcp", address+":0")
	if err != nil {
		t.Skip(err)
	}
	s := unstarted(t)
	s.Listener.Close()
	s.Listener = l
	s.Start()
	return s
}

func unstarted(t testing.TB) *Server {
	s := &Server{routes: map[string]http.HandlerFunc{}, counts: map[string]int{}}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if state == http.StateNew {
			s.connections++
		}
	}
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r)
	s.counts[r.RequestURI]++
	s.busy++
	s.peak = max(s.peak, s.busy)
	route := s.routes[r.RequestURI]
	if route == nil {
		route = s.routes["*"]
	}
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.busy--
	}()
	if route == nil {
		route = http.NotFound
	}
	route(w, r)
}

// Add routes a path with its query, or "*" for all others, and returns its URL.
func (s *Server) Add(path string, route http.HandlerFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[path] = route
	return s.URL + path
}

// Requests returns the requests so far.
func (s *Server) Requests() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Count returns how often a path was requested.
func (s *Server) Count(path string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts[path]
}

// Load returns how many connections were made, and the most requests that were in flight.
func (s *Server) Load() (connections, peak int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connections, s.peak
}

// Links returns HTML with one link a line.
func Links(hrefs ...string) string {
	var b strings.Builder
	for _, href := range hrefs {
		fmt.Fprintf(&b, "<a href=\"%s\">link</a>\n", href)
	}
	return b.String()
}

// Page answers with a page of links.
func Page(hrefs ...string) http.HandlerFunc { return Reply(http.StatusOK, Links(hrefs...)) }

// Reply answers with a body, which is HTML unless the pairs of header names and values say otherwise.
func Reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // clients may hang up
	}
}

// Redirect answers with a Location, sent as it is given.
func Redirect(status int, location string) http.HandlerFunc {
	return Reply(status, "", "Location", location)
}

// Sequence answers with each route in turn, and then keeps to the last.
func Sequence(routes ...http.HandlerFunc) http.HandlerFunc {
	var mu sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		route := routes[0]
		if len(routes) > 1 {
			routes = routes[1:]
		}
		mu.Unlock()
		route(w, r)
	}
}

// Hang never answers.
func Hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// Drop closes the connection, or resets the HTTP/2 stream, without an answer.
func Drop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// Listen returns a loopback listener that ends with the test.
func Listen(t testing.TB) net.Listener {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { l.Close() })
	return l
}

// Refusing returns the host and port of a server that has ended.
func Refusing(t testing.TB) string {
	l := Listen(t)
	l.Close()
	return l.Addr().String()
}

// Folder writes files to a new directory. The name "a -> b" makes a symbolic link.
func Folder(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		name, target, isLink := strings.Cut(name, " -> ")
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
