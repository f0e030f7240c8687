package visit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Filter has the patterns that leave links out.
type Filter struct {
	Exclude, Include []*regexp.Regexp
	// Top is the file: URL of the directory that holds all local inputs. A pattern
	// such as github\.com may match it by chance, and was not meant for every file below.
	Top uriresolve.URL
}

// IsEmpty reports whether the filter leaves out nothing.
func (f *Filter) IsEmpty() bool { return len(f.Exclude)+len(f.Include) == 0 }

// Includes reports whether the user has asked for a link by a pattern.
func (f *Filter) Includes(shown string) bool {
	return slices.ContainsFunc(f.Include, func(pattern *regexp.Regexp) bool { return pattern.MatchString(shown) })
}

// Excludes judges a link as a report would show it.
func (f *Filter) Excludes(shown string) bool {
	top := ""
	if f.Top != "" && strings.HasPrefix(shown, "file:") {
		top = string(f.Top.SharedDirectory(uriresolve.URL(shown)))
	}
	matches := func(pattern *regexp.Regexp) bool {
		if !pattern.MatchString(shown) {
			return false
		}
		isChance := top != "" && !strings.Contains(pattern.String(), "file:") && pattern.MatchString(top)
		return !isChance || pattern.MatchString("file:///"+strings.TrimPrefix(shown, top))
	}
	if slices.ContainsFunc(f.Include, matches) {
		return false
	}
	return len(f.Exclude) == 0 && len(f.Include) > 0 || slices.ContainsFunc(f.Exclude, matches)
}

// A Policy is what a run allows of requests. It binds those too that a page makes in a browser.
type Policy struct {
	Filter
	Offline, NoExternal, ExcludePrivate, AllowPrivate bool
	AllowActions                                      session.Allowed
	Hosts                                             session.Hosts
	// RateLimit and HostConcurrency are for the hosts that have none of their own.
	RateLimit       float64
	HostConcurrency int
	Schedule        schedule.Config
}

// LimitsOf returns the pace that the user has set for the host of a URL.
func (p *Policy) LimitsOf(u uriresolve.URL) schedule.Limits {
	host := p.Hosts.For(u)
	return schedule.Limits{Concurrency: cmp.Or(host.Concurrency, p.HostConcurrency), Rate: cmp.Or(host.RateLimit, p.RateLimit)}
}

// ReachAfter returns how private an address a link or a redirect may lead to, from
// a local file or else from an answer in this zone. None leads to a link-local one.
func (p *Policy) ReachAfter(isLocal bool, zone fetch.Zone) fetch.Zone {
	switch {
	case p.AllowPrivate:
		return fetch.LinkLocal
	case isLocal:
		return fetch.Loopback
	}
	return min(zone, fetch.Loopback)
}

// Subrequest returns the request for a URL that a page asks for, which came from
// an address in zone. It returns false if the URL must not be requested.
func (p *Policy) Subrequest(page *Job, zone fetch.Zone, u uriresolve.URL) (r fetch.Request, ok bool) {
	r.URL, _ = u.CutFragment()
	if page.Folder != "" && u.IsBelow(page.Folder) {
		// A host would not serve .git or .env, and a script could send them anywhere.
		name := uriresolve.Unescape(u.Path()[len(page.Folder.Path())-1:])
		isHidden := strings.Contains(strings.ReplaceAll(name, "/.well-known/", "/"), "/.")
		return r, !isHidden && !p.Excludes(string(u.Rebased(page.Folder, page.Shown)))
	}
	isOwn := !page.IsLocal && u.Origin() == page.URL.Origin()
	switch {
	case !u.IsHTTP(), p.Offline, p.NoExternal && !isOwn, p.Excludes(u.Redacted()):
		return r, false
	case isOwn && (session.EndsSession(u) || session.AddressCommands(u, false)) && !p.AllowActions.Match(u):
		return r, false
	case isOwn:
		r.Header, r.Reach = page.Header, min(page.Reach, max(zone, p.ReachAfter(false, zone)))
	case !p.ExcludePrivate:
		r.Reach = p.ReachAfter(page.IsLocal, zone)
	}
	r.Header = session.Merge(p.Hosts.For(u).Header, r.Header)
	return r, true
}
