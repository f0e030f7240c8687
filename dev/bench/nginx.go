//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
)

const nginxOrigin = "http://127.0.0.1:8080"

const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log error.log crit;
events { worker_connections 4096; }
http {
	types { text/html html; text/css css; image/svg+xml svg; application/xml xml; }
	default_type application/octet-stream;
	access_log off;
	sendfile on;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server { listen 127.0.0.1:8080; root %q; location = /.status { stub_status; } }
}
`

func crawl(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	return inTempDir(func(add addFile) {
		add("nginx.conf", func(w io.Writer) { fmt.Fprintf(w, nginxConfig, dir) })
	}, func(prefix string) error {
		stop, _, err := background("nginx", "-p", prefix, "-c", "nginx.conf", "-e", "error.log")
		if err != nil {
			return err
		}
		defer stop()
		awaitPort(strings.TrimPrefix(nginxOrigin, "http://"))
		seen := nginxRequests()
		_, err = compare("crawl "+dir, func() string {
			before := seen
			seen = nginxRequests()
			return fmt.Sprint(seen-before-1, " requests")
		}, []string{nginxOrigin + "/"}, "muffet", nginxOrigin+"/")
		return err
	})
}

// nginxRequests returns how many requests nginx has had, or 0 if it does not answer.
func nginxRequests() int {
	response, err := http.Get(nginxOrigin + "/.status")
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	status, _ := io.ReadAll(response.Body)
	const field = 9 // "Active connections: N server accepts handled requests N N N"
	words := append(strings.Fields(string(status)), make([]string, field+1)...)
	n, _ := strconv.Atoi(words[field])
	return n
}
