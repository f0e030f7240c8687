package fetch

import (
	"iter"
	"path/filepath"
	"strings"

	"github.com/linkvet/linkvet/internal/files"
)

// A Walked is one thing that a walk of a folder meets.
type Walked struct {
	// Name is slash-separated and relative to the folder. A directory's ends in a slash.
	Name string
	// Failure is set for a file or directory that cannot be read.
	Failure *Failure
	// Loop is true for a symbolic link to a directory that holds the link.
	Loop bool
}

// Walk yields the files below dir, which is empty or ends in a slash, and the
// directories that it cannot enter. It leaves what skip picks, .git,
// node_modules and what git ignores, as [files.IgnoreInInput] tells it.
// A directory that symbolic links give several names is walked under one.
func (f *Folder) Walk(dir string, skip func(name string) bool) iter.Seq[Walked] {
	return func(yield func(Walked) bool) {
		w := walker{folder: f, skip: skip, yield: yield, walked: []string{f.realPath(dir)}}
		w.walk(dir, files.IgnoreInInput(f.path(dir)))
	}
}

type walker struct {
	folder *Folder
	skip   func(name string) bool
	yield  func(Walked) bool
	walked []string // the real paths of the trees that are covered
}

func (w *walker) walk(dir string, ignore *files.Ignore) (more bool) {
	list := w.folder.list(dir)
	if list.failure != nil {
		return w.yield(Walked{Name: dir, Failure: list.failure})
	}
	for _, base := range list.names {
		name, kind := dir+base, list.kinds[base]
		if kind.isDirectory() {
			name += "/"
		}
		switch {
		case base == ".git", base == "node_modules", w.skip(name), ignore.Ignores(name[len(dir):]):
			continue
		case kind == directory:
			inner := w.folder.list(name)
			more = w.walk(name, ignore.Enter(base, func(base string) bool { return inner.kinds[base] != absent }))
		case kind == linkedDirectory:
			more = w.follow(dir, name)
		default:
			more = w.yield(Walked{Name: name, Failure: list.faults[base]})
		}
		if !more {
			return false
		}
	}
	return true
}

func (w *walker) follow(dir, link string) (more bool) {
	target := w.folder.realPath(link)
	if strings.HasPrefix(w.folder.realPath(dir), target) {
		return w.yield(Walked{Name: link, Loop: true})
	}
	for _, tree := range w.walked {
		if strings.HasPrefix(target, tree) {
			return true
		}
	}
	w.walked = append(w.walked, target)
	return w.walk(link, files.IgnoreInInput(target)) // git knows the files by where they lie
}

// realPath returns a directory's path with no symbolic links, and a separator at its end.
func (f *Folder) realPath(dir string) string {
	const separator = string(filepath.Separator)
	path, err := filepath.EvalSymlinks(f.path(dir))
	if err != nil {
		path = f.path(dir) // listing it will tell what is wrong
	}
	return strings.TrimSuffix(path, separator) + separator
}
