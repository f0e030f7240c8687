package trace

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/uriresolve"
)

// ordinal matches the number or date with which a file's name only sets its order.
var ordinal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)(\d{4}-\d\d-\d\d|\d{1,3})[-_](\pL)`) })

func stem(name string) string {
	return strings.TrimSuffix(extract.PageStem(strings.ToLower(name)), ".mdx")
}

func isIndex(name string) bool {
	return name == "" || strings.HasSuffix(name, "/") || extract.IsIndexName(stem(name))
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
