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
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/fetch"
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
	tries     = 3
)

// resources fetches what pages ask for. They share most of it, so each answer is kept while there is room.
type resources struct {
	network *fetch.Network
	flights singleflight.Group

	mu     sync.Mutex
	cached map[string]*resource
	size   int
	paces  map[string]*pace // by origin
}

type pace struct {
	slots *semaphore.Weighted
	rate  *rate.Limiter
}

func newResources(config fetch.Config) *resources {
	return &resources{network: fetch.NewNetwork(config), cached: map[string]*resource{}, paces: map[string]*pace{}}
}

func (rs *resources) paceOf(request crawl.Subrequest) *pace {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	origin := request.URL.Origin()
	if rs.paces[origin] == nil {
		rs.paces[origin] = &pace{semaphore.NewWeighted(int64(cmp.Or(request.Concurrency, inFlight))), rate.NewLimiter(cmp.Or(rate.Limit(request.RateLimit), rate.Inf), 1)}
	}
	return rs.paces[origin]
}

// failed reports whether there was no answer, or one that says nothing of what was asked for.
func (r *resource) failed() bool { return r == nil || r.status >= http.StatusTooManyRequests }

// get returns nil if there is no answer.
func (rs *resources) get(ctx context.Context, request crawl.Subrequest) *resource {
	key := fmt.Sprint(request)
	found, _, _ := rs.flights.Do(key, func() (any, error) {
		rs.mu.Lock()
		r := rs.cached[key]
		rs.mu.Unlock()
		if r != nil {
			return r, nil
		}
		r, mayPass := rs.fetch(ctx, request)
		for try := 1; mayPass && try < tries && ctx.Err() == nil; try++ {
			time.Sleep(time.Duration(try) * 500 * time.Millisecond)
			r, mayPass = rs.fetch(ctx, request)
		}
		rs.mu.Lock()
		defer rs.mu.Unlock()
		if !r.failed() && rs.size+len(r.body) < maxCached {
			rs.cached[key], rs.size = r, rs.size+len(r.body)+len(key)
		}
		return r, nil
	})
	return found.(*resource)
}

func (rs *resources) fetch(ctx context.Context, request crawl.Subrequest) (r *resource, mayPass bool) {
	pace := rs.paceOf(request)
	if pace.rate.Wait(ctx) != nil || pace.slots.Acquire(ctx, 1) != nil {
		return nil, false
	}
	defer pace.slots.Release(1)
	response := rs.network.Fetch(ctx, request.Request)
	defer response.Close()
	body, failure := response.Read()
	if failure = cmp.Or(response.Failure, failure); failure != nil && response.Status < http.StatusMultipleChoices {
		return nil, failure.Cause == fetch.Passing
	}
	header := response.Header.Clone()
	header.Del("Content-Encoding")
	header.Del("Content-Length")
	r = &resource{response.Status, header, bytes.Clone(body)}
	return r, r.failed()
}

func fromFolder(ctx context.Context, folder *fetch.Folder, request fetch.Request) *resource {
	response := folder.Fetch(ctx, request)
	if response.Alias {
		request.URL = uriresolve.URL(response.Location)
		response = folder.Fetch(ctx, request)
	}
	defer response.Close()
	body, failure := response.Read()
	switch {
	case response.Failure != nil, failure != nil, response.Directory:
		return &resource{status: http.StatusNotFound}
	case response.Location != "":
		return &resource{status: response.Status, header: http.Header{"Location": {response.Location}}}
	}
	// The system's table may be wrong about scripts, and a browser runs no module of another type.
	extension := path.Ext(request.URL.Path())
	mediaType := cmp.Or(map[string]string{".js": "text/javascript", ".mjs": "text/javascript"}[extension], mime.TypeByExtension(extension), "text/plain")
	return &resource{http.StatusOK, http.Header{"Content-Type": {mediaType}}, bytes.Clone(body)}
}
