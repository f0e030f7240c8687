package render

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/uriresolve"
)

// maxRequests stops a page that asks for more without end.
const maxRequests = 2000

// A load is one page in one tab, and the requests that it makes.
type load struct {
	*Renderer
	ctx     context.Context
	job     visit.Job
	fetcher fetch.Fetcher // of the page
	zone    fetch.Zone
	address uriresolve.URL // that the page has in the browser
	source  []byte
	cookies *session.Jar

	mu           sync.Mutex
	served       bool
	begun, ended int
	events
}

// events are what happened to a page that its document does not show.
type events struct {
	leftFor uriresolve.URL // where a script sent the reader
	// lacks is a script or data that the page did not get, and failed is one that its own site should have given.
	lacks, failed uriresolve.URL
}

// await waits until no request is in flight, and returns how many there were.
func (l *load) await(ctx context.Context) int {
	for ; ; time.Sleep(5 * time.Millisecond) {
		l.mu.Lock()
		begun, ended := l.begun, l.ended
		l.mu.Unlock()
		if begun == ended || ctx.Err() != nil {
			return begun
		}
	}
}

func (l *load) count(n *int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	*n++
	return *n
}

// answer replies to a request of the page. Only what can build the document is fetched.
func (l *load) answer(e *intercept.EventRequestPaused, isMain bool, send func(chromedp.Action[chromedp.Void])) {
	var reply *resource
	if l != nil {
		u, _ := uriresolve.Parse(e.Request.URL + e.Request.URLFragment)
		switch e.ResourceType {
		case network.ResourceTypeDocument:
			if isMain {
				reply = l.navigate(u)
			}
		case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeXHR, network.ResourceTypeFetch:
			defer l.count(&l.ended)
			if l.count(&l.begun) <= maxRequests {
				var allowed bool
				reply, allowed = l.subrequest(u, e.Request)
				isData := e.ResourceType == network.ResourceTypeXHR || e.ResourceType == network.ResourceTypeFetch
				if e.ResourceType != network.ResourceTypeStylesheet && reply.failed() || isData && reply.status >= http.StatusBadRequest {
					l.noteLack(u, allowed)
				}
			}
		}
	}
	if reply == nil {
		send(call(intercept.FailRequest, intercept.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonBlockedByClient}))
		return
	}
	params := intercept.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: int64(reply.status), ResponsePhrase: "-", Body: reply.body}
	for name, values := range reply.header {
		for _, value := range values {
			params.ResponseHeaders = append(params.ResponseHeaders, &intercept.HeaderEntry{Name: name, Value: value})
		}
	}
	send(call(intercept.FulfillRequest, params))
}

// navigate serves the page, which was fetched before. It notes any later navigation, and keeps the page in place.
func (l *load) navigate(u uriresolve.URL) *resource {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.served {
		l.served = true
		return &resource{http.StatusOK, http.Header{"Content-Type": {"text/html; charset=utf-8"}}, l.source}
	}
	if page, _ := u.CutFragment(); l.leftFor == "" && page != l.address {
		l.leftFor = u
	}
	return &resource{status: http.StatusNoContent}
}

// noteLack keeps the greatest URL, so that the order of requests makes no difference.
func (l *load) noteLack(u uriresolve.URL, allowed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lacks = max(l.lacks, u); allowed && u.Origin() == l.address.Origin() {
		l.failed = max(l.failed, u)
	}
}

func (l *load) subrequest(u uriresolve.URL, asked *network.Request) (r *resource, allowed bool) {
	request, ok := l.policy.Subrequest(&l.job, l.zone, u)
	if !ok || asked.Method != http.MethodGet {
		l.refused.CompareAndSwap(nil, new(asked.Method+" "+l.show(u)))
		return nil, false
	}
	if l.job.Folder != "" && u.IsBelow(l.job.Folder) {
		return fromFolder(l.ctx, l.fetcher, request), true
	}
	header := http.Header{}
	for name, value := range asked.Headers {
		header.Set(name, fmt.Sprint(value))
	}
	for _, name := range []string{"User-Agent", "Referer", "Accept-Encoding", "Sec-Ch-Ua", "Sec-Ch-Ua-Mobile", "Sec-Ch-Ua-Platform"} {
		header.Del(name)
	}
	maps.Copy(header, request.Header)
	request.Header = l.cookies.AddTo(header, u)
	return l.resources.get(l.ctx, request, l.policy.LimitsOf(u)), true
}

// show gives a URL of the page's own site as a path, since a folder's origin may be made up.
func (l *load) show(u uriresolve.URL) string {
	if u.Origin() == l.address.Origin() {
		return string(u.WithoutUserinfo()[len(u.Origin()):])
	}
	return u.Redacted()
}
