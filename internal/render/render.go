package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
)

// A Renderer does the jobs of one run.
type Renderer struct {
	policy    visit.Policy
	timeout   time.Duration
	browser   *browser
	resources *resources
	refused   atomic.Pointer[string]
}

// NewRenderer returns a renderer that starts the program when a page first needs it.
func NewRenderer(program string, network fetch.Config, policy visit.Policy) *Renderer {
	return &Renderer{policy: policy, timeout: cmp.Or(network.Timeout, fetch.DefaultTimeout), browser: newBrowser(program), resources: newResources(network, policy.Schedule)}
}

// Start starts the browser now, and so tells whether it can.
func (r *Renderer) Start() error {
	r.browser.mu.Lock()
	defer r.browser.mu.Unlock()
	return r.browser.start()
}

// Close ends the browser.
func (r *Renderer) Close() {
	r.browser.mu.Lock()
	defer r.browser.mu.Unlock()
	r.browser.close()
	r.resources.close()
}

// Refused returns the method and URL of some request of a page that was not made, or "".
func (r *Renderer) Refused() string { return *cmp.Or(r.refused.Load(), new(string)) }

// Visit is a [visit.Visitor]. It fetches a page as ever, and then lets its scripts run.
func (r *Renderer) Visit(ctx context.Context, fetcher fetch.Fetcher, job visit.Job) visit.Result {
	result := visit.Visit(ctx, fetcher, job)
	if !needsBrowser(job, &result) || job.Folder == "" && !result.OverHTTP {
		return result
	}
	var cookies session.Jar // that came with the page
	cookies.Keep(job.URL, result.Cookies)
	// The page's own requests may need the memory that it holds.
	written, source := result.Document, bytes.Clone(result.Document.Source)
	written.Detach()
	written.Source = source
	result.Release()

	var l *load
	var live snapshot
	err := errHung
	for try := 0; try < 2 && err != nil; try++ { // a second tab, if the first crashes or hangs
		l = &load{Renderer: r, ctx: ctx, job: job, fetcher: fetcher, zone: result.Zone, address: cmp.Or(job.Address, job.URL), source: source, cookies: &cookies}
		err = r.browser.use(ctx, func(t *tab) (err error) {
			live, err = t.show(ctx, l, r.timeout)
			return err
		})
	}
	switch {
	case errors.Is(err, errHung):
		result.Unread = report.Unverified.Because(report.Timeout, errHung.Error())
	case err != nil:
		result.Unread = report.Unverified.Because(report.Unreadable, "the browser crashes on the page")
	case len(live.HTML) > fetch.MaxNetworkSize:
		result.Unread = report.Unverified.Because(report.TooLarge, "the page's scripts make it larger than the limit of 64 MiB")
	default:
		l.conclude(&result, live)
	}
	return result
}

func needsBrowser(job visit.Job, result *visit.Result) bool {
	d := result.Document
	return job.Own && d != nil && d.Format == extract.HTML && result.Status < http.StatusMultipleChoices && result.Unread.Status == report.OK &&
		(d.Scripted || bytes.Contains(d.Source, []byte("onload"))) &&
		!slices.ContainsFunc(d.Links, func(l extract.Link) bool { return l.Kind == extract.Refresh })
}
