package crawl

import (
	"context"
	"net/http"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// Want is how much of a target is needed. Each includes those before it.
type Want uint8

// The wants.
const (
	Existence Want = iota // whether it is there
	Anchors               // what a fragment can point to
	Links                 // its own links
	Content               // its bytes, unparsed
)

// A Job asks for one hop. Like its [Result], it is plain data.
type Job struct {
	fetch.Request
	Want Want
	// Format overrides what the content type or the name says.
	Format extract.Format
}

// A Result is what a job found.
type Result struct {
	fetch.Answer
	// Document is nil if the target is no document or was not read.
	Document *extract.Document
	// Content is set if that was wanted.
	Content []byte
	// Unread says why a document was not read to its end.
	Unread report.Verdict

	response *fetch.Response // owns the memory of Document and Content
}

// Release gives back the memory of the result, which must not be used again.
func (r *Result) Release() {
	if r.response != nil {
		r.response.Close()
	}
}

// Visit does a job: it fetches, and extracts what is wanted.
func Visit(ctx context.Context, fetcher fetch.Fetcher, job Job) Result {
	response := fetcher.Fetch(ctx, job.Request)
	r := Result{Answer: response.Answer, response: response}
	format := formatOf(job, r.Answer)
	if r.Failure != nil || r.Location != "" || job.Want == Existence || format == extract.Unknown && job.Want != Content {
		response.Close() // now, since it may wait for the network
		r.response = nil
		return r
	}
	data, failure := response.Read()
	switch {
	case r.Status >= http.StatusMultipleChoices:
		// An error page is read only for its title.
	case failure != nil && (failure.Status == report.Broken || failure.Cause == fetch.Exhausted):
		r.Failure = failure
		return r
	case failure != nil:
		r.Unread = failure.Verdict
	}
	if job.Want == Content {
		r.Content = data
	} else if data != nil && (failure == nil || len(data) > 0) {
		r.parse(format, data)
	}
	return r
}

func (r *Result) parse(format extract.Format, data []byte) {
	if r.Status != 0 && r.ContentType == "" && !strings.HasPrefix(http.DetectContentType(data), "text/html") {
		return
	}
	var err error
	r.Document, err = extract.Parse(format, data, extract.Options{ContentType: r.ContentType})
	if err != nil && r.Unread.Status == report.OK {
		r.Unread = report.Unverified.Because(report.Unreadable, err.Error())
	}
}

// formatOf goes by what a browser would: the content type over HTTP, else the name.
func formatOf(job Job, a fetch.Answer) extract.Format {
	switch {
	case job.Format != extract.Unknown:
		return job.Format
	case a.Status == 0:
		return extract.FormatOfName(job.URL.Path())
	case a.ContentType == "" && mayBePage(job.URL):
		return extract.HTML // if its first bytes agree
	}
	return extract.FormatOfType(a.ContentType)
}
