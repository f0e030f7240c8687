package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// inputs are the inputs of a run by kind. Paths are absolute.
type inputs struct {
	folders, files []string
	urls           []uriresolve.URL
	stdin          bool
}

// addInputs mounts the folders and seeds the run.
func (c *crawler) addInputs() (err error) {
	if c.site.workDir, err = os.Getwd(); err != nil {
		return err
	}
	for _, glob := range c.ExcludePaths {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("--exclude-path: %q is not a valid glob", glob)
		}
	}
	c.site.typed = map[string]string{}
	var in inputs
	for _, input := range c.Inputs {
		if err := c.classify(&in, input); err != nil {
			return err
		}
	}
	if err := c.addLocal(in); err != nil {
		return err
	}
	for _, u := range in.urls {
		if c.Offline && u.Scheme() != "file" {
			return fmt.Errorf("%s cannot be checked with --offline", u.Redacted())
		}
		c.addStart(u)
	}
	if c.LoginURL == "" && len(c.LoginFields) == 0 {
		return nil
	}
	u, flaw := uriresolve.Parse(c.LoginURL)
	switch u, _ = u.CutFragment(); {
	case flaw.Fatal() || !u.IsHTTP():
		return errors.New("--login needs the http or https URL of the page with the form")
	case c.Offline:
		return errors.New("--login needs the network, which --offline rules out")
	}
	c.session.Login = session.Login{URL: u, Fields: c.LoginFields}
	return nil
}

func (c *crawler) classify(in *inputs, input string) error {
	if input == "-" {
		in.stdin = true
		return nil
	}
	if scheme := strings.ToLower(uriresolve.SchemeOf(input)); uriresolve.URL(scheme+":").Fetched() || len(scheme) > 1 && strings.Contains(input, "://") {
		u, flaw := uriresolve.Parse(input)
		if v := report.JudgeForm(u, flaw); flaw.Fatal() || !u.Fetched() {
			return fmt.Errorf("%s: %s", uriresolve.Redact(input), v.Message)
		}
		in.urls = append(in.urls, u)
		return nil
	}
	info, err := os.Stat(input)
	if err == nil {
		c.addPath(in, input, info.IsDir())
		return nil
	}
	if strings.ContainsAny(input, "*?[{") {
		return c.expand(in, input)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", input, errors.Unwrap(err))
	}
	if host, _, _ := strings.Cut(input, "/"); strings.Contains(strings.Trim(host, "."), ".") && extract.FormatOfName(host) == extract.Unknown {
		return fmt.Errorf("%s: no such file or folder; for a site, write https://%[1]s", uriresolve.Redact("//" + input)[2:])
	}
	return fmt.Errorf("%s: no such file or folder", input)
}

func (c *crawler) expand(in *inputs, glob string) error {
	matches, _ := doublestar.FilepathGlob(glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // a bad pattern matches nothing
	if len(matches) == 0 {
		return fmt.Errorf("%s: no file matches", glob)
	}
	for _, match := range matches {
		c.addPath(in, match, false)
	}
	return nil
}

func (c *crawler) addPath(in *inputs, typed string, isDir bool) {
	path := c.site.abs(typed)
	c.site.typed[path] = filepath.ToSlash(filepath.Clean(typed))
	if isDir {
		in.folders = append(in.folders, path)
	} else {
		in.files = append(in.files, path)
	}
}

func (s *site) abs(path string) string {
	abs, _ := filepath.Abs(path) // it fails only without a working directory, and there is one
	return abs
}

func (c *crawler) addLocal(in inputs) error {
	root, err := c.mountRoot(in)
	if err != nil {
		return err
	}
	slices.Sort(in.folders) // so that a folder comes before those inside it
	walked := ""
	for _, dir := range in.folders {
		// A folder inside another needs a walk of its own only if git hides it from the outer one.
		if name, inside := below(walked, dir); !inside || name != "" && files.IgnoreInInput(walked).Ignores(name+"/") {
			f, name := c.place(dir, dir, root)
			c.seedFolder(f, name)
			c.scope.folders = append(c.scope.folders, f.URLOf(asDirectory(name)))
			if !inside {
				walked = dir
			}
		}
	}
	if root == nil && (len(in.files) > 0 || in.stdin) {
		root = c.mount(workTree(c.site.workDir), "")
	}
	outside := commonDir(slices.DeleteFunc(slices.Clone(in.files), func(file string) bool {
		f, _ := c.site.holder(file)
		return f != nil
	}))
	for _, file := range in.files {
		c.seedFile(file, cmp.Or(outside, filepath.Dir(file)), root)
	}
	if in.stdin {
		if c.Stdin == nil {
			return errors.New(`"-" is an input, but there is no standard input`)
		}
		f, name := c.place(c.site.workDir, c.site.workDir, root)
		t := c.seed(f.URLOf(asDirectory(name) + stdinName))
		t.host, t.loose, t.as = c.newLocalHost(fetch.Stream{Reader: c.Stdin}), true, cmp.Or(c.InputFormat, extract.URLList)
	}
	c.limitSeeds()
	return nil
}

// verifyInputs returns an error if an input turned out not to be there to check.
func (c *crawler) verifyInputs() error {
	if err := c.verifyStarts(); err != nil {
		return err
	}
	if len(c.ledger.pages) == 0 && c.ledger.summary.OK == 0 {
		return fmt.Errorf("%w in %s", ErrNoPages, uriresolve.Redact(strings.Join(c.Inputs, ", ")))
	}
	return nil
}
