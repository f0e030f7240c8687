package crawl

import (
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/suggest"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A guess is the file or live page that a link was meant for.
type guess struct {
	url     uriresolve.URL // as the link should spell it
	certain bool
}

// otherPath advises on a link that leads to nothing.
func (s *suggester) otherPath(l lead) advisor {
	type asker struct {
		*folder
		markdown bool
	}
	guesses, last, withScheme := map[asker]guess{}, "", ""
	return func(page int, href string) (string, bool) {
		p := &s.ledger.pages[page]
		if href != last { // a template has the same on every page
			last, withScheme = href, suggest.Scheme(href)
		}
		if withScheme != "" {
			return withScheme, false
		}
		who := asker{s.site.folderOf(p.url), p.format == extract.Markdown}
		g, ok := guesses[who]
		if !ok {
			g = s.guess(page, who.folder, l)
			guesses[who] = g
		}
		if g.url == "" {
			return "", false
		}
		tail, _ := suggest.Tail(href)
		return s.inStyle(page, href, l.url, g.url, tail), g.certain
	}
}

func (s *suggester) guess(page int, home *folder, l lead) guess {
	if !l.url.IsHTTP() {
		return guess{}
	}
	h, missing := s.hostOf(l.url), strings.ReplaceAll(uriresolve.Unescape(l.url.Path()), `\`, "/")
	lacksPrefix := !h.local && home != nil && home.URL.Origin() == l.url.Origin()
	if lacksPrefix {
		h, missing = home.host, uriresolve.Unescape(home.URL.Path())+missing[1:]
	} else if !h.own {
		return guess{}
	}
	paths, origin := s.pathsOf(h), uriresolve.URL(l.url.Origin())
	urlOf := func(name string) uriresolve.URL { return origin + uriresolve.URL(uriresolve.EscapePath(name)) }
	markdown := s.ledger.pages[page].format == extract.Markdown
	works := func(name string) bool {
		u := urlOf(name)
		if f := s.site.folderOf(u); f != nil && f.URLOf(f.NameOf(u)) != u {
			return false // a forced rule leads away from the file
		}
		return s.targets[u] == nil && len(l.fragment) < 2 || s.works(page, u, l.fragment)
	}
	for i, search := range []func(string) []string{paths.Same, paths.Moved, paths.Near} {
		found := forReader(search(missing), missing, markdown)
		// Unless it is the same page, it must have the anchor too.
		if i > 0 || len(found) > 1 {
			found = slices.DeleteFunc(found, func(name string) bool { return !works(name) })
		}
		if len(found) > 1 || len(found) == 0 && lacksPrefix {
			break
		}
		if len(found) == 1 {
			name := found[0]
			if h.local {
				name = s.spell(name, missing, markdown)
			}
			isRecased, isSource := strings.EqualFold(name, missing), extract.FormatOfName(missing) == extract.Markdown && !markdown
			return guess{urlOf(name), i == 0 && h.local && !lacksPrefix && (isRecased || isSource) && works(found[0])}
		}
	}
	return guess{}
}

// forReader picks among the ways in which a page exists: the one that the link
// spells, else Markdown for a link from Markdown, else what a browser shows.
func forReader(names []string, missing string, markdown bool) []string {
	if isSpelt := func(name string) bool { return strings.EqualFold(name, missing) }; slices.ContainsFunc(names, isSpelt) {
		return slices.DeleteFunc(names, func(name string) bool { return !isSpelt(name) })
	}
	isMarkdown := func(name string) bool { return extract.FormatOfName(name) == extract.Markdown }
	want := markdown && slices.ContainsFunc(names, isMarkdown)
	return slices.DeleteFunc(names, func(name string) bool { return isMarkdown(name) != want || markdown && path.Ext(name) == "" })
}

// spell writes a file's name with or without its index and extension, as the missing one was.
func (s *suggester) spell(name, missing string, markdown bool) string {
	dir, base := path.Split(name)
	written := strings.ToLower(missing[strings.LastIndexByte(missing, '/')+1:])
	isBare := written != "" && path.Ext(written) == ""
	switch isIndex := slices.Contains(s.IndexFiles, base); {
	case strings.EqualFold(name, missing), markdown && !isIndex:
	case isIndex && isBare && len(dir) > 1 && written != "index":
		return dir[:len(dir)-1]
	case isIndex && !strings.HasSuffix(written, ".html") && written != "index.md":
		return dir
	case isBare && !s.NoPrettyURLs && !strings.HasSuffix(written, "html"):
		return strings.TrimSuffix(name, ".html")
	}
	return name
}

// pathsOf indexes what is known to be on a host of the own site.
func (s *suggester) pathsOf(h *host) *suggest.Paths {
	if s.paths[h] == nil {
		s.paths[h] = suggest.NewPaths(func(yield func(string) bool) {
			if i := slices.IndexFunc(s.site.folders, func(f *folder) bool { return f.host == h }); i >= 0 {
				prefix := uriresolve.Unescape(s.site.folders[i].URL.Path())
				for name := range s.site.folders[i].Seen() {
					yield(prefix + name)
				}
				return
			}
			for _, t := range s.targets {
				if _, hasQuery := t.url.Query(); t.host == h && !hasQuery && t.answer != nil && t.answer.next == nil && t.answer.verdict.Status == report.OK {
					yield(uriresolve.Unescape(t.url.Path()))
				}
			}
		})
	}
	return s.paths[h]
}
