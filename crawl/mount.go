package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/uriresolve"
)

// mount returns the folder for a directory, served at u if that is not empty.
func (c *crawler) mount(dir string, u uriresolve.URL) *folder {
	for _, f := range c.site.folders {
		if f.Dir == dir {
			return f
		}
	}
	f := &folder{
		Folder:  fetch.Folder{Dir: dir, URL: u, IndexFiles: c.IndexFiles, PrettyURLs: !c.NoPrettyURLs},
		virtual: u == "",
		file:    uriresolve.URL(strings.TrimSuffix(string(fetch.FileURL(dir)), "/") + "/"),
	}
	if f.virtual {
		f.URL = uriresolve.URL(fmt.Sprintf("https://f%d%s/", len(c.site.folders), virtualDomain))
	}
	f.host = c.newLocalHost(&f.Folder)
	c.site.folders = append(c.site.folders, f)
	for c.site.top = cmp.Or(c.site.top, f.file); !strings.HasPrefix(string(f.file), string(c.site.top)) && len(c.site.top) > len("file:///"); {
		c.site.top = c.site.top[:len(c.site.top)-1].Directory()
	}
	return f
}

// mountRoot mounts the folder that --root-dir and --site-url speak of, if either is given.
func (c *crawler) mountRoot(in inputs) (*folder, error) {
	var served uriresolve.URL
	if c.SiteURL != "" {
		u, flaw := uriresolve.Parse(c.SiteURL)
		if flaw.Fatal() || !u.IsHTTP() {
			return nil, fmt.Errorf("--site-url: %s is not an http or https URL", uriresolve.Redact(c.SiteURL))
		}
		served = uriresolve.URL(u.Origin() + strings.TrimSuffix(u.Path(), "/") + "/")
	}
	var dir string
	switch {
	case len(in.folders)+len(in.files) == 0 && !in.stdin:
		return nil, nil
	case c.RootDir != "":
		if info, err := os.Stat(c.RootDir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--root-dir: %s is not a folder", c.RootDir)
		}
		dir = c.site.abs(c.RootDir)
	case served == "":
		return nil, nil
	case len(in.folders) > 1:
		return nil, errors.New("--site-url with several folders needs --root-dir, to say which folder is served there")
	case len(in.folders) == 1:
		dir = in.folders[0]
	default:
		dir = workTree(c.site.workDir)
	}
	return c.mount(dir, served), nil
}

// place returns the folder that holds path, and its name there. If none does
// yet, it mounts dir.
func (c *crawler) place(path, dir string, root *folder) (f *folder, name string) {
	if f, name = c.site.holder(path); f != nil {
		return f, name
	}
	f = c.mount(dir, "")
	f.root = root
	name, _ = below(dir, path)
	return f, name
}

// commonDir returns the deepest directory that holds all the files, or "" if none does.
func commonDir(files []string) string {
	if len(files) == 0 {
		return ""
	}
	first, last := slices.Min(files), slices.Max(files)
	for dir := filepath.Dir(first); ; dir = filepath.Dir(dir) {
		if _, ok := below(dir, last); ok {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// workTree returns the top of the git work tree that dir is in, else dir.
func workTree(dir string) string {
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top
		}
	}
	return dir
}

func asDirectory(name string) string {
	if name == "" {
		return ""
	}
	return name + "/"
}
