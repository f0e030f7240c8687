package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"path"
	"slices"
	"sync/atomic"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Renderer does the jobs of one run.
type Renderer struct {
	options   *crawl.Options
	browser   *browser
	resources *resources
	refused   atomic.Pointer[string]
}

// NewRenderer returns a renderer that starts the program when a page first needs it.
func NewRenderer(program string, options *crawl.Options) *Renderer {
	return &Renderer{options: options, browser: newBrowser(program), resources: newResources(options.Network)}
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
	r.resources.network.Close()
}

// Refused returns the method and URL of some request of a page that was not made, or "".
func (r *Renderer) Refused() string { return *cmp.Or(r.refused.Load(), new(string)) }

// Visit is a [crawl.Visitor]. It fetches a page as ever, and then lets its scripts run.
func (r *Renderer) Visit(ctx context.Context, fetcher fetch.Fetcher, job crawl.Job) crawl.Result {
	result := crawl.Visit(ctx, fetcher, job)
	folder, _ := fetcher.(*fetch.Folder)
	if !needsBrowser(job, &result) || folder == nil && result.Status == 0 {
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
		l = &load{Renderer: r, ctx: ctx, job: job, folder: folder, zone: result.Zone, address: addressOf(job.URL, folder), source: source, cookies: &cookies}
		err = r.browser.use(ctx, func(t *tab) (err error) {
			live, err = t.show(ctx, l, cmp.Or(r.options.Network.Timeout, fetch.DefaultTimeout))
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

func needsBrowser(job crawl.Job, result *crawl.Result) bool {
	d := result.Document
	return job.Own && d != nil && d.Format == extract.HTML && result.Status < http.StatusMultipleChoices && result.Unread.Status == report.OK &&
		(d.Scripted || bytes.Contains(d.Source, []byte("onload"))) &&
		!slices.ContainsFunc(d.Links, func(l extract.Link) bool { return l.Kind == extract.Refresh })
}

// addressOf gives an index file the address of its directory, which is what a script's router expects.
func addressOf(u uriresolve.URL, folder *fetch.Folder) uriresolve.URL {
	if folder != nil && slices.Contains(folder.IndexFiles, path.Base(u.Path())) {
		return u.Directory()
	}
	return u
}
