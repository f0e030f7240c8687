package site

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Contents are what the local inputs hold.
type Contents struct {
	Documents []Document
	// Folders has the URL of each input folder.
	Folders []uriresolve.URL
	// LeftOut counts the documents that are not to be read, by cause.
	LeftOut map[report.Reason]int
}

// A Document is a file to read for its links.
type Document struct {
	URL uriresolve.URL
	// Failure is set for a file or a directory that cannot be read.
	Failure *fetch.Failure
	// As is set for a file that was named by itself, and is its format if its name does not tell.
	As      extract.Format
	IsStdin bool
}

// stdinName is the file that standard input stands in for. No file has a NUL in its name.
const stdinName = "\x00"

// The errors of a root that cannot be mounted.
var (
	ErrRootIsNoFolder = errors.New("it is not a folder")
	ErrRootIsUnclear  = errors.New("it is needed to say which of several folders is served at the site's URL")
)

// Gather mounts the local inputs and lists their documents. format is that of
// standard input and of files whose names do not tell, or Unknown.
func (s *Site) Gather(in Inputs, format extract.Format) (*Contents, error) {
	root, err := s.addRoot(in)
	if err != nil {
		return nil, err
	}
	c := &Contents{LeftOut: map[report.Reason]int{}}
	slices.Sort(in.folders) // so that a folder comes before those inside it
	walked := ""
	for _, dir := range in.folders {
		// A folder inside another needs a walk of its own only if git hides it from the outer one.
		name, isInside := files.Below(walked, dir)
		if isInside && (name == "" || !files.IgnoreInInput(walked).Ignores(name+"/")) {
			continue
		} else if !isInside {
			walked = dir
		}
		f, name := s.holderOr(dir, dir, root)
		s.walk(c, f, asDirectory(name))
		c.Folders = append(c.Folders, f.static.Folder.URLOf(asDirectory(name)))
	}
	if root == nil && (len(in.files) > 0 || in.Stdin) {
		root = s.addFolder(files.WorkTree(s.workDir), "", nil)
	}
	outside := commonDir(slices.DeleteFunc(slices.Clone(in.files), func(file string) bool {
		f, _ := s.holder(file)
		return f != nil
	}))
	for _, file := range in.files {
		named := extract.FormatOfName(filepath.Base(file))
		switch {
		case s.Excluded.Match(s.pathName(file)):
			c.LeftOut[report.Excluded]++
		case extract.IsBinaryName(file) && named == extract.Unknown:
			s.Hint(s.pathName(file) + " was not read, since it is no document")
		default:
			f, name := s.holderOr(cmp.Or(outside, filepath.Dir(file)), file, root)
			c.Documents = append(c.Documents, Document{URL: f.mountFor(cmp.Or(named, format)).URLOf(name), As: cmp.Or(format, extract.PlainText)})
		}
	}
	if in.Stdin {
		f, name := s.holderOr(s.workDir, s.workDir, root)
		c.Documents = append(c.Documents, Document{URL: f.mountFor(format).URLOf(asDirectory(name) + stdinName), As: cmp.Or(format, extract.URLList), IsStdin: true})
	}
	return c, nil
}

// addRoot adds the folder that the config's URL and RootDir speak of, if either is given.
func (s *Site) addRoot(in Inputs) (*folder, error) {
	var dir string
	switch {
	case len(in.folders)+len(in.files) == 0 && !in.Stdin:
		return nil, nil
	case s.RootDir != "":
		dir = s.abs(s.RootDir)
		if info, err := s.Tree.Stat(dir); err != nil || !info.IsDir() {
			return nil, ErrRootIsNoFolder
		}
	case s.URL == "":
		return nil, nil
	case len(in.folders) > 1:
		return nil, ErrRootIsUnclear
	case len(in.folders) == 1:
		dir = in.folders[0]
	default:
		dir = files.WorkTree(s.workDir)
	}
	return s.addFolder(dir, s.URL, nil), nil
}

func (s *Site) walk(c *Contents, f *folder, dir string) {
	m := f.static
	shown := func(name string) string { return s.pathName(m.PathOf(name)) }
	skip := func(name string) bool {
		isExcluded := len(s.Excluded) > 0 && (s.Excluded.Match(name[len(dir):]) || s.Excluded.Match(shown(name)))
		if isExcluded && isDocument(name) {
			c.LeftOut[report.Excluded]++
		}
		return isExcluded
	}
	for _, problem := range m.Rules.(*dialect.Static).RuleProblems() {
		s.Hint(shown(dialect.RedirectsFile) + ": " + problem)
	}
	for w := range m.Walk(dir, skip) {
		switch isDirectory := w.Name == "" || strings.HasSuffix(w.Name, "/"); {
		case w.Loop:
			s.Hint(shown(w.Name) + " is a symbolic link loop, so it was not entered")
		case !isDocument(w.Name) && !isDirectory:
		case errors.Is(w.Err, files.ErrDangling) && extract.FormatOfName(w.Name) == extract.CSS:
			// The links to it say that it leads nowhere.
		default:
			c.Documents = append(c.Documents, Document{URL: m.URLOf(w.Name), Failure: fetch.FileFailure(w.Err)})
		}
	}
}

// isDocument reports whether a file in a folder is read for its links.
func isDocument(name string) bool {
	format := extract.FormatOfName(name)
	return format != extract.Unknown && !format.Is(extract.Unlisted)
}

// commonDir returns the deepest directory that holds all the files, or "" if none does.
func commonDir(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	first, last := slices.Min(paths), slices.Max(paths)
	for dir := filepath.Dir(first); ; dir = filepath.Dir(dir) {
		if _, ok := files.Below(dir, last); ok {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func asDirectory(name string) string {
	if name == "" {
		return ""
	}
	return name + "/"
}

// IsWayIn reports whether a page is one that readers reach without a link: the front page of one of these folders, or the error page.
func (s *Site) IsWayIn(u uriresolve.URL, folders []uriresolve.URL) bool {
	name := u.Path()[len(u.Directory().Path()):]
	isFront := (extract.IsIndexName(name) || slices.Contains(s.IndexFiles, name)) &&
		slices.ContainsFunc(folders, func(folder uriresolve.URL) bool { return s.Real(folder) == s.Real(u.Directory()) })
	return isFront || strings.EqualFold(name, "404.html")
}
