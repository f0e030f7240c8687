package testsite

import (
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"testing"
)

// Proxy starts an HTTP proxy that wants the login me:pw and sends every host
// to 127.0.0.1. It returns the server and its URL with that login.
func Proxy(t testing.TB) (*Server, *url.URL) {
	local := func(hostPort string) string {
		_, port, _ := net.SplitHostPort(hostPort)
		return "127.0.0.1:" + port
	}
	forward := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Host = local(r.In.URL.Host) },
		Transport: &http.Transport{DisableKeepAlives: true},
	}
	s := New(t)
	s.Add("*", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic bWU6cHc=":
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			tunnel(w, local(r.Host))
		default:
			forward.ServeHTTP(w, r)
		}
	})
	return s, &url.URL{Scheme: "http", User: url.UserPassword("me", "pw"), Host: s.Listener.Addr().String()}
}

func tunnel(w http.ResponseWriter, address string) {
	server, err := net.Dial("tcp", address)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	_, _ = io.Copy(client, server)
}
