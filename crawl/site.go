package crawl

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A site is the part of a run that is on disk. It does not change once the
// inputs are added.
type site struct {
	folders []*folder
	top     uriresolve.URL // of the directory that holds all folders
	workDir string
	// typed maps the absolute path of each input to the way that it was written.
	typed map[string]string
}

// A folder is served at --site-url, or else at a made-up origin, so that its
// links resolve as they would on a host. Reports show a file: URL for that.
type folder struct {
	fetch.Folder
	virtual bool
	file    uriresolve.URL // of Dir, with a slash at its end
	root    *folder        // where "/x" starts, if not here
	host    *host
}

// virtualDomain ends the made-up origins. It never resolves (RFC 6761 §6.4).
const virtualDomain = ".invalid"

// stdinName is the file that standard input stands in for. No file has a NUL in its name.
const stdinName = "\x00"

func (s *site) folderOf(u uriresolve.URL) *folder {
	for _, f := range s.folders {
		if f.Serves(u) {
			return f
		}
	}
	return nil
}

// holder returns the folder that a path is in, if any, and its name there.
func (s *site) holder(path string) (f *folder, name string) {
	for _, f := range s.folders {
		if name, ok := below(f.Dir, path); ok {
			return f, name
		}
	}
	return nil, ""
}

// isLocal reports whether u means something on this computer alone.
func (s *site) isLocal(u uriresolve.URL) bool {
	f := s.folderOf(u)
	return f != nil && f.virtual || strings.HasPrefix(string(u), "file:")
}

func (f *folder) fileURL(u uriresolve.URL) uriresolve.URL {
	return f.file[:len(f.file)-1] + u[len(f.URL)-1:]
}

// adopt gives a file: URL the address that it has in a folder, if it is in one.
func (s *site) adopt(u uriresolve.URL) uriresolve.URL {
	for _, f := range s.folders {
		if rest, ok := strings.CutPrefix(string(u), string(f.file)); ok {
			return f.URL + uriresolve.URL(rest)
		}
	}
	return u
}

// real returns u with no made-up origin.
func (s *site) real(u uriresolve.URL) uriresolve.URL {
	if f := s.folderOf(u); f != nil && f.virtual {
		return f.fileURL(u)
	}
	return u
}

// show returns u as reports have it.
func (s *site) show(u uriresolve.URL) string { return uriresolve.Redact(s.real(u).Redacted()) }

// pageName returns the path of a page as reached from the working directory, or its URL.
func (s *site) pageName(u uriresolve.URL) string {
	if f := s.folderOf(u); f != nil {
		name := f.NameOf(u)
		if name == stdinName {
			return report.StandardInput
		}
		return s.pathName(filepath.Join(f.Dir, filepath.FromSlash(name)))
	}
	if file, ok := fetch.FilePath(u); ok && u.Scheme() == "file" {
		return s.pathName(file)
	}
	return s.show(u)
}

func (s *site) pathName(file string) string {
	for dir := file; ; dir = filepath.Dir(dir) {
		if typed, ok := s.typed[dir]; ok {
			return path.Join(typed, filepath.ToSlash(file[len(dir):]))
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if name, ok := below(s.workDir, file); ok {
		return name
	}
	return filepath.ToSlash(file)
}

// below returns the slash-separated name of file in dir, which is empty for dir itself.
func below(dir, file string) (name string, ok bool) {
	name, err := filepath.Rel(dir, file)
	if err != nil || !filepath.IsLocal(name) {
		return "", false
	}
	if name == "." {
		return "", true
	}
	return filepath.ToSlash(name), true
}
