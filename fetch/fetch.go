// Package fetch makes one hop to a URL, over HTTP or FTP or on disk, and puts
// what goes wrong in plain words. It follows no redirect, tries nothing twice,
// and knows nothing of documents.
package fetch

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Fetcher makes hops. It is safe for concurrent use.
type Fetcher interface {
	// Fetch returns a response, which must be closed, even for a failure.
	Fetch(ctx context.Context, r Request) *Response
}

// A Request asks for one URL.
type Request struct {
	URL    uriresolve.URL // without a fragment
	Header http.Header    // beyond what a browser would send
	// Form, if set, is sent with POST. Only a login does that.
	Form  url.Values
	Reach Zone // the most private zone that may be dialled
}

// An Answer is what one hop found. It is plain data.
type Answer struct {
	// Failure is set if there was no answer or, outside HTTP, a negative one.
	Failure *Failure
	// Status is the HTTP status, or that of a folder's redirect, and else 0.
	Status int
	// Location is where the answer leads, as it was sent.
	Location string
	// Refresh is the header that does what a meta refresh does.
	Refresh string
	// Alias is true if Location is another name of the same file, and no redirect.
	Alias bool
	// Listing is true for a directory that is shown as the list of its files.
	Listing bool
	// OverHTTP is true if a web server gave the answer, so that its content type says what it is.
	OverHTTP bool
	// IsEmpty is true if a server says that its 200 has no content.
	IsEmpty bool
	// Challenge is true if the headers are those of a bot wall.
	Challenge   bool
	ContentType string
	Cookies     []string // the Set-Cookie headers
	RobotsTags  []string // the X-Robots-Tag headers
	RetryAfter  time.Duration
	Zone        Zone // of the address that was dialled
	// CertificateExpires is zero without TLS.
	CertificateExpires time.Time
	// IncompleteChain is true if an intermediate certificate had to be fetched.
	IncompleteChain bool
}

// A Response is an answer and the content behind it, which is read only on request.
type Response struct {
	Answer
	// Header is that of an HTTP answer.
	Header http.Header
	read   func(*buffer) *Failure
	finish func()
	body   buffer
}

// Read returns the content, which is valid until Close. With a failure, it
// returns what had arrived by then.
func (r *Response) Read() ([]byte, *Failure) {
	if r.read == nil {
		return nil, nil
	}
	failure := r.read(&r.body)
	return r.body.data, failure
}

// Close gives back the connection and the memory of the response.
func (r *Response) Close() {
	if r.finish != nil {
		r.finish()
	}
	r.body.release()
}

// A Failure says why a hop failed, and what trying again could change.
type Failure struct {
	report.Verdict // if it stays so
	Cause          Cause
}

// A Cause sorts failures by what to do about them.
type Cause uint8

// The causes.
const (
	Final     Cause = iota // this URL will fail again
	Passing                // this request failed, and the next may not
	Silence                // the host took the request and sent nothing in time
	Busy                   // the host asks for fewer requests
	HostDown               // no connection could be made, for now
	HostGone               // no connection will be made
	NoRoute                // this machine has no route, or no reply from its resolver
	Lookup                 // the resolver replied that it could not tell
	Exhausted              // this machine is out of file descriptors or ports
	Guarded                // the address is more private than the request may reach
)

// Broken returns a final failure that breaks a link.
func Broken(reason report.Reason, message string) *Failure { return broken(Final, reason, message) }

// Unverified returns a final failure that leaves open whether a link works.
func Unverified(reason report.Reason, message string) *Failure {
	return unverified(Final, reason, message)
}

func broken(cause Cause, reason report.Reason, message string) *Failure {
	return &Failure{report.Broken.Because(reason, message), cause}
}

func unverified(cause Cause, reason report.Reason, message string) *Failure {
	return &Failure{report.Unverified.Because(reason, message), cause}
}

func failed(f *Failure) *Response { return &Response{Answer: Answer{Failure: f}} }
