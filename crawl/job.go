package crawl

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/prune"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
)

// Want is how much of a target is needed. Each includes those before it.
type Want uint8

// The wants.
const (
	Existence Want = iota // whether it is there
	Anchors               // what a fragment can point to
	Assets                // its own links, unless it is a page or a feed
	Links                 // its own links
	Content               // its bytes, unparsed
)

// A Job asks for one hop. Like its [Result], it is plain data.
type Job struct {
	fetch.Request
	Want Want
	// Words asks for the visible text too, for a text fragment.
	Words bool
	// As is the format to take it for if neither its content type nor its name tells.
	As    extract.Format
	Slugs extract.SlugStyle
	// Own is true for a URL of the own site.
	Own bool
	// Suspect is true for a page that may be part of a trap.
	Suspect bool
}

// wantsLinks reports whether the job asks for the links of a document of this format.
func (j *Job) wantsLinks(format extract.Format) bool {
	isAsset := format == extract.CSS || format == extract.Manifest || format == extract.PDF || format == extract.Sitemap && j.As == extract.Sitemap
	return format != extract.Code && (j.Want == Links || j.Want == Assets && isAsset)
}

// reads reports whether the job needs the content of a target of this format.
func (j *Job) reads(format extract.Format, status int) bool {
	switch {
	case j.Want == Content:
		return true
	case j.Want == Existence, format == extract.Unknown:
		return false
	}
	// Over HTTP, only markup has anchors that a browser would show.
	return format.IsMarkup() || status == 0 || j.wantsLinks(format) || format == extract.XML && j.wantsLinks(j.As)
}

// A Result is what a job found.
type Result struct {
	fetch.Answer
	// Format is what the target is, whether or not it was read.
	Format extract.Format
	// Document is nil if the target is no document or was not read.
	Document *extract.Document
	// Content is set if that was wanted.
	Content []byte
	// Unread says why a document was not read to its end.
	Unread report.Verdict
	// Doubt says why anchors may be lacking in one that was.
	Doubt report.Verdict
	// Disguise is the verdict on a page that is a bot wall, or says that it was not found.
	Disguise report.Verdict
	// Login says how far the page is there to ask for one.
	Login session.PageKind
	// Fingerprint stands for the words of a suspect page.
	Fingerprint uint64
	// Took is how long the answer took to come.
	Took time.Duration

	response *fetch.Response // owns the memory of Document and Content
}

// Release gives back the memory of the result, which must not be used again.
func (r *Result) Release() {
	if r.response != nil {
		r.response.Close()
		r.response = nil
	}
}

// A Visitor does jobs: in a browser, say, or on another machine. It must be safe for concurrent use.
type Visitor func(ctx context.Context, fetcher fetch.Fetcher, job Job) Result

// Visit is the plain [Visitor]: it fetches, and extracts what is wanted.
func Visit(ctx context.Context, fetcher fetch.Fetcher, job Job) Result {
	began := time.Now()
	response := fetcher.Fetch(ctx, job.Request)
	r := Result{Answer: response.Answer, response: response, Took: time.Since(began)}
	r.Format = formatOf(job, r.Answer)
	if r.Failure != nil || r.Location != "" || !job.reads(r.Format, r.Status) {
		r.Release() // now, since it may wait for the network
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
		r.Parse(job, data)
	}
	return r
}

// Parse fills in all that the result has to say of its content.
func (r *Result) Parse(job Job, data []byte) {
	var err error
	if r.Format == extract.HTML && r.Status != 0 && r.ContentType == "" && !strings.HasPrefix(http.DetectContentType(data), "text/html") {
		err = extract.ErrOther
	} else {
		r.Document, err = extract.Parse(r.Format, data, extract.Options{ContentType: r.ContentType, Slugs: job.Slugs, Words: job.Words})
	}
	if errors.Is(err, extract.ErrOther) {
		r.Format = extract.Unknown
	} else if err != nil && r.Unread.Status == report.OK {
		r.Unread = report.Unverified.Because(report.Unreadable, err.Error())
	}
	if r.Document != nil && r.Status != 0 {
		r.Disguise, r.Login = unmask(job.URL, r.Document), session.KindOf(job.URL, r.Status, r.Document)
	}
	if r.Document != nil && job.Suspect {
		r.Fingerprint = prune.WordsPrint(r.Document.Source)
	}
}

// vagueTypes are what servers send for a file that they know nothing about.
var vagueTypes = []string{"", "text/plain", "application/octet-stream", "application/json", "application/gzip", "application/x-gzip"}

// formatOf goes by what a browser would: the content type over HTTP, else the name.
func formatOf(job Job, a fetch.Answer) extract.Format {
	if a.Status == 0 {
		format := cmp.Or(extract.FormatOfName(job.URL.Path()), job.As)
		if format == extract.Unknown && !isBinaryName(job.URL.Path()) {
			return extract.Code
		}
		return format
	}
	mediaType, _, _ := strings.Cut(a.ContentType, ";")
	mediaType = strings.ToLower(strings.TrimSpace(mediaType))
	if !slices.Contains(vagueTypes, mediaType) {
		return extract.FormatOfType(mediaType)
	}
	switch named := extract.FormatOfName(job.URL.Path()); {
	case named != extract.Unknown && !named.IsMarkup():
		return named
	case mediaType == "" && mayBePage(job.URL):
		return extract.HTML // if its first bytes agree
	}
	return job.As
}
