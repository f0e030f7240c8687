package trace

import (
	"path"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// read takes the links of a file that belongs to no project, whose routes can only be guessed.
func (f *file) read(dir files.Dir, name string) error {
	data, err := dir.ReadFile(name)
	if err != nil {
		return err
	}
	if d, _ := extract.Parse(extract.FormatOfName(name), data, extract.Options{}); d != nil { // else its findings stay on the generated page
		f.take(d, func(l *extract.Link) (string, []string) { return f.guess(name, l) })
	}
	return nil
}

// guess allows for both ways in which generators take a link: from the file, and from the page's own folder.
func (f *file) guess(name string, l *extract.Link) (gist string, routes []string) {
	href := uriresolve.Redact(l.Reference())
	if uriresolve.IsRelative(href) {
		routes = []string{routeFrom("/"+name, href), routeFrom(path.Join("/", f.route)+"/", href)}
	}
	return gistOf(href), routes
}

// takeFrom takes the links of a project's source, with the routes that its generator gives.
func (f *file) takeFrom(p *dialect.Project, s *dialect.Source) {
	address, isPublished := s.PageAddress()
	if isPublished {
		f.route = routeOf(address)
	}
	if s.Document == nil {
		return
	}
	f.take(s.Document, func(l *extract.Link) (string, []string) {
		to, ok := p.Destination(s, l)
		if !ok || strings.HasPrefix(l.Href, "#") {
			return f.guess(address, l)
		}
		page, _, _ := strings.Cut(to, "#")
		return gistOf(to), []string{routeOf(page)}
	})
}

func (f *file) take(d *extract.Document, leads func(*extract.Link) (gist string, routes []string)) {
	f.Checksum, f.Features, f.links = d.Checksum(), uint32(d.Features), map[string][]link{}
	for i := range d.Links {
		l := &d.Links[i]
		found := link{Source: report.Source{Page: f.Name, Href: uriresolve.Redact(l.Href)}, words: extract.Fold(extract.Text(d.Label(i)))}
		found.Line, found.Column = d.Position(i)
		isDefinition := strings.HasSuffix(strings.TrimRight(string(d.Source[max(l.Start-8, 0):l.Start]), " \t\r\n<"), "]:")
		found.shared = l.Syntax == extract.Bare || isDefinition || found.words == "" && l.Syntax != extract.Destination && l.Syntax != extract.Attribute
		var gist string
		gist, found.routes = leads(l)
		f.links[gist] = append(f.links[gist], found)
	}
}
