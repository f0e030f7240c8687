package site

import (
	"slices"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

// A File is one as some dialect serves it. These methods are for work on a finished run, which reads few files.
type File struct {
	site *Site
	url  uriresolve.URL
	// Path is absolute, and empty if there is no such file.
	Path string
}

func (s *Site) fileAt(u uriresolve.URL) File {
	m := s.MountOf(u)
	return File{s, u, m.PathOf(m.NameOf(u))}
}

// Documents returns those that the run was given, by their paths.
func (s *Site) Documents() map[string]File {
	all := make(map[string]File, len(s.documents))
	for _, d := range s.documents {
		f := s.fileAt(d.URL)
		all[f.Path] = f
	}
	return all
}

// Name returns the file's name as reports have it.
func (f File) Name() string { return f.site.PageName(f.url) }

// Parse returns nil if the file cannot be read.
func (f File) Parse() *extract.Document {
	m := f.site.MountOf(f.url)
	reading := m.Rules.Reading(f.url)
	if reading.Parsed != nil {
		return reading.Parsed
	}
	data, err := m.ReadFile(m.NameOf(f.url))
	if format := extract.FormatOfName(f.url.Path()); err == nil && format != extract.Unknown {
		d, _ := extract.Parse(format, data, extract.Options{Reading: reading})
		return d
	}
	return nil
}

// Anchors returns the file's anchors in their order.
func (f File) Anchors() []string {
	if d := f.Parse(); d != nil {
		return slices.Collect(d.Anchors.All())
	}
	return nil
}

// Follow returns the file that a link would lead to, if it stood in this one, and its unescaped fragment.
// If there is no such file, missing is the path that the link spells, if it spells one.
func (f File) Follow(l extract.Link) (to File, fragment, missing string) {
	page := dialect.Page{Document: new(extract.Document), URL: f.url, Base: uriresolve.NewBase(f.url, nil)}
	u, fragment := f.site.MountOf(f.url).Rules.Resolver(page)(&l).URL.CutFragment()
	if fragment != "" {
		fragment = uriresolve.Unescape(fragment[1:])
	}
	for m := f.site.MountOf(u); m != nil; m = f.site.MountOf(u) {
		switch found := m.Rules.Find(u); {
		case found.File != "":
			return f.site.fileAt(m.URLOf(found.File)), fragment, ""
		case found.Listing:
			return File{f.site, u, m.PathOf(m.NameOf(u))}, fragment, ""
		case found.Location == "" || found.Status != 0:
			return File{}, fragment, m.PathOf(m.NameOf(u))
		default:
			u = uriresolve.URL(found.Location)
		}
	}
	return File{}, fragment, ""
}

// AddressOf returns the path at which a project publishes the file at a path, or "".
func (s *Site) AddressOf(path string) string {
	if p, name, _ := s.ownerOf(path); p != nil {
		if address, ok := p.Source(name).PageAddress(); ok {
			return uriresolve.Unescape(p.Routes.URL.Path()) + address
		}
	}
	return ""
}

// IDOf returns the id by which a link like l would name the file at a path, if it stood in this one, or "" if its generator has no such ids.
func (f File) IDOf(l extract.Link, path string) string {
	if p, from, _ := f.site.ownerOf(f.Path); p != nil {
		if name, ok := files.Below(p.Path, path); ok {
			return p.IDOf(from, &l, name)
		}
	}
	return ""
}
