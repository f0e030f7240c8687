package fetch

import (
	"context"
	"iter"
	"path/filepath"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Folder is a [Fetcher] that answers from a directory as a static host would.
// Each file has one URL, and its other names are aliases of that.
type Folder struct {
	// Dir is an absolute path.
	Dir string
	// URL is where Dir is served. It ends in a slash.
	URL uriresolve.URL
	// IndexFiles are the names that a directory's URL stands for.
	IndexFiles []string
	// PrettyURLs lets /a stand for a.html.
	PrettyURLs bool

	listings  listings
	rulesOnce sync.Once
	redirects *redirectRules
}

// Serves reports whether u is at or below the folder's URL.
func (f *Folder) Serves(u uriresolve.URL) bool {
	rest, ok := strings.CutPrefix(string(u), string(f.URL[:len(f.URL)-1]))
	return ok && (rest == "" || rest[0] == '/' || rest[0] == '?' || rest[0] == '#')
}

// URLOf returns the URL of a slash-separated name below the folder.
func (f *Folder) URLOf(name string) uriresolve.URL {
	u := f.URL + uriresolve.URL(uriresolve.EscapePath(name))
	if rule, _ := f.ruleFor(u, true); rule != nil {
		u += unruled
	}
	return u
}

// NameOf returns the slash-separated name that a URL of the folder spells.
func (f *Folder) NameOf(u uriresolve.URL) string { return uriresolve.Unescape(f.escapedName(u)) }

func (f *Folder) escapedName(u uriresolve.URL) string {
	name := string(u[min(len(u), len(f.URL)-1):])
	if i := strings.IndexAny(name, "?#"); i >= 0 {
		name = name[:i]
	}
	return strings.TrimPrefix(name, "/")
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// Fetch answers for a URL that the folder serves.
func (f *Folder) Fetch(ctx context.Context, r Request) *Response {
	found := f.find(f.escapedName(r.URL), false)
	exists := found.failure == nil && !found.directory
	if rule, to := f.ruleFor(r.URL, exists); rule != nil && (!exists || f.URLOf(found.name) != r.URL) {
		return f.obey(ctx, r.URL, rule, to)
	}
	if found.failure != nil {
		if other := f.find(f.escapedName(r.URL), true); other.failure == nil && !other.directory {
			return failed(wrongCase(other.name))
		}
	}
	return f.answer(ctx, r.URL, found)
}

func (f *Folder) answer(ctx context.Context, u uriresolve.URL, found match) *Response {
	if found.failure != nil {
		return failed(found.failure)
	}
	if found.directory {
		// A repository's host shows the README, with its anchors.
		readme := f.list(found.name).otherCase("readme.md")
		if readme == "" {
			return &Response{Answer: Answer{Directory: true}}
		}
		found.name += readme
	}
	if own := f.URLOf(found.name); own != u {
		return &Response{Answer: Answer{Location: string(own), Alias: true, Directory: found.directory}}
	}
	return fileResponse(ctx, f.path(found.name))
}

// A match is what a path stands for.
type match struct {
	name      string
	directory bool // one with no index
	failure   *Failure
}

var (
	noSuchPage = broken(Final, report.NotFound, "no such page")
	noSuchFile = broken(Final, report.NotFound, "no such file")
)

// find walks an escaped path through the listings, so it cannot leave the folder.
func (f *Folder) find(escaped string, anyCase bool) match {
	missing := match{failure: noSuchFile}
	if ext := filepath.Ext(escaped); ext == "" || strings.HasPrefix(ext, ".htm") {
		missing.failure = noSuchPage
	}
	dir, list := "", f.list("")
	for escaped != "" {
		segment, rest, slash := strings.Cut(escaped, "/")
		if escaped = rest; segment == "" {
			continue // hosts merge slashes
		}
		if list.failure != nil {
			return match{failure: list.failure}
		}
		name := list.spelling(uriresolve.Unescape(segment), anyCase)
		kind := list.kinds[name]
		if !slash && kind != file && f.PrettyURLs && (!kind.isDirectory() || f.index(dir+name+"/") == "") {
			if page := list.spelling(name+".html", anyCase); list.kinds[page] == file {
				return match{name: dir + page}
			}
		}
		switch {
		case kind.isDirectory():
			dir += name + "/"
			list = f.list(dir)
		case kind == faulty:
			return match{failure: list.faults[name]}
		case kind == file && !slash:
			return match{name: dir + name}
		default:
			return missing
		}
	}
	index := f.index(dir)
	return match{name: dir + index, directory: index == "", failure: list.failure}
}

// Seen yields the files of the directories that were listed so far, which after a walk is all.
// It must not be used beside other methods.
func (f *Folder) Seen() iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir, list := range f.listings.byDir {
			for _, name := range list.names {
				if list.kinds[name] == file && !yield(dir[len(f.Dir)+1:]+name) {
					return
				}
			}
		}
	}
}

// list returns a directory, whose name is empty or ends in a slash.
func (f *Folder) list(dir string) *listing { return f.listings.get(f.Dir + "/" + dir) }

func (f *Folder) index(dir string) string {
	for _, name := range f.IndexFiles {
		if f.list(dir).kinds[name] == file {
			return name
		}
	}
	return ""
}

func (l *listing) spelling(name string, anyCase bool) string {
	if anyCase && l.kinds[name] == absent && l.otherCase(name) != "" {
		return l.otherCase(name)
	}
	return name
}
