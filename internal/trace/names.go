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
	return extract.PageStem(strings.ToLower(name))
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

// routeFrom returns the route that a link leads to from a page with this path.
func routeFrom(page, href string) string {
	u, _ := uriresolve.NewBase(uriresolve.URL("https://site.invalid"+uriresolve.EscapePath(page)), nil).Resolve(href)
	return routeOf(uriresolve.Unescape(u.Path()))
}

// gistOf returns what stays of a link when a generator rewrites it: its last name and its fragment.
func gistOf(href string) string {
	href, fragment, _ := strings.Cut(uriresolve.Unescape(href), "#")
	route := routeOf(href)
	return strings.Trim(route[strings.LastIndexByte(route, '/')+1:], ".") + "#" + fragment
}
