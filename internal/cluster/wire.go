// Package cluster sends a run's network jobs through NATS JetStream to workers
// on other machines. Queueing, acknowledgement and redelivery are JetStream's.
package cluster

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"net/url"
	"regexp"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/fetch"
)

// The names have a version, so that machines which would misread each other never meet.
const (
	jobStream     = "LINKVET_V2_JOBS"
	resultStream  = "LINKVET_V2_RESULTS"
	jobSubject    = "linkvet.v2.jobs."    // then a queue and the ID of a run
	resultSubject = "linkvet.v2.results." // then the ID of a run
	pingSubject   = "linkvet.v2.ping."    // then a queue, whose workers answer

	// A part of a result has these headers.
	jobHeader   = "Job"
	tryHeader   = "Try"
	partHeader  = "Part"
	partsHeader = "Parts"

	// maxAge removes what a run that was killed leaves behind.
	maxAge = time.Hour
)

// A queue is a kind of job. Only workers that have Chromium take from both.
type queue string

const (
	plain   queue = "plain"
	browser queue = "browser"
)

func queueFor(render bool) queue {
	if render {
		return browser
	}
	return plain
}

// Settings are what a worker must know of a run, beside its jobs.
type Settings struct {
	Timeout   time.Duration
	UserAgent string
	Insecure  bool
	Proxy     string
	// Authorities are trusted beside the worker's own, and are in PEM form.
	Authorities string

	// Render asks for a browser. The rest are the rules for what a page requests in it.
	Render                                   bool
	NoExternal, ExcludePrivate, AllowPrivate bool
	Exclude, Include, AllowActions           []*regexp.Regexp
	RateLimit                                float64
	HostConcurrency                          int
	Hosts                                    map[string]crawl.HostOptions
}

// SettingsOf picks the settings out of a run's options.
func SettingsOf(o *crawl.Options, authorities string) Settings {
	s := Settings{Timeout: o.Network.Timeout, UserAgent: o.Network.UserAgent, Insecure: o.Network.Insecure, Authorities: authorities, Render: o.Rendered}
	if o.Network.Proxy != nil {
		s.Proxy = o.Network.Proxy.String()
	}
	if s.Render {
		s.NoExternal, s.ExcludePrivate, s.AllowPrivate = o.NoExternal, o.ExcludePrivate, o.AllowPrivate
		s.Exclude, s.Include, s.AllowActions, s.Hosts = o.Exclude, o.Include, o.AllowActions, o.Hosts
		s.RateLimit, s.HostConcurrency = o.RateLimit, o.HostConcurrency
	}
	return s
}

func parseSettings(data []byte) (o *crawl.Options, err error) {
	var s Settings
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	o = &crawl.Options{
		Network:  fetch.Config{Timeout: s.Timeout, UserAgent: s.UserAgent, Insecure: s.Insecure},
		Rendered: s.Render, NoExternal: s.NoExternal, ExcludePrivate: s.ExcludePrivate, AllowPrivate: s.AllowPrivate,
		Exclude: s.Exclude, Include: s.Include, AllowActions: s.AllowActions, Hosts: s.Hosts, RateLimit: s.RateLimit, HostConcurrency: s.HostConcurrency,
	}
	if o.Network.RootCAs, err = fetch.Authorities(s.Authorities); err == nil && s.Proxy != "" {
		o.Network.Proxy, err = url.Parse(s.Proxy)
	}
	return o, err
}

// An order is a job on the wire.
type order struct {
	Settings []byte // as JSON
	Job      crawl.Job
}

// encode uses gob, since a header or a link need not be UTF-8.
func encode[T order | crawl.Result](v *T) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return s2.Encode(nil, b.Bytes()), err
}

func decode[T order | crawl.Result](data []byte) (v T, err error) {
	if data, err = s2.Decode(nil, data); err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&v)
	}
	return v, err
}
