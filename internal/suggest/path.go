package suggest

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/typo"
)

// Paths are the files of a site, slash-separated and unescaped.
type Paths struct {
	byLeaf map[string][]entry
	byDir  map[string]*directory
}

type entry struct{ dir, leaf, path string }

type directory struct {
	entries  []entry
	words    []word // of the leaves, made when first needed
	compared int
}

// maxCompared bounds the search in one directory, so that time stays linear.
const maxCompared = 50_000_000

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".avif"}

// split gives all the ways to write a page one form in lower case: /a/b/, /a/b/index.html and /a/b.md are "a/" and "b.html".
func split(name string) (dir, leaf string) {
	name, isDir := strings.CutSuffix(strings.ToLower(name), "/")
	if stem := extract.PageStem(name); isDir || stem != name || path.Ext(name) == "" {
		if !isDir {
			name = stem
		}
		if parent, base := path.Split(name); path.Ext(base) == "" && extract.IsIndexName(base) {
			name = strings.TrimSuffix(parent, "/")
		}
		name += ".html"
	}
	return path.Split(name)
}

// NewPaths indexes the paths.
func NewPaths(paths iter.Seq[string]) *Paths {
	p := &Paths{byLeaf: map[string][]entry{}, byDir: map[string]*directory{}}
	for name := range paths {
		dir, leaf := split(name)
		if p.byDir[dir] == nil {
			p.byDir[dir] = new(directory)
		}
		e := entry{dir, leaf, name}
		p.byLeaf[leaf], p.byDir[dir].entries = append(p.byLeaf[leaf], e), append(p.byDir[dir].entries, e)
	}
	return p
}

// Same returns the paths that differ from one only in case, or in the way that a page is written.
func (p *Paths) Same(missing string) (same []string) {
	dir, leaf := split(missing)
	if d := p.byDir[dir]; d != nil {
		candidates := p.byLeaf[leaf]
		if len(d.entries) < len(candidates) {
			candidates = d.entries
		}
		for _, e := range candidates {
			if e.dir == dir && e.leaf == leaf {
				same = append(same, e.path)
			}
		}
	}
	return same
}

// maxNamesakes is how many files may share a name before it says nothing of which is meant.
const maxNamesakes = 1000

// Moved returns the paths of the same name in other directories. If some are
// where a slip or a missing prefix would explain it, it returns only those.
func (p *Paths) Moved(missing string) []string {
	dir, leaf := split(missing)
	var related, others []string
	namesakes := p.byLeaf[leaf]
	if len(namesakes) > maxNamesakes {
		return nil
	}
	for _, e := range namesakes {
		switch {
		case e.dir == dir:
		case typo.Distance(dir, e.dir, 1) == 1 && newWord(dir).digits == newWord(e.dir).digits,
			len(dir) > 1 && len(e.dir) > 1 && (strings.HasSuffix(dir, e.dir) || strings.HasSuffix(e.dir, dir)):
			related = append(related, e.path)
		case strings.HasSuffix(missing, "/index.html") && !strings.HasSuffix(e.path, "/"+strings.TrimSuffix(leaf, ".html")+"/index.html"):
			// a directory did not become a file on the way
		default:
			others = append(others, e.path)
		}
	}
	if related != nil {
		return related
	}
	return others
}

// Near returns the paths in the same directory whose names are the fewest slips from one.
func (p *Paths) Near(missing string) []string {
	dir, leaf := split(missing)
	// The slip may be in the extension, or in the "index" of a directory's page.
	asWritten, writtenLeaf := path.Split(strings.ToLower(missing))
	if typo.Distance(writtenLeaf, "index.html", 1) == 1 {
		if index := p.Same(asWritten); index != nil {
			return index
		}
	}
	if extension := path.Ext(leaf); slices.Contains(imageExtensions, extension) {
		var converted []string
		for _, other := range imageExtensions {
			converted = append(converted, p.Same(dir+strings.TrimSuffix(leaf, extension)+other)...)
		}
		if converted != nil {
			return converted
		}
	}
	near := p.byDir[dir].near(leaf)
	if near == nil && writtenLeaf != leaf && writtenLeaf != "" {
		near = p.byDir[asWritten].near(writtenLeaf)
	}
	return near
}

func (d *directory) near(leaf string) []string {
	if d == nil {
		return nil
	}
	if d.compared += len(d.entries); d.compared > maxCompared {
		return nil
	}
	for _, e := range d.entries[len(d.words):] {
		d.words = append(d.words, newWord(e.leaf))
	}
	search := slipSearch{word: newWord(leaf)}
	for i, w := range d.words {
		search.consider(w, d.entries[i].path)
	}
	return search.nearest
}
