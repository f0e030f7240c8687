package crawl

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A link is an [extract.Link] resolved.
type link struct {
	url uriresolve.URL // with its fragment; empty if it does not parse
	// form is the verdict that the link has without a request, or nil.
	form *report.Verdict
	// follow is true if its target is to be checked too.
	follow bool
}

var (
	excluded    = report.Skipped.Because(report.Excluded, "the link is excluded")
	posted      = report.Skipped.Because(report.Post, "the address takes a POST, which is never sent")
	localFile   = report.Skipped.Because(report.Unsafe, "a remote page cannot lead to a local file")
	outsideSite = report.Unverified.Because(report.OutsideSite, "the link leaves the path of --site-url")
	insecure    = report.Warning.Because(report.Insecure, "the link uses http, not https")
)

// A resolver resolves the links of one document.
type resolver struct {
	*crawler
	base   *uriresolve.Base
	page   uriresolve.URL
	folder *folder // that holds the page, if any
	// disk is the page's file, if ".." may leave the folder.
	disk *uriresolve.Base
	// root is where "/x" starts, if that is not the page's folder.
	root   *uriresolve.Base
	remote bool
}

func (c *crawler) resolveLinks(t *task) {
	d := t.Document
	refresh := slices.IndexFunc(d.Links, func(l extract.Link) bool { return l.Kind == extract.Refresh })
	if refresh < 0 && t.job.Want < Links {
		return
	}
	r := c.newResolver(t)
	if refresh >= 0 {
		t.refresh = r.resolve(&d.Links[refresh])
	}
	if t.job.Want == Links {
		t.links = make([]link, len(d.Links))
		for i := range d.Links {
			t.links[i] = r.resolve(&d.Links[i])
		}
	}
}

func (c *crawler) newResolver(t *task) *resolver {
	d, page := t.Document, t.job.URL
	if d.Format == extract.URLList {
		return &resolver{crawler: c, base: new(uriresolve.Base), remote: t.Status != 0}
	}
	// Browsers send queries in the page's encoding, unless that is UTF-16.
	encoding, name := charset.Lookup(d.Encoding)
	if strings.HasPrefix(name, "utf-") {
		encoding = nil
	}
	r := &resolver{crawler: c, base: uriresolve.NewBase(page, encoding), page: page, folder: c.site.folderOf(page)}
	r.remote = r.folder == nil && page.Scheme() != "file"
	if d.Base != "" {
		if u, _ := r.base.Resolve(d.Base); u.Fetched() {
			r.base = uriresolve.NewBase(u, encoding)
		}
	} else if r.folder != nil && t.loose {
		r.disk = uriresolve.NewBase(r.folder.fileURL(page), encoding)
	}
	if r.folder != nil && r.folder.root != nil && d.Base == "" {
		r.root = uriresolve.NewBase(r.folder.root.URL, encoding)
	}
	return r
}

func (r *resolver) resolve(l *extract.Link) link {
	u, flaw := r.locate(l.Href)
	form := report.JudgeForm(u, flaw)
	var skip *report.Verdict
	switch {
	case r.excludes(u, l.Href):
		return link{url: u, form: &excluded}
	case flaw.Fatal() || !u.Fetched():
		return link{url: u, form: new(form)}
	case l.Kind == extract.Post:
		skip = &posted
	case r.remote && r.site.isLocal(u):
		skip = &localFile
	case r.Offline && r.folder != nil && !r.folder.virtual && !r.site.isLocal(u) && r.site.folderOf(u) == nil && isRelative(l.Href):
		skip = &outsideSite
	}
	if r.RequireHTTPS && strings.EqualFold(uriresolve.SchemeOf(l.Href), "http") {
		form = r.worse(form, insecure)
	}
	switch {
	case skip != nil:
		return link{url: u, form: new(r.worse(form, *skip))}
	case form.Status != report.OK:
		return link{url: u, form: new(form), follow: true}
	}
	return link{url: u, follow: true}
}

// locate resolves as a browser does, but for the two ways in which a file on
// disk differs from a page on a host.
func (r *resolver) locate(href string) (uriresolve.URL, *uriresolve.Flaw) {
	if r.root != nil && strings.HasPrefix(href, "/") {
		return r.root.Resolve(href)
	}
	u, flaw := r.base.Resolve(href)
	if r.disk != nil && isRelative(href) && !strings.HasPrefix(href, "/") && !flaw.Fatal() &&
		(!r.folder.Serves(u) || flaw != nil && uriresolve.ClimbsAboveRoot(href, r.page)) {
		u, flaw = r.disk.Resolve(href)
		u = r.site.adopt(u)
	}
	return u, flaw
}

func isRelative(href string) bool {
	return uriresolve.SchemeOf(href) == "" && !strings.HasPrefix(href, "//")
}

// excludes matches the URL that a report would show, or the link as written if it has none.
func (c *crawler) excludes(u uriresolve.URL, href string) bool {
	if len(c.Exclude) == 0 && len(c.Include) == 0 {
		return false
	}
	shown := cmp.Or(c.site.show(u), href)
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(shown) }
	if slices.ContainsFunc(c.Include, matches) {
		return false
	}
	return len(c.Exclude) == 0 || slices.ContainsFunc(c.Exclude, matches)
}

// reachFrom returns how private an address a link may lead to, on a page from
// this zone. No link leads to a link-local one.
func (c *crawler) reachFrom(zone fetch.Zone) fetch.Zone {
	if c.AllowPrivate {
		return fetch.LinkLocal
	}
	return min(zone, fetch.Loopback)
}
