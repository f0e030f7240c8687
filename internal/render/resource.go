package render

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"mime"
	"net/http"
	"path"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/uriresolve"
)

// A resource is an answer for the browser.
type resource struct {
	status int
	header http.Header
	body   []byte
}

const (
	maxCached = 256 << 20
	inFlight  = 6 // as a browser has to one host
)

// resources fetches what pages ask for. They share most of it, so each answer is kept while there is room.
type resources struct {
	network *fetch.Network
	client  *schedule.Client
	flights singleflight.Group

	mu     sync.Mutex
	cached map[string]*resource
	size   int
}

func newResources(config fetch.Config, pace schedule.Config) *resources {
	network := fetch.NewNetwork(config)
	return &resources{network: network, client: schedule.NewClient(network, pace), cached: map[string]*resource{}}
}

func (rs *resources) close() {
	rs.client.Close()
	rs.network.Close()
}

// failed reports whether there was no answer, or one that says nothing of what was asked for.
func (r *resource) failed() bool { return r == nil || r.status >= http.StatusTooManyRequests }

// get returns nil if there is no answer.
func (rs *resources) get(ctx context.Context, request fetch.Request, limits schedule.Limits) *resource {
	key := fmt.Sprint(request)
	found, _, _ := rs.flights.Do(key, func() (any, error) {
		rs.mu.Lock()
		r := rs.cached[key]
		rs.mu.Unlock()
		if r != nil {
			return r, nil
		}
		r = rs.fetch(ctx, request, limits)
		rs.mu.Lock()
		defer rs.mu.Unlock()
		if !r.failed() && rs.size+len(r.body) < maxCached {
			rs.cached[key], rs.size = r, rs.size+len(r.body)+len(key)
		}
		return r, nil
	})
	return found.(*resource)
}

func (rs *resources) fetch(ctx context.Context, request fetch.Request, limits schedule.Limits) *resource {
	limits.Concurrency = cmp.Or(limits.Concurrency, inFlight)
	reply, err := rs.client.Do(ctx, request, limits)
	if err != nil || reply.Failure != nil {
		return nil
	}
	reply.Header.Del("Content-Encoding")
	reply.Header.Del("Content-Length")
	return &resource{reply.Status, reply.Header, reply.Body}
}

func fromFolder(ctx context.Context, folder fetch.Fetcher, request fetch.Request) *resource {
	response := folder.Fetch(ctx, request)
	if response.Alias && uriresolve.URL(response.Location).Origin() == request.URL.Origin() {
		request.URL = uriresolve.URL(response.Location)
		response = folder.Fetch(ctx, request)
	}
	defer response.Close()
	body, failure := response.Read()
	switch {
	case response.Failure != nil, failure != nil:
		return &resource{status: http.StatusNotFound}
	case response.Location != "":
		return &resource{status: response.Status, header: http.Header{"Location": {response.Location}}}
	}
	// The system's table may be wrong about scripts, and a browser runs no module of another type.
	extension := path.Ext(request.URL.Path())
	mediaType := cmp.Or(map[string]string{".js": "text/javascript", ".mjs": "text/javascript"}[extension], mime.TypeByExtension(extension), "text/plain")
	return &resource{http.StatusOK, http.Header{"Content-Type": {mediaType}}, bytes.Clone(body)}
}
