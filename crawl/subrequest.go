package crawl

import (
	"cmp"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Subrequest is one that a page itself makes in a browser.
type Subrequest struct {
	fetch.Request
	// RateLimit and Concurrency are those that are set for its host, or 0.
	RateLimit   float64
	Concurrency int
}

// Subrequest applies the rules of a run to a URL that a page asks for. The page
// came from a folder, or else from an address in zone. It returns false if the
// URL must not be requested.
func (o *Options) Subrequest(page Job, folder *fetch.Folder, zone fetch.Zone, u uriresolve.URL) (r Subrequest, ok bool) {
	r.URL, _ = u.CutFragment()
	if folder != nil && folder.Serves(u) {
		shown := u
		if strings.HasSuffix(u.Host(), virtualDomain) {
			shown = fetch.FileURL(folder.Dir) + u[len(folder.URL)-1:]
		}
		// A host would not serve .git or .env, and a script could send them anywhere.
		isHidden := strings.Contains(strings.ReplaceAll("/"+folder.NameOf(u), "/.well-known/", "/"), "/.")
		return r, !isHidden && !o.excludesShown(string(shown), fetch.FileURL(folder.Dir)+"/")
	}
	isOwn := folder == nil && u.Origin() == page.URL.Origin()
	switch {
	case !u.IsHTTP(), o.Offline, o.NoExternal && !isOwn, o.excludesShown(u.Redacted(), ""):
		return r, false
	case isOwn && (session.EndsSession(u) || session.AddressCommands(u, false)) && !(&session.Config{Allowed: o.AllowActions}).Allows(u):
		return r, false
	case isOwn:
		r.Header, r.Reach = page.Header, min(page.Reach, max(zone, o.reachAfter(false, zone)))
	case !o.ExcludePrivate:
		r.Reach = o.reachAfter(folder != nil, zone)
	}
	host := o.optionsFor(u)
	r.Header, r.RateLimit, r.Concurrency = session.Merge(host.Header, r.Header), cmp.Or(host.RateLimit, o.RateLimit), cmp.Or(host.Concurrency, o.HostConcurrency)
	return r, true
}
