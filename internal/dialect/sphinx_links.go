package dialect

import (
	"path"
	"strconv"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

func (s *sphinx) locate(from *Source, l *extract.Link) (Lead, bool) {
	isURL := strings.Contains(l.Href, "://") || strings.HasPrefix(l.Href, "data:") || strings.HasPrefix(l.Href, "//")
	if strings.Contains(l.Href, "{{") {
		return placeholderLink, true
	}
	switch l.Syntax {
	case extract.RefRole:
		return s.toName("label", l.Syntax, l, l.Href), true
	case extract.TermRole:
		return s.toName("term", l.Syntax, l, l.Href), true
	case extract.RSTReference:
		return s.toTarget(from, l), true
	case extract.DocRole:
		return s.toDoc(from, l, l.Href), true
	case extract.Navigation:
		return s.toEntry(from, l), !isURL
	case extract.Include:
		if name, ok := s.includedName(from.pageOf(), from, l.Href); ok {
			return s.toSource(name, ""), true
		}
		return leavesRepository, true
	case extract.FileRole:
		return s.toAsset(from, l.Href), !isURL
	case extract.Destination, extract.NotebookCell, extract.Bare:
		return s.locateMyST(from, l)
	}
	return Lead{}, false
}

// nameAt returns the name that a path on a page stands for. A slash at its start is the source directory.
func (s *sphinx) nameAt(from *Source, written string) (name string, ok bool) {
	if rest, isRooted := strings.CutPrefix(written, "/"); isRooted {
		return join(s.root, strings.TrimLeft(rest, "/"))
	}
	return join(dirOf(from.Name), written)
}

// includedName is relative to the page in reStructuredText, even in a part of it, and in MyST to the part.
func (s *sphinx) includedName(page, part *Source, written string) (name string, ok bool) {
	if part.Format() != extract.RST {
		page = part
	}
	return s.nameAt(page, written)
}

// toAsset leads to a file. In "name.*" the builder picks the extension.
func (s *sphinx) toAsset(from *Source, written string) Lead {
	name, ok := s.nameAt(from, written)
	if !ok {
		return leavesRepository
	}
	if stem, isOpen := strings.CutSuffix(name, "*"); isOpen {
		for _, file := range s.List(dirOf(name)).Names {
			if strings.HasPrefix(dirOf(name)+file, stem) {
				return s.toSource(dirOf(name)+file, "")
			}
		}
	}
	return s.toSource(name, "")
}

func (s *sphinx) docnameAt(from *Source, written string) string {
	if !strings.HasPrefix(written, "/") {
		written = dirOf(strings.TrimPrefix(from.Name, s.root)) + written
	}
	return path.Clean("/" + written)[1:]
}

func (s *sphinx) toDoc(from *Source, l *extract.Link, written string) Lead {
	docname, disabled := s.docnameAt(from, written), s.conf.Get("intersphinx_disabled_reftypes")
	switch page := s.docs[docname]; {
	case page != nil:
		return s.toSource(page.Name, "")
	case s.namesInventory(written), s.hasInventories() && disabled.Kind == config.List && len(disabled.Items) == 0:
		return sphinxElsewhere
	case s.mayMakeDoc(docname):
		return madeByBuild
	}
	// Suggestions keep the folder as it is written.
	return s.noSuch("document", l, written, func(yield func(string) bool) {
		for known := range s.docs {
			if strings.EqualFold(dirOf(known), dirOf(docname)) {
				spelling := "/" + known
				if dirOf(known) == dirOf(docname) {
					spelling = dirOf(written) + path.Base(known)
				}
				if !yield(spelling) {
					return
				}
			}
		}
	})
}

// toEntry leads to an entry of a toctree, which may have a suffix or be a glob.
func (s *sphinx) toEntry(from *Source, l *extract.Link) Lead {
	written := l.Href
	for _, kind := range s.suffixes {
		written = strings.TrimSuffix(written, kind.suffix)
	}
	if sphinxOwnPages.Has(s.docnameAt(from, written)) {
		return s.toRoute("genindex")
	}
	if glob := []string{s.docnameAt(from, written)}; strings.ContainsAny(written, "*?[") {
		for docname := range s.docs {
			if sphinxMatches(glob, docname) {
				return s.toSource(from.Name, "")
			}
		}
	}
	return s.toDoc(from, l, written)
}

// locateMyST takes a Markdown link as MyST does: for a file, else a document or a label.
func (s *sphinx) locateMyST(from *Source, l *extract.Link) (Lead, bool) {
	href := strings.TrimPrefix(strings.TrimPrefix(l.Href, "project:"), "path:")
	scheme := uriresolve.SchemeOf(href)
	if to, ok := s.lookUpName(extract.RefRole, strings.TrimPrefix(href, "#")); ok && (strings.HasPrefix(href, "#") || s.docs[s.docnameAt(from, href)] == nil) {
		return to, true
	}
	switch {
	case scheme == "inv", scheme != "" && s.namesInventory(href) && !strings.Contains(href, "://") && scheme != "mailto":
		return sphinxElsewhere, true
	case scheme != "" && s.conf.Get("myst_url_schemes", scheme).Exists():
		return madeByBuild, true
	case scheme != "", strings.HasPrefix(href, "//"), l.Syntax == extract.Bare && href == l.Href,
		s.conf.Get("myst_all_links_external").IsTrue() && !l.Signs.Has(extract.Loaded):
		return Lead{}, false
	}
	written, fragment, _ := strings.Cut(href, "#")
	written, fragment = uriresolve.Unescape(written), uriresolve.Unescape(fragment)
	if written == "" {
		return s.toSection(from, fragment, true), true
	}
	// An include can ask for its paths to stay relative to the file that has them.
	for _, part := range s.parts[from] {
		if name, ok := s.nameAt(part, written); ok && s.Kind(name) == files.File && (part == from || part.host == from) {
			if page := s.sources[name]; page != nil {
				return s.toSection(page, fragment, false), true
			}
			return s.toSource(name, ""), true
		}
	}
	_, format := s.docname(written)
	switch page := s.docs[s.docnameAt(from, written)]; {
	case l.Signs.Has(extract.Loaded), format != extract.Unknown && !s.mayMakeDoc(s.docnameAt(from, written)):
		return s.toAsset(from, written), true
	case page != nil:
		return s.toSection(page, fragment, false), true
	case format != extract.Unknown:
		return madeByBuild, true
	case strings.HasSuffix(written, ".html"), strings.HasSuffix(written, "/"):
		return Lead{}, false
	case strings.Contains(written, "/") && path.Ext(written) == "":
		return s.toDoc(from, l, written), true
	case strings.Contains(written, "/"), !extract.MayBePage(written), extract.FormatOfName(written) != extract.Unknown:
		return s.toAsset(from, written), true
	case s.mayBeObject(written):
		return sphinxElsewhere, true
	}
	if to := s.toDoc(from, l, written); to.Ruling.Suggestion != "" {
		return to, true
	}
	return s.toName("document or label", extract.RefRole, l, written), true
}

// mayBeObject reports whether a target could be the name of a class or a function that the build describes.
func (s *sphinx) mayBeObject(target string) bool {
	return strings.Contains(target, ".") && (s.isExtended || s.hasInventories() || s.mayUse("sphinx.ext.autodoc"))
}

// toSection takes a fragment for the slug of a heading, if myst_heading_anchors reaches that, and else for an id.
func (s *sphinx) toSection(page *Source, fragment string, isLocal bool) Lead {
	setting := s.conf.Get("myst_heading_anchors")
	depth, err := strconv.Atoi(setting.Or("0"))
	if err != nil || setting.Kind == config.Computed || s.conf.Get(config.PythonImportsAll).Exists() {
		depth = 6
	}
	slug := numbered(func(text string) string { return extract.GitHubSlug(strings.Join(strings.Fields(text), " ")) }, "-")()
	for _, part := range s.parts[page] {
		if part.Document == nil {
			continue
		}
		for _, h := range part.Headings {
			if h.Level <= depth && (slug(h) == fragment || extract.GitHubSlug(h.Text) == fragment) {
				return s.toSource(page.Name, "")
			}
		}
	}
	if fragment != "" && s.conf.Get("myst_heading_slug_func").Exists() || isLocal && s.mayBeObject(fragment) {
		return madeByBuild
	}
	return s.toSource(page.Name, fragment)
}
