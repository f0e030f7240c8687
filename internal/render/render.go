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

	"golang.org/x/net/html"
	"golang.org/x/sync/semaphore"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Renderer does the jobs of one run.
type Renderer struct {
	options   *crawl.Options
	browser   *browser
	resources resources
	refused   atomic.Pointer[string]
}

// NewRenderer returns a renderer that starts the program when a page first needs it.
func NewRenderer(program string, options *crawl.Options) *Renderer {
	return &Renderer{
		options: options, browser: newBrowser(program),
		resources: resources{network: fetch.NewNetwork(options.Network), slots: semaphore.NewWeighted(inFlight), cached: map[string]*resource{}},
	}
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
	// The page's own requests may need the memory that it holds.
	written, source := result.Document, bytes.Clone(result.Document.Source)
	written.Detach()
	written.Source = source
	result.Release()

	live, leftFor, err := r.render(ctx, func() *load {
		return &load{Renderer: r, ctx: ctx, job: job, folder: folder, zone: result.Zone, address: addressOf(job.URL, folder), source: source}
	})
	switch {
	case errors.Is(err, errHung):
		result.Unread = report.Unverified.Because(report.Timeout, errHung.Error())
	case err != nil:
		result.Unread = report.Unverified.Because(report.Unreadable, "the browser crashes on the page")
	case len(live.HTML) > fetch.MaxNetworkSize:
		result.Unread = report.Unverified.Because(report.TooLarge, "the page's scripts make it larger than the limit of 64 MiB")
	default:
		replace(&result, job, live, leftFor)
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

// render tries a second tab if the first crashes or hangs.
func (r *Renderer) render(ctx context.Context, newLoad func() *load) (live snapshot, leftFor uriresolve.URL, err error) {
	for range 2 {
		l := newLoad()
		err = r.browser.use(ctx, func(t *tab) (err error) {
			live, err = t.show(ctx, l, cmp.Or(r.options.Network.Timeout, fetch.DefaultTimeout))
			return err
		})
		if err == nil {
			l.mu.Lock()
			defer l.mu.Unlock()
			return live, l.leftFor, nil
		}
	}
	return live, "", err
}

// replace puts the live document in the place of the written one. A link that is in both keeps its line and column.
func replace(result *crawl.Result, job crawl.Job, live snapshot, leftFor uriresolve.URL) {
	head := `<html id="` + html.EscapeString(live.ID) + `">`
	if leftFor != "" {
		head += `<meta http-equiv=refresh content="0;url=` + html.EscapeString(string(leftFor)) + `">`
	}
	written := result.Document
	if result.Parse(job, []byte(head+live.HTML)); result.Document == nil {
		result.Document = written
		return
	}
	d := result.Document
	d.Detach()
	d.Source, d.Encoding = written.Source, written.Encoding
	if base, _ := uriresolve.Parse(live.Base); base.IsHTTP() && base.Directory() != job.URL.Directory() {
		d.Base = live.Base // a router has moved the page
	}
	places := map[string][]extract.Place{}
	for i, l := range written.Links {
		places[l.Href] = append(places[l.Href], written.Places[i])
	}
	for i, l := range d.Links {
		var at extract.Place
		if left := places[l.Href]; len(left) > 0 {
			at, places[l.Href] = left[0], left[1:]
		}
		d.Places[i].Line, d.Places[i].Column = at.Line, at.Column
	}
	if live.unsettled {
		result.Unread = report.Unverified.Because(report.Timeout, "the page was still loading when the time was up")
	}
}
