// Package trace moves findings from generated pages to the sources that they were built from.
package trace

import (
	"cmp"
	"context"
	"errors"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Sources are the source files of a site.
type Sources struct {
	options crawl.Options // of a check of the sources themselves
	// bases are the paths below which the built site may be served, as routes.
	bases   []string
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
	// routes are where it may lead in the built site. They are nil for a link to another site.
	routes []string
}

// A label is a link by its gist and its words.
type label struct{ gist, words string }

// Read parses the sources below the directories. The options are those of the check of the built site.
func Read(ctx context.Context, dirs []string, o *crawl.Options) (*Sources, error) {
	s := &Sources{
		options: crawl.Options{Inputs: dirs, Offline: true, SlugStyle: o.SlugStyle, Generator: o.Generator},
		bases:   []string{""}, byRoute: map[string][]*file{}, byLink: map[label][]*file{},
	}
	if u, flaw := uriresolve.Parse(o.SiteURL); !flaw.Fatal() {
		s.bases = append(s.bases, routeOf(uriresolve.Unescape(u.Path())))
	}
	local, in, err := site.Open(site.Config{Tree: files.NewTree(nil), Generator: o.Generator, Hint: func(string) {}}, dirs)
	if err != nil {
		return nil, err
	}
	contents, err := local.Gather(in, extract.Unknown)
	if err != nil {
		return nil, err
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range contents.Documents {
		m := local.MountOf(d.URL)
		name := m.NameOf(d.URL)
		if d.Failure != nil || !extract.FormatOfName(name).Is(extract.Source) || ctx.Err() != nil {
			continue
		}
		f := &file{Page: report.Page{Name: local.PageName(d.URL)}, route: routeOf(name)}
		s.all = append(s.all, f)
		if p, ok := m.Rules.(*dialect.Project); ok {
			if base := routeOf(uriresolve.Unescape(p.Routes.URL.Path())); !slices.Contains(s.bases, base) {
				s.bases = append(s.bases, base)
			}
			f.takeFrom(p, p.Source(name))
		} else {
			readers.Go(func() error { return f.read(m.Dir, name) })
		}
	}
	if err := cmp.Or(readers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	if len(s.all) == 0 {
		return nil, errors.New("there is no Markdown or other source in " + strings.Join(dirs, ", "))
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

// templatePages is on how many pages one link from Markdown may turn up: its own, a list and a feed.
const templatePages = 3

// Trace replaces each place that it can tell the origin of. The others, such as those in
// templates, stay, and are no longer certain, since the next build would undo a fix.
func (s *Sources) Trace(ctx context.Context, r *report.Report) {
	own := sync.OnceValue(func() map[string]report.Source { return s.ownAdvice(ctx) })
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
			if l, ok := origin.pick(key, taken[nth], func(l link) bool { return s.leadsAlike(l, origin, built) }); ok {
				f.Sources[j] = traced(built, l.Source, own()[l.Place()])
				f.Sources[j].Certain = f.Sources[j].Certain && !isGuess
				taken[nth]++
			}
		}
		// One line of a source may be built into several pages.
		slices.SortStableFunc(f.Sources, report.CompareSources)
		places := len(f.Sources)
		f.Sources = slices.CompactFunc(f.Sources, func(a, b report.Source) bool { return a.Generated != nil && report.CompareSources(a, b) == 0 })
		r.Summary.Add(f.Status, len(f.Sources)-places)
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
func (f *file) pick(key label, nth int, fits func(link) bool) (found link, ok bool) {
	for _, l := range f.links[key.gist] {
		if !fits(l) {
			continue
		}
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

// leadsAlike reports whether a link of a source could have been built into a link of a page. A template
// may have one with the same words and the same last name, which leads elsewhere.
func (s *Sources) leadsAlike(l link, origin *file, built report.Source) bool {
	if l.Href == built.Href {
		return true
	}
	page := built.Page
	if u := uriresolve.URL(page); u.IsHTTP() {
		page = uriresolve.Unescape(u.Path())
	}
	href, bases := built.Href, s.bases
	if root, ok := strings.CutSuffix(routeOf(page), origin.route); ok {
		bases = append(slices.Clip(bases), strings.TrimSuffix(root, "/"))
	} else if uriresolve.IsRelative(href) && !strings.HasPrefix(href, "/") {
		return l.routes != nil // the site's root is not known, since the page has another name than its source
	}
	to := routeFrom("/"+strings.TrimPrefix(page, "/"), href)
	return slices.ContainsFunc(l.routes, func(route string) bool {
		return slices.ContainsFunc(bases, func(base string) bool { return path.Join(base, route) == to })
	})
}
