package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
)

func inputFormatNames() []string { return extract.FormatNames() }

// access has the flags that hold secrets or name files. No error quotes a secret.
type access struct {
	headers, loginFields             []string
	login, cookieFile, proxy, caFile string
}

func (s *settings) crawlOptions(inputs []string) (o crawl.Options, err error) {
	o = s.Options
	o.Inputs, o.Stdin, o.InputFormat, o.KeepAll = inputs, os.Stdin, extract.FormatCalled(s.inputFormat), s.verbose
	o.Network.UserAgent = cmp.Or(o.Network.UserAgent, "Mozilla/5.0 (compatible; linkvet/"+version()+")")
	if !httpguts.ValidHeaderFieldValue(o.Network.UserAgent) {
		return o, errors.New("--user-agent: it has a control character")
	}
	ignored, err := readIgnoreFiles(inputs)
	if err != nil {
		return o, err
	}
	o.Exclude = append(o.Exclude, ignored...)
	a := s.access
	if o.Header, err = a.header(); err != nil {
		return o, fmt.Errorf("--%w", err)
	}
	o.LoginFields = url.Values{}
	for _, field := range a.loginFields {
		name, value, ok := strings.Cut(field, "=")
		if !ok || name == "" {
			return o, errors.New("--login-field: write each as NAME=VALUE")
		}
		o.LoginFields.Add(name, value)
	}
	o.Hosts = map[string]crawl.HostOptions{}
	for name, h := range s.hosts {
		if h.Header, err = h.header(); err != nil {
			return o, fmt.Errorf("hosts.%q: %w", name, err)
		}
		o.Hosts[name] = h.HostOptions
	}
	if o.Cookies, err = readCookies(a.cookieFile); err != nil {
		return o, fmt.Errorf("--cookie-jar: %s: %w", a.cookieFile, plain(err))
	}
	if a.caFile != "" {
		if s.visit.authorities, err = readText(a.caFile); err == nil {
			o.Network.RootCAs, err = fetch.Authorities(s.visit.authorities + "\n")
		}
		if err != nil {
			return o, fmt.Errorf("--ca-file: %s: %w", a.caFile, plain(err))
		}
	}
	o.Network.Proxy, err = parseProxy(a.proxy)
	return o, err
}

// readText reads a file that a person wrote, in UTF-8 or as its byte order mark says.
func readText(file string) (string, error) {
	data, err := os.ReadFile(file)
	return extract.Lines(data), err
}

// plain drops the name of the system call from an error about a file.
func plain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

func (a access) header() (http.Header, error) {
	header := http.Header{}
	for _, line := range a.headers {
		name, value, ok := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, errors.New("header: write each as 'Name: value', on one line")
		}
		header.Add(name, value)
	}
	switch {
	case a.login == "":
		return header, nil
	case !strings.Contains(a.login, ":"):
		return nil, errors.New("basic-auth: write it as USER:PASSWORD")
	}
	return crawl.BasicAuth(header, a.login), nil
}

func readCookies(file string) (http.CookieJar, error) {
	if file == "" {
		return nil, nil
	}
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	return session.ParseCookies(text)
}

func parseProxy(address string) (*url.URL, error) {
	if address == "" {
		return nil, nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, u.Scheme) {
		return nil, errors.New("--proxy: it is not an http, https or socks5 URL")
	}
	return u, nil
}
