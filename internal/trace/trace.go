// Package trace moves findings from generated pages to the Markdown that they were built from.
package trace

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Sources are the Markdown files of a site.
type Sources struct {
	dirs    []string
	all     []*file
	byRoute map[string][]*file
	byLink  map[label][]*file
}

type file struct {
	report.Page
	route string
	links map[string][]link // by gist
}

type link struct {
	report.Source
	words string // its text, folded
	// shared is true for a reference definition, which links of any text may use.
	shared bool
}

// A label is a link by its gist and its words.
type label struct{ gist, words string }

// Read parses the Markdown below the directories.
func Read(ctx context.Context, dirs []string) (*Sources, error) {
	s := &Sources{dirs: dirs, byRoute: map[string][]*file{}, byLink: map[label][]*file{}}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range dirs {
		for w := range (files.Dir{Tree: files.NewTree(nil), Path: dir}).Walk("", func(string) bool { return ctx.Err() != nil }) {
			if w.Err == nil && extract.FormatOfName(w.Name).Is(extract.Source) {
				f := &file{Page: report.Page{Name: path.Join(filepath.ToSlash(dir), w.Name)}, route: routeOf(w.Name)}
				s.all = append(s.all, f)
				readers.Go(f.read)
			}
		}
	}
	if err := cmp.Or(readers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	if len(s.all) == 0 {
		return nil, errors.New("there is no Markdown in " + strings.Join(dirs, ", "))
	}
	for _, f := range s.all {
		s.byRoute[f.route] = append(s.byRoute[f.route], f)
		for gist, links := range f.links {
			for _, l := range links {
				if others := s.byLink[label{gist, l.words}]; len(others) == 0 || others[len(others)-1] != f {
					s.byLink[label{gist, l.words}] = append(others, f)
				}
			}
		}
	}
	return s, nil
}

func (f *file) read() error {
	data, err := os.ReadFile(filepath.FromSlash(f.Name))
	if err != nil {
		return err
	}
	d, _ := extract.Parse(extract.Markdown, data, extract.Options{})
	if d == nil {
		return nil // its findings stay on the generated page
	}
	f.Checksum, f.links = d.Checksum(), map[string][]link{}
	for i := range d.Links {
		l := &d.Links[i]
		found := link{Source: report.Source{Page: f.Name, Href: uriresolve.Redact(l.Href)}, words: extract.Fold(extract.Text(d.Label(i)))}
		found.Line, found.Column = d.Position(i)
		found.shared = l.Syntax == extract.Bare || strings.HasSuffix(strings.TrimRight(string(d.Source[max(l.Start-8, 0):l.Start]), " \t\r\n<"), "]:")
		gist := gistOf(uriresolve.Redact(l.Reference()))
		f.links[gist] = append(f.links[gist], found)
	}
	return nil
}

// templatePages is on how many pages one link from Markdown may turn up: its own, a list and a feed.
const templatePages = 3

// Trace replaces each place that it can tell the origin of. The others, such as those in
// templates, stay, and are no longer certain, since the next build would undo a fix.
func (s *Sources) Trace(ctx context.Context, r *report.Report, slugs extract.SlugStyle) {
	own := sync.OnceValue(func() map[string]report.Source { return s.ownAdvice(ctx, slugs) })
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Status <= report.Skipped && f.Reason != report.InBaseline || f.AboutPage() {
			continue
		}
		taken := map[[2]string]int{} // how many links of a page with these words came before
		for j, built := range f.Sources {
			if extract.FormatOfName(built.Page).Is(extract.Source) {
				continue
			}
			key := label{gistOf(built.Href), extract.Fold(built.Text)}
			f.Sources[j].Certain = false
			origin := s.fileOf(built.Page, key.gist)
			isGuess := origin == nil && len(s.byLink[key]) == 1 && len(f.Sources) <= templatePages
			if isGuess {
				origin = s.byLink[key][0] // the page may have another name than its source
			}
			if origin == nil {
				continue
			}
			nth := [2]string{built.Page, key.words}
			if l, ok := origin.pick(key, taken[nth]); ok {
				f.Sources[j] = traced(built, l.Source, own()[l.Place()])
				f.Sources[j].Certain = f.Sources[j].Certain && !isGuess
				taken[nth]++
			}
		}
	}
	for _, f := range s.all {
		r.Pages = append(r.Pages, f.Page)
	}
	r.Sort()
}

// fileOf returns the file whose path is the longest end of a page's, if it has the link.
func (s *Sources) fileOf(page, gist string) *file {
	if u := uriresolve.URL(page); u.IsHTTP() {
		page = uriresolve.Unescape(u.Path())
	}
	for route := routeOf(page); ; {
		if i := slices.IndexFunc(s.byRoute[route], func(f *file) bool { return f.links[gist] != nil }); i >= 0 {
			return s.byRoute[route][i]
		}
		if len(s.byRoute[route]) > 0 || route == "" || !strings.Contains(route, "/") && !isIndex(page) {
			return nil
		}
		_, route, _ = strings.Cut(route, "/")
	}
}

// pick returns the nth link with a label, or else a definition that any text may use.
func (f *file) pick(key label, nth int) (found link, ok bool) {
	for _, l := range f.links[key.gist] {
		if l.words == key.words {
			if nth--; nth < 0 {
				return l, true
			}
		}
		if l.shared && !ok {
			found, ok = l, true
		}
	}
	return found, ok
}
