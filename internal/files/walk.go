package files

import (
	"iter"
	"path/filepath"
	"strings"
)

// A Walked is one thing that a walk of a folder meets.
type Walked struct {
	// Name is slash-separated and relative to the folder. A directory's ends in a slash.
	Name string
	// Err is set for a file or directory that cannot be read.
	Err error
	// Loop is true for a symbolic link to a directory that holds the link.
	Loop bool
}

// Walk yields the files below dir, which is empty or ends in a slash, and the
// directories that it cannot enter. It leaves what skip picks, .git,
// node_modules and what git ignores, as [IgnoreInInput] tells it.
// A directory that symbolic links give several names is walked under one.
func (d Dir) Walk(dir string, skip func(name string) bool) iter.Seq[Walked] {
	return func(yield func(Walked) bool) {
		w := walker{top: d, skip: skip, yield: yield, walked: []string{d.realPath(dir)}}
		w.walk(dir, IgnoreInInput(d.PathOf(dir)))
	}
}

type walker struct {
	top    Dir
	skip   func(name string) bool
	yield  func(Walked) bool
	walked []string // the real paths of the trees that are covered
}

func (w *walker) walk(dir string, ignore *Ignore) (more bool) {
	list := w.top.List(dir)
	if list.Err != nil {
		return w.yield(Walked{Name: dir, Err: list.Err})
	}
	for _, base := range list.Names {
		name, kind := dir+base, list.kinds[base]
		if kind.IsDirectory() {
			name += "/"
		}
		switch {
		case base == ".git", base == "node_modules", ignore.Ignores(name[len(dir):]), w.skip(name):
			continue
		case kind == Directory:
			inner := w.top.List(name)
			more = w.walk(name, ignore.Enter(base, func(base string) bool { return inner.kinds[base] != Absent }))
		case kind == LinkedDirectory:
			more = w.follow(dir, name)
		default:
			more = w.yield(Walked{Name: name, Err: list.faults[base]})
		}
		if !more {
			return false
		}
	}
	return true
}

func (w *walker) follow(dir, link string) (more bool) {
	target := w.top.realPath(link)
	if strings.HasPrefix(w.top.realPath(dir), target) {
		return w.yield(Walked{Name: link, Loop: true})
	}
	for _, tree := range w.walked {
		if strings.HasPrefix(target, tree) {
			return true
		}
	}
	w.walked = append(w.walked, target)
	return w.walk(link, IgnoreInInput(target)) // git knows the files by where they lie
}

// realPath returns a directory's path with no symbolic links, and a separator at its end.
func (d Dir) realPath(dir string) string {
	const separator = string(filepath.Separator)
	path, err := d.Tree.RealPath(d.PathOf(dir))
	if err != nil {
		path = d.PathOf(dir) // listing it will tell what is wrong
	}
	return strings.TrimSuffix(path, separator) + separator
}
