package crawl

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/uriresolve"
)

// clues counts the flags that a folder's canonical links and sitemaps call for.
type clues map[string]int

// noteClues looks at what a page that has no --site-url says of its own address.
func (c *crawler) noteClues(t *task) {
	d := t.Document
	if c.SiteURL != "" || !t.target.host.local || d.Canonical == "" && d.Format != extract.Sitemap {
		return
	}
	f := c.site.folderOf(t.job.URL)
	if f == nil || f.NameOf(t.job.URL) == stdinName {
		return
	}
	if c.clues == nil {
		c.clues = clues{}
	}
	file := path.Join(filepath.ToSlash(f.Dir), f.NameOf(t.job.URL))
	if d.Canonical != "" {
		c.clues[c.flagsFor(f, file, d.Canonical)]++
		return
	}
	// A sitemap lists only what is at or below its own directory.
	var hrefs []string
	for _, l := range d.Links {
		if mayBePage(uriresolve.URL(l.Href)) || l.As == extract.Sitemap {
			hrefs = append(hrefs, l.Href)
		}
	}
	if len(hrefs) > 0 {
		dir, last := slices.Min(hrefs), slices.Max(hrefs)
		for dir != "" && (!strings.HasSuffix(dir, "/") || !strings.HasPrefix(last, dir)) {
			dir = dir[:len(dir)-1]
		}
		c.clues[c.flagsFor(f, file, dir+path.Base(file))]++
	}
}

// flagsFor returns the flags with which a file is served at an address, or ""
// if none are needed or the address is another page's.
func (c *crawler) flagsFor(f *folder, file, address string) string {
	u, flaw := uriresolve.NewBase(f.URL, nil).Resolve(address)
	if flaw.Fatal() || !u.IsHTTP() || isRelative(address) && !strings.HasPrefix(address, "/") {
		return ""
	}
	bare := func(name string) string {
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".html"), "/index"), "/")
	}
	dir, prefix := bare(file), bare(uriresolve.Unescape(u.Path()))
	for prefix != "" && path.Base(prefix) == path.Base(dir) {
		dir, prefix = path.Dir(dir), strings.TrimSuffix(path.Dir(prefix), "/")
	}
	if dir == strings.TrimSuffix(file, ".html") {
		return ""
	}
	var flags []string
	if !f.Serves(u) {
		flags = append(flags, "--site-url "+u.Origin()+uriresolve.EscapePath(prefix)+"/")
	}
	if dir = filepath.FromSlash(dir); dir != f.Dir {
		flags = append(flags, "--root-dir "+cmp.Or(c.site.pathName(dir), "."))
	}
	return strings.Join(flags, " ")
}

// hintAtSite names the flags that most clues call for.
func (c *crawler) hintAtSite() {
	best := ""
	for _, flags := range slices.Sorted(maps.Keys(c.clues)) {
		if c.clues[flags] > c.clues[best] {
			best = flags
		}
	}
	if best != "" {
		c.Hint("the canonical links or the sitemap show where this site is served; to check links as they will be there, add " + best)
	}
}

// hintAtRendering speaks of a start page that has scripts, and next to no links to other pages.
func (c *crawler) hintAtRendering(start *task) {
	if c.Rendered || !start.Document.Scripted || start.target.host.local {
		return
	}
	pages := 0
	for _, l := range start.links {
		if u, _ := l.url.CutFragment(); l.follow && u != start.job.URL && u.Origin() == start.target.host.origin && mayBePage(u) {
			pages++
		}
	}
	if pages < 2 {
		c.Hint("the start page has scripts and next to no links; if the scripts make them, add --render")
	}
}
