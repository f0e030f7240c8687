package crawl

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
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
	root             *uriresolve.Base
	remote, markdown bool
}

func (c *crawler) resolveLinks(t *task) {
	d := t.Document
	refresh := slices.IndexFunc(d.Links, func(l extract.Link) bool { return l.Kind == extract.Refresh })
	wanted := t.job.wantsLinks(d.Format)
	if refresh < 0 && !wanted {
		return
	}
	r := c.newResolver(t)
	if refresh >= 0 {
		t.refresh = r.resolve(&d.Links[refresh])
	}
	if wanted {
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
	r.remote, r.markdown = r.folder == nil && page.Scheme() != "file", d.Format == extract.Markdown
	if d.Base != "" {
		if u, _ := r.base.Resolve(d.Base); u.Fetched() {
			r.base, t.base = uriresolve.NewBase(u, encoding), u
		}
	} else if r.folder != nil && (t.loose || r.markdown) {
		r.disk = uriresolve.NewBase(r.folder.fileURL(page), encoding)
	}
	if r.folder != nil && r.folder.root != nil && d.Base == "" {
		r.root = uriresolve.NewBase(r.folder.root.URL, encoding)
	}
	return r
}

func (r *resolver) resolve(l *extract.Link) link {
	u, flaw := r.locate(l.Reference())
	if len(r.Remaps) > 0 && !flaw.Fatal() {
		u, flaw = r.remap(u, flaw)
	}
	verdict := report.JudgeForm(u, flaw)
	var skip report.Verdict
	switch {
	case l.Kind == extract.Ignored:
		return link{url: u, form: &form{Verdict: ignored}}
	case r.excludes(u, l.Href):
		return link{url: u, form: &form{Verdict: excluded}}
	case flaw.Fatal() || !u.Fetched():
		return link{url: u, form: &form{Verdict: verdict}}
	case l.Kind == extract.Post:
		skip = posted
	case l.Kind == extract.Font:
		u, _ = u.CutFragment()
	}
	switch {
	case r.remote && r.site.isLocal(u):
		skip = localFile
	case r.Offline && r.folder != nil && !r.folder.virtual && u.Origin() == r.page.Origin() && !r.folder.Serves(u) && isRelative(l.Href):
		skip = outsideSite
	}
	if r.RequireHTTPS && strings.EqualFold(uriresolve.SchemeOf(l.Href), "http") {
		verdict = r.worse(verdict, insecure)
	}
	switch {
	case skip.Status != report.OK:
		return link{url: u, form: &form{Verdict: r.worse(verdict, skip)}}
	case verdict.Status != report.OK:
		return link{u, &form{Verdict: verdict}, true}
	case l.Kind == extract.Submit:
		return link{u, &emptyForm, true}
	case r.markdown && strings.HasPrefix(string(u), "file:") && forgeLink().MatchString(l.Href):
		return link{u, &forgePage, true}
	}
	return link{url: u, follow: true}
}

// remap applies the first --remap that matches the URL as a report would show it.
func (r *resolver) remap(u uriresolve.URL, flaw *uriresolve.Flaw) (uriresolve.URL, *uriresolve.Flaw) {
	shown := string(r.site.real(u))
	for _, m := range r.Remaps {
		if m.Pattern.MatchString(shown) {
			mapped, mappedFlaw := uriresolve.Parse(m.Pattern.ReplaceAllString(shown, m.Replacement))
			if mappedFlaw.Fatal() {
				return u, &uriresolve.Flaw{Kind: mappedFlaw.Kind, Message: "after --remap, " + mappedFlaw.Message}
			}
			return r.site.adopt(mapped), flaw
		}
	}
	return u, flaw
}

// locate resolves as a browser does, but for the ways in which a file on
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
	if r.markdown && strings.Contains(href, ".md/") && r.site.isLocal(u) {
		// GitHub and MkDocs both take "page.md/" for the file.
		if path, fragment := u.CutFragment(); strings.HasSuffix(string(path), ".md/") {
			u = path[:len(path)-1] + uriresolve.URL(fragment)
		}
	}
	return u, flaw
}

func isRelative(href string) bool {
	return uriresolve.SchemeOf(href) == "" && !strings.HasPrefix(href, "//")
}

// excludes matches the URL that a report would show, or the link as written if it has none.
func (c *crawler) excludes(u uriresolve.URL, href string) bool {
	return len(c.Exclude)+len(c.Include) > 0 && c.excludesShown(cmp.Or(c.site.show(u), href), c.site.top)
}

// excludesShown takes top, the file: URL of the directory that holds all inputs, for no part of a link. A pattern
// such as github\.com may match where a checkout happens to lie, and was not meant for every file in it.
func (o *Options) excludesShown(shown string, top uriresolve.URL) bool {
	for top != "" && !strings.HasPrefix(shown, string(top)) && len(top) > len("file:///") {
		top = top[:len(top)-1].Directory()
	}
	matches := func(pattern *regexp.Regexp) bool {
		if rest, isFile := strings.CutPrefix(shown, string(top)); top != "" && isFile && pattern.MatchString(shown) &&
			!strings.Contains(pattern.String(), "file:") && pattern.MatchString(string(top)) {
			return pattern.MatchString("file:///" + rest)
		}
		return pattern.MatchString(shown)
	}
	if slices.ContainsFunc(o.Include, matches) {
		return false
	}
	return len(o.Exclude) == 0 && len(o.Include) > 0 || slices.ContainsFunc(o.Exclude, matches)
}
