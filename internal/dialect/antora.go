package dialect

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
	"github.com/linkvet/linkvet/internal/files"
)

// An antoraSite is one component, with as much of the repository's others as its links need.
type antoraSite struct {
	*Project
	own    *antoraComponent
	others func() []*antoraComponent
	// attributes are those that each page and its includes set.
	attributes map[*Source]map[string]string
	// titles has the anchor of each title on a page.
	titles  map[*Source]map[string]string
	aliases map[string]string // from the name that a page once had to its own
}

// An antoraComponent is a folder with an antora.yml.
type antoraComponent struct {
	home, name, version string
	descriptor          config.Value
	attributes          map[string]string
}

func loadAntora(p *Project, _ string) error {
	if p.Kind(p.Home+"modules") == files.Absent {
		return errNoProject
	}
	a := &antoraSite{Project: p, attributes: map[*Source]map[string]string{}, titles: map[*Source]map[string]string{}, aliases: map[string]string{}}
	a.own = a.component(p.Home, p.readConfig(p.Home+"antora.yml", config.YAML))
	a.others = sync.OnceValue(a.findOthers)
	p.locate = a.locate
	a.nameSections()

	var names []string
	for name := range p.filesIn(p.Home + "modules/") {
		r := a.own.resourceAt(name)
		switch isText := extract.FormatOfName(name) == extract.AsciiDoc; {
		case isText && (r.family == "page" || r.family == "partial"):
			names = append(names, name)
		case r.family == "image" || r.family == "attachment":
			p.Routes.add(a.own.addressOf(r), route{file: name})
		}
	}
	if nav := a.own.descriptor.Get("nav"); len(nav.Items) > 0 {
		p.readNavigation(p.Home+"antora.yml", slices.DeleteFunc(slices.Clone(nav.Items), func(v config.Value) bool { return v.Kind != config.Scalar }), extract.Navigation)
		for _, written := range nav.Texts() {
			if name, ok := join(p.Home, written); ok && p.Kind(name) == files.File {
				names = append(names, name)
			}
		}
	}
	p.skip(p.Home + "modules/")
	a.readAll(names)
	// The rest of the site is made of other components and versions.
	base := a.own.addressOf(antoraResource{module: "ROOT"})
	p.Routes.mayMake(func(address string) bool { return !strings.HasPrefix(address, base) || a.own.isCollected() })
	return nil
}

func (a *antoraSite) component(home string, descriptor config.Value) *antoraComponent {
	c := &antoraComponent{home: home, name: descriptor.Get("name").Text, version: descriptor.Get("version").Text, descriptor: descriptor}
	c.attributes = map[string]string{"page-component-name": c.name, "partialsdir": "partial$", "examplesdir": "example$", "outfilesuffix": ".html"}
	for _, settings := range []config.Value{a.playbook(home), descriptor} {
		for _, v := range settings.Get("asciidoc", "attributes").Items {
			if v.Kind == config.Scalar && v.Text != "false" {
				c.attributes[strings.ToLower(v.Key)] = c.expand(strings.TrimSuffix(v.Text, "@"), nil)
			}
		}
	}
	return c
}

// playbook returns the nearest one at or above a component. Most components have theirs in another repository.
func (a *antoraSite) playbook(dir string) config.Value {
	for ; ; dir = dirOf(dir[:len(dir)-1]) {
		for _, name := range []string{"antora-playbook.yml", "site.yml", "local-antora-playbook.yml"} {
			if v := a.readLoosely(dir + name); v.Get("content", "sources").Exists() {
				return v
			}
		}
		if dir == "" {
			return config.Value{}
		}
	}
}

// readLoosely reads a config that is not the component's own, and so whose faults are not either.
func (a *antoraSite) readLoosely(name string) config.Value {
	text, _ := a.readFile(name)
	v, _ := config.YAML(extract.UTF8(text))
	return v
}

func (a *antoraSite) findOthers() (others []*antoraComponent) {
	for name := range a.filesIn("") {
		if path.Base(name) == "antora.yml" && dirOf(name) != a.Home {
			others = append(others, a.component(dirOf(name), a.readLoosely(name)))
		}
	}
	return others
}

// isCollected reports whether Antora's Collector extension adds files at build time.
func (c *antoraComponent) isCollected() bool { return c.descriptor.Get("ext", "collector").Exists() }

func (c *antoraComponent) expand(text string, page map[string]string) string {
	return extract.ExpandAsciiDoc(text, func(name string) (value string, ok bool) {
		if value, ok = page[name]; !ok {
			value, ok = c.attributes[name]
		}
		return value, ok
	})
}

// nameSections also takes the usual "first-steps" for "_first_steps", unless a config in the repository says which it is.
func (a *antoraSite) nameSections() {
	prefix, hasPrefix := a.own.attributes["idprefix"]
	separator, hasSeparator := a.own.attributes["idseparator"]
	if !hasPrefix {
		prefix = "_"
	}
	if !hasSeparator {
		separator = "_"
	}
	a.slugs = func() func(extract.Heading) string {
		var ids extract.AsciiDocIDs
		return func(h extract.Heading) string {
			return cmp.Or(h.ID, ids.Next(a.own.expand(h.Text, nil), prefix, separator))
		}
	}
	if !hasPrefix && !hasSeparator {
		a.matchesAnchor = func(anchors *extract.Anchors, name string) bool {
			return anchors.Has("_" + strings.ReplaceAll(strings.TrimPrefix(name, "_"), "-", "_"))
		}
	}
}

// readAll reads files, then what they include, and the pages of other components whose anchors they point to.
func (a *antoraSite) readAll(names []string) {
	for len(names) > 0 {
		sources := a.read(slices.Compact(slices.Sorted(slices.Values(names))), extract.AsciiDoc, extract.ResourceIDs)
		for _, s := range sources {
			a.publishPage(s)
		}
		names = nil
		for _, s := range sources {
			a.attributes[s], a.titles[s] = map[string]string{}, map[string]string{}
			a.gather(s, s, map[*Source]bool{})
			for i := 0; s.Document != nil && i < len(s.Links); i++ {
				if l := &s.Links[i]; l.Syntax == extract.Xref && strings.Contains(l.Target(), "#") {
					if name := a.textAt(a.resolve(s, l)); name != "" && a.sources[name] == nil {
						names = append(names, name)
					}
				}
			}
		}
	}
}

// textAt returns the name of the AsciiDoc file that a link leads to, or "".
func (a *antoraSite) textAt(to Lead) string {
	if !a.Serves(to.URL) || extract.FormatOfName(a.NameOf(to.URL)) != extract.AsciiDoc {
		return ""
	}
	return a.Find(to.URL).File
}

func (a *antoraSite) publishPage(s *Source) {
	c := a.componentOf(s.Name)
	r := c.resourceAt(s.Name)
	if r.family != "page" || strings.Contains("/"+r.path, "/_") || s.Document == nil {
		return
	}
	a.Routes.publish(s, c.addressOf(r))
	for _, n := range s.Names {
		if n.Syntax != extract.Attribute || n.Name != "page-aliases" {
			continue
		}
		for id := range strings.SplitSeq(n.Anchor, ",") {
			if old := r.resolve(strings.TrimSuffix(strings.TrimSpace(id), ".adoc")+".adoc", "page"); old.component == c.name {
				a.aliases[c.fileOf(old)] = s.Name
				a.Routes.redirect(c.addressOf(old), s.Address)
			}
		}
	}
}

// gather takes the attributes and titles of a page from it and all that it includes, each file once.
func (a *antoraSite) gather(page, s *Source, seen map[*Source]bool) {
	if seen[s] || s.Document == nil {
		return
	}
	seen[s] = true
	c, slug := a.componentOf(page.Name), a.slugs()
	for _, n := range s.Names {
		if n.Syntax == extract.Attribute {
			a.attributes[page][n.Name] = c.expand(n.Anchor, a.attributes[page])
		} else {
			a.titles[page][n.Name] = n.Anchor
		}
	}
	for _, h := range s.Headings {
		a.titles[page][h.Text] = cmp.Or(a.titles[page][h.Text], slug(h))
	}
	for i := range s.Links {
		if l := &s.Links[i]; l.Syntax == extract.Include {
			to := a.toResource(s, page, l)
			if name := a.textAt(to); name != "" {
				part := a.read([]string{name}, extract.AsciiDoc, extract.ResourceIDs)[0]
				if page.IsPublished && !part.IsPublished {
					part.host = cmp.Or(part.host, page)
				}
				a.gather(page, part, seen)
			} else if !a.Serves(to.URL) {
				page.mayGenerate = anyAnchor
			}
		}
	}
}
