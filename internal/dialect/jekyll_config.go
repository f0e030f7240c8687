package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
)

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
