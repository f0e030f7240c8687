package crawl

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// seed makes a file one of the pages to read.
func (c *crawler) seed(u uriresolve.URL) *target {
	t := c.target(u)
	if !t.seeded {
		t.seeded, t.demand = true, demand{want: Links}
		c.seeds = append(c.seeds, t)
	}
	return t
}

func (c *crawler) seedFolder(f *folder, dir string) {
	dir = asDirectory(dir)
	shown := func(name string) string { return c.site.pathName(filepath.Join(f.Dir, name)) }
	skip := func(name string) bool {
		isExcluded := len(c.ExcludePaths) > 0 && (c.excludesPath(name[len(dir):]) || c.excludesPath(shown(name)))
		if isExcluded && isPageFile(name) {
			c.ledger.unread.leave(report.Excluded)
		}
		return isExcluded
	}
	for _, problem := range f.RuleProblems() {
		c.Hint(shown(fetch.RedirectsFile) + ": " + problem)
	}
	for w := range f.Walk(dir, skip) {
		switch {
		case w.Loop:
			c.Hint(shown(w.Name) + " is a symbolic link loop, so it was not entered")
		case !isPageFile(w.Name) && !strings.HasSuffix(w.Name, "/") && w.Name != "":
		case w.Failure != nil && w.Failure.Reason == report.NotFound && extract.FormatOfName(w.Name) == extract.CSS:
			// The links to it say that it leads nowhere.
		case w.Failure != nil:
			c.unreadable(f.URLOf(w.Name), extract.FormatOfName(w.Name), w.Failure.Verdict)
		default:
			c.seed(f.URLOf(w.Name))
		}
	}
}

// isPageFile reports whether a file in a folder is read for its links.
func isPageFile(name string) bool {
	format := extract.FormatOfName(name)
	return format != extract.Unknown && format != extract.SVG
}

func (c *crawler) seedFile(file, dir string, root *folder) {
	if c.excludesPath(c.site.pathName(file)) {
		return
	}
	if isBinaryName(file) && extract.FormatOfName(filepath.Base(file)) == extract.Unknown {
		c.Hint(c.site.pathName(file) + " was not read, since it is no document")
		return
	}
	f, name := c.place(file, dir, root)
	u := f.URLOf(name)
	if c.targets[u] == nil {
		t := c.seed(u)
		t.loose, t.as = true, cmp.Or(c.InputFormat, extract.PlainText)
	}
}

// excludesPath reports whether an --exclude-path glob picks a slash-separated
// path or a directory above it. A glob with no slash picks a name at any depth.
func (c *crawler) excludesPath(name string) bool {
	name = strings.TrimSuffix(name, "/")
	for _, glob := range c.ExcludePaths {
		glob = path.Clean(glob)
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		for _, glob := range []string{glob, glob + "/**"} {
			if doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob, "/"+name) {
				return true
			}
		}
	}
	return false
}

// limitSeeds applies --max-pages to the files. Those left out can still be linked to.
func (c *crawler) limitSeeds() {
	if c.MaxPages == 0 || len(c.seeds) <= c.MaxPages {
		return
	}
	left := c.seeds[c.MaxPages:]
	for _, t := range left {
		t.seeded, t.demand = false, noDemand
		c.ledger.unread.leave(report.Limit)
	}
	c.seeds = c.seeds[:c.MaxPages]
	c.ledger.cut(fmt.Sprintf("--max-pages left out %s, from %s on", report.Count(len(left), "file"), c.site.pageName(left[0].url)))
}
