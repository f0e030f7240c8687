package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
	"github.com/linkvet/linkvet/internal/words"
)

// A jekyllSite is what is known of a Jekyll project.
type jekyllSite struct {
	*Project
	settings config.Value
	// root is the directory of its sources.
	root    string
	plugins []string
	// isOnGitHubPages is true unless a Gemfile asks for Jekyll alone.
	isOnGitHubPages bool
	// linkable has the files that {% link %} finds, by their path from the root, and posts those that {% post_url %} does.
	linkable, posts map[string]string
}

// A jekyllFile is a file that the site is made of.
type jekyllFile struct {
	name string
	// place is its path from the root, or from the collections' directory. inside is that within its collection.
	place, inside string
	// collection is empty for a page.
	collection string
	meta       config.Value
}

const (
	jekyllMarkdown     words.List = ".md .markdown .mkdown .mkdn .mkd"
	jekyllPagesPlugins words.List = "jekyll-optional-front-matter jekyll-readme-index jekyll-relative-links"
)

func loadJekyll(p *Project, marker string) error {
	if marker != "" && p.hasAnyOf("_toc.yml", "scaffolds", "source/_posts", "layout") && !p.hasAnyOf("_layouts", "source/_layouts") {
		return errNoProject // it is Jupyter Book's or Hexo's
	}
	j := &jekyllSite{Project: p, linkable: map[string]string{}, posts: map[string]string{}}
	if marker != "" {
		j.settings = p.readConfig(p.Home+marker, hugoParser(marker))
	}
	gemfile := p.templateText(p.Home + "Gemfile")
	isJekyll := p.hasAnyOf("_layouts", "_posts", "_includes", "index.md") || strings.Contains(gemfile, "jekyll") ||
		hasAnyKeyOf(j.settings, "theme", "remote_theme", "baseurl", "collections", "kramdown", "markdown", "gems")
	if marker != "" && (!isJekyll || hasAnyKeyOf(j.settings, "source_dir", "public_dir") || p.hasAnyOf(".nojekyll") && gemfile == "" && !p.hasAnyOf("_layouts")) {
		return errNoProject
	}
	j.root = p.dirAt(j.settings.Get("source").Text)
	j.plugins = append(j.settings.Get("plugins").Texts(), j.settings.Get("gems").Texts()...)
	j.isOnGitHubPages = gemfile == ""
	for line := range strings.Lines(gemfile) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "gem" {
			gem := strings.Trim(fields[1], `"',`)
			j.plugins, j.isOnGitHubPages = append(j.plugins, gem), j.isOnGitHubPages || gem == "github-pages"
		}
	}
	address := strings.TrimSuffix(j.settings.Get("url").Text, "/")
	if base := strings.Trim(j.settings.Get("baseurl").Text, "/"); base != "" {
		address += "/" + base
	}
	p.Routes.serveAt(address)
	j.readFiles()
	j.addPluginRoutes()
	p.mayRedirectAtHost(j.root + "_redirects")
	p.skip(j.folder("layouts"), j.folder("includes"), j.root+"_sass/", j.root+"_drafts/", p.Home+"_site/")
	p.locate, p.partialsStandAlone = j.locateLink, true
	j.readTemplates()
	return nil
}

// folder returns one of the directories that a config can move.
func (j *jekyllSite) folder(name string) string {
	return j.root + strings.Trim(path.Clean("/"+j.settings.Get(name+"_dir").Or("_"+name)), "/") + "/"
}

func (j *jekyllSite) uses(plugin string) bool {
	return slices.Contains(j.plugins, plugin) || j.isOnGitHubPages && jekyllPagesPlugins.Has(plugin)
}

func (j *jekyllSite) readFiles() {
	var pages []jekyllFile
	var names []string
	for name := range j.filesIn(j.root) {
		f, ok := j.classify(name)
		if !ok {
			continue
		}
		extension := strings.ToLower(path.Ext(name))
		isMarkdown := jekyllMarkdown.Has(extension)
		j.linkable[f.place] = name
		const converted words.List = ".html .htm .xml .json .txt .js .css .scss .sass .coffee .webmanifest"
		text := ""
		if isMarkdown || converted.Has(extension) {
			text = strings.TrimPrefix(j.templateText(name), "\ufeff")
		}
		isTemplate := strings.HasPrefix(text, "---") && templatedSyntax().frontMatter.MatchString(text)
		switch {
		case isTemplate && !isMarkdown && !extract.FormatOfName(name).Is(extract.WebPage):
			f.meta, _ = config.FrontMatter([]byte(templatedSyntax().frontMatter.FindString(text))) // Jekyll too goes on without it
			if address, ok := j.addressOf(f); ok {
				j.Routes.make(address)
			}
			j.skip(name)
		case isTemplate, f.collection == "posts", isMarkdown && f.collection == "" && j.isPageWithoutFrontMatter(f):
			pages, names = append(pages, f), append(names, name)
		case !j.isOutput(f):
		case extract.FormatOfName(name).Is(extract.Source): // it stays a document of the repository
			j.Routes.add(j.staticAddress(f), route{file: name})
		default:
			j.Routes.copyFile(name, j.staticAddress(f))
		}
	}
	sources := j.readTemplated(names, extract.Liquid|extract.AttributeLists)
	for i, s := range sources {
		pages[i].meta = s.Meta
		j.publish(pages[i], s)
	}
	for i, s := range sources {
		j.addRedirects(pages[i], s)
	}
}

func (j *jekyllSite) isPageWithoutFrontMatter(f jekyllFile) bool {
	const forGitHub words.List = "readme license licence copying code_of_conduct contributing issue_template pull_request_template"
	stem := strings.ToLower(strings.TrimSuffix(f.place, path.Ext(f.place)))
	return j.isReadmeIndex(f) || j.uses("jekyll-optional-front-matter") && (!forGitHub.Has(stem) || slices.Contains(j.settings.Get("include").Texts(), f.place))
}

// isReadmeIndex reports whether a README stands in for the index page of its directory.
func (j *jekyllSite) isReadmeIndex(f jekyllFile) bool {
	dir, base := path.Split(f.name)
	return j.uses("jekyll-readme-index") && f.collection == "" && strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "readme") &&
		!slices.ContainsFunc(j.List(dir).Names, func(name string) bool {
			return strings.HasPrefix(name, "index.") && extract.FormatOfName(name).Is(extract.Page)
		})
}

// classify returns false for a file that Jekyll leaves out.
func (j *jekyllSite) classify(name string) (f jekyllFile, ok bool) {
	f = jekyllFile{name: name, place: name[len(j.root):]}
	included := j.settings.Get("include").Texts()
	excluded := append(j.settings.Get("exclude").Texts(), "Gemfile", "Gemfile.lock", "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/", "gemfiles")
	if jekyllMatches(excluded, f.place) && !jekyllMatches(included, f.place) {
		return f, false
	}
	collections := strings.Trim(j.settings.Get("collections_dir").Text, "/") + "/"
	if strings.HasPrefix(f.place, collections+"_") {
		f.place = f.place[len(collections):]
	}
	parts := strings.Split(f.place, "/")
	for i, part := range parts {
		label, isMarked := strings.CutPrefix(part, "_")
		switch {
		case isMarked && f.collection == "" && i < len(parts)-1 && (label == "posts" || i == 0 && j.isCollection(label)):
			f.collection, f.inside = label, path.Join(parts[i+1:]...)
		case part == ".htaccess", slices.Contains(included, part), slices.Contains(included, path.Join(parts[:i+1]...)):
		case strings.ContainsAny(part[:1], "_.#") || strings.HasSuffix(part, "~"):
			return f, false
		}
	}
	return f, f.collection != "posts" || jekyllSyntax().post.MatchString(path.Base(name)) && extract.FormatOfName(name).Is(extract.Page)
}

func (j *jekyllSite) isCollection(label string) bool {
	return slices.ContainsFunc(j.settings.Get("collections").Items, func(c config.Value) bool { return c.Key == label || c.Text == label })
}

// jekyllMatches reports whether a path starts with a pattern or matches it. A star matches slashes too.
func jekyllMatches(patterns []string, place string) bool {
	flat := strings.NewReplacer("/", "\x00")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.TrimPrefix(pattern, "/")
		return pattern != "" && strings.HasPrefix(place, pattern) ||
			strings.ContainsAny(pattern, "*?[") && doublestar.MatchUnvalidated(flat.Replace(pattern), flat.Replace(place))
	})
}

// value returns one of a file's front matter, or else the default of the narrowest scope.
func (j *jekyllSite) value(f jekyllFile, key string) config.Value {
	if v := f.meta.Get(key); v.Exists() {
		return v
	}
	var found config.Value
	narrowest := -1
	for _, rule := range j.settings.Get("defaults").Items {
		v, scope, kind := rule.Get("values", key), strings.Trim(rule.Get("scope", "path").Text, "/"), rule.Get("scope", "type").Text
		if !v.Exists() || kind != "" && kind != f.collection && (kind != "pages" || f.collection != "") {
			continue
		}
		scope = strings.TrimPrefix(scope, strings.Trim(j.settings.Get("collections_dir").Text, "/")+"/")
		if rank := 2*len(scope) + min(len(kind), 1); rank >= narrowest && (scope == "" || scope == "." || jekyllMatches([]string{scope, scope + "/*"}, f.place)) {
			found, narrowest = v, rank
		}
	}
	return found
}
