// Package files gives one view of a tree of files: the disk, or what stands in for it.
//
// To tell what git ignores, it reads git's files itself. So nothing that a repository
// configures can run, and neither a missing git nor a foreign owner changes a result.
package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// A Source has the files, by their absolute paths. It is safe for concurrent use.
type Source interface {
	// ReadDir returns the entries sorted by name.
	ReadDir(path string) ([]fs.DirEntry, error)
	// Stat and Open follow symbolic links.
	Stat(path string) (fs.FileInfo, error)
	Open(path string) (fs.File, error)
	// RealPath returns a path with no symbolic links.
	RealPath(path string) (string, error)
}

// Disk is the [Source] that this machine has.
type Disk struct{}

// ReadDir lists a directory.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Stat describes a file.
func (Disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Open opens a file. O_NONBLOCK changes nothing for one, and spares Go four calls to set and clear it.
func (Disk) Open(path string) (fs.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// RealPath resolves symbolic links.
func (Disk) RealPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

// A Tree reads each directory of a source once. It is safe for concurrent use.
type Tree struct {
	Source
	mu       sync.Mutex
	listings map[string]*Listing
	ignores  map[string]*Ignore
}

// NewTree returns a view of a source, or of the disk if that is nil.
func NewTree(source Source) *Tree {
	if source == nil {
		source = Disk{}
	}
	return &Tree{Source: source, listings: map[string]*Listing{}, ignores: map[string]*Ignore{}}
}

// A Dir is a directory of a tree. Names below it are slash-separated, and a directory's is empty or ends in a slash.
type Dir struct {
	Tree *Tree
	// Path is absolute.
	Path string
}

// PathOf returns the absolute path of a name.
func (d Dir) PathOf(name string) string { return filepath.Join(d.Path, filepath.FromSlash(name)) }

// Ignore returns what git ignores in the directory, as [IgnoreInInput] tells it.
func (d Dir) Ignore() *Ignore {
	d.Tree.mu.Lock()
	defer d.Tree.mu.Unlock()
	if d.Tree.ignores[d.Path] == nil {
		d.Tree.ignores[d.Path] = IgnoreInInput(d.Path)
	}
	return d.Tree.ignores[d.Path]
}

// ReadFile returns the content of a file.
func (d Dir) ReadFile(name string) ([]byte, error) {
	file, err := d.Tree.Open(d.PathOf(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Below returns the slash-separated name of path in dir, which is empty for dir itself, and false if it lies elsewhere.
func Below(dir, path string) (name string, ok bool) {
	name, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(name) {
		return "", false
	}
	if name == "." {
		return "", true
	}
	return filepath.ToSlash(name), true
}

// WorkTree returns the top of the git work tree that dir is in, else dir.
func WorkTree(dir string) string {
	if top, ok := workTreeOf(dir); ok {
		return top
	}
	return dir
}

// Open makes d an [fs.FS].
func (d Dir) Open(name string) (fs.File, error) { return d.Tree.Open(d.PathOf(name)) }

// ReadDir makes d an [fs.ReadDirFS].
func (d Dir) ReadDir(name string) ([]fs.DirEntry, error) { return d.Tree.ReadDir(d.PathOf(name)) }

// Stat makes d an [fs.StatFS].
func (d Dir) Stat(name string) (fs.FileInfo, error) { return d.Tree.Stat(d.PathOf(name)) }
