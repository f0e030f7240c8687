package fetch

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/report"
)

// A listing is one directory, read once. Links are looked up in it rather than
// on disk, which is quicker, and tells letter case apart on every system.
type listing struct {
	once    sync.Once
	failure *Failure
	names   []string // sorted
	kinds   map[string]entryKind
	faults  map[string]*Failure // of the faulty entries

	foldOnce sync.Once
	folded   map[string]string
}

type entryKind uint8

const (
	absent entryKind = iota
	file
	directory
	linkedDirectory
	faulty
)

func (k entryKind) isDirectory() bool { return k == directory || k == linkedDirectory }

// listings has the directories that were asked for, by path.
type listings struct {
	mu    sync.Mutex
	byDir map[string]*listing
}

func (ls *listings) get(dir string) *listing {
	ls.mu.Lock()
	l := ls.byDir[dir]
	if l == nil {
		if ls.byDir == nil {
			ls.byDir = map[string]*listing{}
		}
		l = new(listing)
		ls.byDir[dir] = l
	}
	ls.mu.Unlock()
	l.once.Do(func() { l.read(dir) })
	return l
}

func (l *listing) read(dir string) {
	entries, err := os.ReadDir(dir)
	l.failure = fileFailure(err)
	l.kinds = make(map[string]entryKind, len(entries))
	l.faults = map[string]*Failure{}
	for _, e := range entries {
		l.names = append(l.names, e.Name())
		kind, fault := kindOf(dir, e)
		if l.kinds[e.Name()] = kind; fault != nil {
			l.faults[e.Name()] = fault
		}
	}
}

func kindOf(dir string, e fs.DirEntry) (entryKind, *Failure) {
	switch {
	case e.IsDir():
		return directory, nil
	case e.Type().IsRegular():
		return file, nil
	}
	info, err := os.Stat(filepath.Join(dir, e.Name()))
	switch {
	case os.IsNotExist(err):
		return faulty, broken(Final, report.NotFound, "it is a symbolic link to a file that does not exist")
	case err != nil:
		return faulty, fileFailure(err)
	case info.IsDir():
		return linkedDirectory, nil
	case info.Mode().IsRegular():
		return file, nil
	}
	return faulty, notRegular()
}

// otherCase returns the name that differs from this one in case alone, or "".
func (l *listing) otherCase(name string) string {
	l.foldOnce.Do(func() {
		l.folded = make(map[string]string, len(l.names))
		for _, name := range l.names {
			l.folded[strings.ToLower(name)] = name
		}
	})
	return l.folded[strings.ToLower(name)]
}
