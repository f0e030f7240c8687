package trace

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/uriresolve"
)

// ordinal matches the number or date with which a file's name only sets its order.
var ordinal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)(\d{4}-\d\d-\d\d|\d{1,3})[-_](\pL)`) })

var pageExtensions = []string{".html", ".htm", ".md", ".markdown", ".mdx"}

func stem(name string) string {
	if name = strings.ToLower(name); slices.Contains(pageExtensions, path.Ext(name)) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func isIndex(name string) bool {
	return slices.Contains([]string{"", "index", "_index", "readme"}, stem(name[strings.LastIndexByte(name, '/')+1:]))
}

// routeOf gives a source and the page that generators make of it one name: guide.md and guide/index.html are "guide".
func routeOf(name string) string {
	if isIndex(name) {
		name, _ = path.Split(name)
	}
	name = strings.ReplaceAll(strings.Trim(stem(name), "/"), " ", "-")
	if strings.ContainsAny(name, "0123456789") {
		name = ordinal().ReplaceAllString(name, "$1$3")
	}
	return name
}

// gistOf returns what stays of a link when a generator rewrites it: its last name and its fragment.
func gistOf(href string) string {
	href, fragment, _ := strings.Cut(uriresolve.Unescape(href), "#")
	route := routeOf(href)
	return strings.Trim(route[strings.LastIndexByte(route, '/')+1:], ".") + "#" + fragment
}
