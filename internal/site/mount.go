package site

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Mount is a [fetch.Fetcher] that answers for one folder by one dialect's rules.
// Each has an origin of its own, so the URL of a link says whose rules apply to it.
type Mount struct {
	*dialect.Folder
	Rules dialect.Dialect
	// Shown is what reports have in place of the folder's URL.
	Shown    uriresolve.URL
	isMadeUp bool
	// owner returns the mount in which a file is read as a page, if that may be another.
	owner func(name string) *Mount
}

// madeUpDomain ends the origins of mounts. It never resolves (RFC 6761 §6.4).
const madeUpDomain = ".invalid"

func (s *Site) madeUpOrigin() uriresolve.URL {
	return uriresolve.URL(fmt.Sprintf("https://f%d%s", len(s.mounts), madeUpDomain))
}

func (s *Site) mount(rules dialect.Dialect) *Mount {
	f := rules.Served()
	m := &Mount{Folder: f, Rules: rules, Shown: cmp.Or(f.Published, f.FileURL()), isMadeUp: f.URL != f.Published}
	s.mounts = append(s.mounts, m)
	return m
}

// URLOf returns the one URL under which a file is read. Its other URLs are aliases of that.
func (m *Mount) URLOf(name string) uriresolve.URL {
	if m.owner != nil && isDocument(name) {
		m = m.owner(name)
	}
	return m.Rules.URLOf(name)
}

// Fetch answers for a URL that the mount serves.
func (m *Mount) Fetch(ctx context.Context, r fetch.Request) *fetch.Response {
	found := m.Rules.Find(r.URL)
	if found.File != "" {
		own := m.URLOf(found.File)
		if own == r.URL {
			return fetch.File(ctx, m.Tree, m.PathOf(found.File))
		}
		found.Location = string(own)
	}
	return &fetch.Response{Answer: fetch.Answer{
		Failure: found.Failure, Status: found.Status, Location: found.Location, Alias: found.Location != "" && found.Status == 0, Listing: found.Listing,
	}}
}

// Reached returns the URL of the page at an unescaped path, and false if a rule leads away from it.
func (m *Mount) Reached(path string) (u uriresolve.URL, ok bool) {
	name := strings.TrimPrefix(path, uriresolve.Unescape(m.URL.Path()))
	return m.URLOf(name), m.Rules.URLOf(name) == m.Folder.URLOf(name)
}

// Elsewhere returns the rules for files that lie in no folder.
func (s *Site) Elsewhere() dialect.Dialect { return &dialect.Repository{Slugs: s.Slugs} }

// Address returns the URL at which a reader sees a page: for an index file, that of its directory.
func (m *Mount) Address(u uriresolve.URL) uriresolve.URL {
	if static, ok := m.Rules.(*dialect.Static); ok && slices.Contains(static.IndexFiles, path.Base(u.Path())) {
		return u.Directory()
	}
	return u
}

// A folder is one input directory. Its sources are read as a repository's host shows them, and all else as a static host serves it.
type folder struct {
	static, repository *Mount
}

func (f *folder) mountFor(format extract.Format) *Mount {
	if format.Is(extract.Source) {
		return f.repository
	}
	return f.static
}

// addFolder returns the folder for a directory. published is its address, if known, and root is where "/x" starts, if elsewhere.
func (s *Site) addFolder(dir string, published uriresolve.URL, root *folder) *folder {
	if i := slices.IndexFunc(s.folders, func(f *folder) bool { return f.static.Path == dir }); i >= 0 {
		return s.folders[i]
	}
	f := new(folder)
	served := func(u uriresolve.URL, mountIn func(*folder) *Mount) dialect.Folder {
		d := dialect.Folder{Dir: files.Dir{Tree: s.Tree, Path: dir}, URL: u, Published: published}
		d.IsBuilt = s.isBuilt(d.Dir)
		if d.Adopt = func(u uriresolve.URL) uriresolve.URL { return s.adopt(u, mountIn) }; root != nil {
			d.Root = mountIn(root).URL
		}
		return d
	}
	f.static = s.mount(&dialect.Static{Folder: served(cmp.Or(published, s.madeUpOrigin()+"/"), staticOf), IndexFiles: s.IndexFiles, PrettyURLs: s.PrettyURLs})
	f.repository = s.mount(&dialect.Repository{Folder: served(s.madeUpOrigin()+uriresolve.URL(f.static.URL.Path()), repositoryOf), Slugs: s.Slugs})
	f.static.owner = func(name string) *Mount { return f.mountFor(extract.FormatOfName(name)) }
	f.repository.owner = f.static.owner
	s.folders = append(s.folders, f)
	return f
}

// mountRemotes checks on disk the links to the default branch of the repository that a directory is in.
func (s *Site) mountRemotes(dir string) {
	top, remotes := files.Remotes(dir)
	for _, remote := range remotes {
		for _, u := range dialect.AddressesOf(remote) {
			s.mount(&dialect.Repository{Folder: dialect.Folder{Dir: files.Dir{Tree: s.Tree, Path: top}, URL: u, Published: u}, Slugs: s.Slugs})
		}
	}
}

func staticOf(f *folder) *Mount     { return f.static }
func repositoryOf(f *folder) *Mount { return f.repository }

// Adopt gives a file: URL the address that it has in a folder, if it is in one.
func (s *Site) Adopt(u uriresolve.URL) uriresolve.URL { return s.adopt(u, staticOf) }

func (s *Site) adopt(u uriresolve.URL, mountIn func(*folder) *Mount) uriresolve.URL {
	for _, f := range s.folders {
		if dir := f.static.FileURL(); u.IsBelow(dir) {
			return u.Rebased(dir, mountIn(f).URL)
		}
	}
	return u
}

// holder returns the folder that a path is in, if any, and its name there.
func (s *Site) holder(path string) (f *folder, name string) {
	for _, f := range s.folders {
		if name, ok := files.Below(f.static.Path, path); ok {
			return f, name
		}
	}
	return nil, ""
}

// holderOr is holder, but adds dir as a folder if none holds the path yet.
func (s *Site) holderOr(dir, path string, root *folder) (f *folder, name string) {
	if f, name = s.holder(path); f == nil {
		f = s.addFolder(dir, "", root)
		name, _ = files.Below(dir, path)
	}
	return f, name
}
