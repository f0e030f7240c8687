package journal

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// isRecordable leaves out files, which may have been edited, and robots.txt, which binds as it is today.
func isRecordable(job *visit.Job) bool {
	return !job.IsLocal && job.Want != visit.Content && job.URL == job.URL.WithoutUserinfo()
}

// isLasting reports whether a result is a good answer that owes nothing to the moment or to a lapsed login.
func isLasting(job *visit.Job, r *visit.Result) bool {
	switch {
	case r.Failure != nil, r.Challenge, r.Login.AsksForLogin(), r.Unread.Worse(r.Doubt).Worse(r.Disguise).Status != report.OK:
		return false
	case r.Location != "":
		to, flaw := uriresolve.NewBase(job.URL, nil).Resolve(r.Location)
		return (r.Status == http.StatusMovedPermanently || r.Status == http.StatusPermanentRedirect) && flaw == nil && !session.MayBeGate(to)
	}
	return r.Status < http.StatusMultipleChoices
}

// A cookieWatch picks the answers that must be asked for again for the sake of their cookies, which are never written.
type cookieWatch struct {
	seen map[cookieName]bool
	// detours are the URLs whose redirect set a cookie. It may lead back to them, and that answer must not stand for the first.
	detours map[uriresolve.URL]bool
}

type cookieName struct{ origin, name string }

// needs reports whether a result takes part in a redirect with cookies, or is the own site's first to set one of some name.
func (w *cookieWatch) needs(job *visit.Job, r *visit.Result) (needed bool) {
	if len(r.Cookies) > 0 && r.Location != "" {
		w.detours[job.URL] = true
	}
	for _, line := range r.Cookies {
		name, _, _ := strings.Cut(line, "=")
		if c := (cookieName{job.URL.Origin(), name}); job.Own && !w.seen[c] {
			w.seen[c], needed = true, true
		}
	}
	return needed || w.detours[job.URL]
}

// A record is what is written of a result.
type record struct {
	Result visit.Result
	Links  []byte // of its document, packed
}

// fill makes the record that of a result, with which it shares memory. It returns
// false if that would not do in the result's place, or would hold a password.
func (c *record) fill(job *visit.Job, r *visit.Result) (ok bool) {
	c.Result, c.Links = *r, c.Links[:0]
	c.Result.Cookies, c.Result.Took = nil, 0
	if r.Document == nil {
		return !hasLogin(r.Location)
	}
	d := *r.Document
	if slices.ContainsFunc(d.Links, func(l extract.Link) bool { return l.Kind == extract.Refresh }) {
		return false // it may lead to a login page
	}
	if job.WantsLinks(d.Format) {
		if c.Links, ok = appendLinks(c.Links, &d); !ok {
			return false
		}
	}
	d.Links, d.Places, d.Source, c.Result.Document = nil, nil, nil, &d
	return !slices.ContainsFunc([]string{d.Base, d.Canonical, d.Text, r.Refresh}, hasLogin) && !markupHasLogin(d.Title) && !markupHasLogin(d.Heading)
}

// hasLogin reports whether a text has a URL with a login in it.
func hasLogin(text string) bool {
	return strings.Contains(text, "@") && uriresolve.Redact(text) != text
}

func markupHasLogin(markup []byte) bool {
	return bytes.IndexByte(markup, '@') >= 0 && hasLogin(string(markup))
}
