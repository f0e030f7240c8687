package site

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

// Clues count the flags that a folder's canonical links and sitemaps call for.
type Clues map[string]int

// NoteClues looks at what a document says of its own address, if the site's is not known.
func (s *Site) NoteClues(clues Clues, u uriresolve.URL, d *extract.Document) {
	if s.URL != "" || d.Canonical == "" && !d.Format.Is(extract.SiteIndex) {
		return
	}
	f := s.MountOf(u)
	if f == nil || f.NameOf(u) == stdinName {
		return
	}
	file := path.Join(filepath.ToSlash(f.Path), f.NameOf(u))
	if d.Canonical != "" {
		clues[s.flagsFor(f, file, d.Canonical)]++
		return
	}
	// A sitemap lists only what is at or below its own directory.
	var hrefs []string
	for _, l := range d.Links {
		if extract.MayBePage(uriresolve.URL(l.Href).Path()) || l.As.Is(extract.SiteIndex) {
			hrefs = append(hrefs, l.Href)
		}
	}
	if len(hrefs) > 0 {
		dir, last := slices.Min(hrefs), slices.Max(hrefs)
		for dir != "" && (!strings.HasSuffix(dir, "/") || !strings.HasPrefix(last, dir)) {
			dir = dir[:len(dir)-1]
		}
		clues[s.flagsFor(f, file, dir+path.Base(file))]++
	}
}

// flagsFor returns the flags with which a file is served at an address, or ""
// if none are needed or the address is another page's.
func (s *Site) flagsFor(f *Mount, file, address string) string {
	u, flaw := uriresolve.NewBase(f.URL, nil).Resolve(address)
	if flaw.Fatal() || !u.IsHTTP() || uriresolve.IsRelative(address) && !strings.HasPrefix(address, "/") {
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
	if dir = filepath.FromSlash(dir); dir != f.Path {
		flags = append(flags, "--root-dir "+cmp.Or(s.pathName(dir), "."))
	}
	return strings.Join(flags, " ")
}

// HintAtAddress names the flags that most clues call for.
func (s *Site) HintAtAddress(clues Clues) {
	best := ""
	for _, flags := range slices.Sorted(maps.Keys(clues)) {
		if clues[flags] > clues[best] {
			best = flags
		}
	}
	if best != "" {
		s.Hint("the canonical links or the sitemap show where this site is served; to check links as they will be there, add " + best)
	}
}
