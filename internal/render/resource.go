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

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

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
)

// resources fetches what pages ask for. They share most of it, so each answer is kept while there is room.
type resources struct {
	network *fetch.Network
	slots   *semaphore.Weighted
	flights singleflight.Group

	mu     sync.Mutex
	cached map[string]*resource
	size   int
}

// get returns nil if there is no answer.
func (rs *resources) get(ctx context.Context, request fetch.Request) *resource {
	key := fmt.Sprint(request)
	found, _, _ := rs.flights.Do(key, func() (any, error) {
		rs.mu.Lock()
		r := rs.cached[key]
		rs.mu.Unlock()
		if r != nil {
			return r, nil
		}
		r = rs.fetch(ctx, request)
		rs.mu.Lock()
		defer rs.mu.Unlock()
		if r != nil && r.status < http.StatusTooManyRequests && rs.size+len(r.body) < maxCached {
			rs.cached[key], rs.size = r, rs.size+len(r.body)+len(key)
		}
		return r, nil
	})
	return found.(*resource)
}

func (rs *resources) fetch(ctx context.Context, request fetch.Request) *resource {
	if rs.slots.Acquire(ctx, 1) != nil {
		return nil
	}
	defer rs.slots.Release(1)
	response := rs.network.Fetch(ctx, request)
	defer response.Close()
	body, failure := response.Read()
	if response.Failure != nil || failure != nil && response.Status < http.StatusMultipleChoices {
		return nil
	}
	header := response.Header.Clone()
	header.Del("Content-Encoding")
	header.Del("Content-Length")
	return &resource{response.Status, header, bytes.Clone(body)}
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
