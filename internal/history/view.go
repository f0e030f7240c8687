package history

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A view gives the pages of a run names that outlast a checkout's path, and
// knows which of them the run has the last word on.
type view struct {
	roots  []string // that absolute paths start from: the working directory, then the inputs
	origin string   // that is dropped from URLs, if any
	read   map[string]bool
	scope  []string
}

func newView(r *report.Report, origin string) *view {
	dir, _ := os.Getwd() // the run had one
	v := &view{roots: []string{dir}, origin: origin, read: map[string]bool{}}
	for _, input := range r.Inputs {
		if info, err := os.Stat(input); err != nil || !info.IsDir() {
			input, _, _ = strings.Cut(input, "*")
			input = filepath.Dir(input)
		}
		v.roots = append(v.roots, input)
	}
	v.roots = slices.Compact(v.roots)
	for _, page := range r.Pages {
		v.read[v.name(page.Name)] = true
	}
	for _, f := range r.Findings {
		if f.Status == report.Unverified && f.AboutPage() {
			delete(v.read, v.name(f.Sources[0].Page))
		}
	}
	for _, prefix := range r.Scope {
		v.scope = append(v.scope, v.name(prefix))
	}
	return v
}

// soleOrigin returns the origin of the live pages, if they have just one.
func soleOrigin(r *report.Report) (origin string) {
	for _, page := range r.Pages {
		if u := uriresolve.URL(page.Name); u.IsHTTP() {
			if origin != "" && origin != u.Origin() {
				return ""
			}
			origin = u.Origin()
		}
	}
	return origin
}

func (v *view) name(page string) string {
	if filepath.IsAbs(page) {
		for _, root := range v.roots {
			if name, err := filepath.Rel(root, page); err == nil && filepath.IsLocal(name) {
				return storable(filepath.ToSlash(name))
			}
		}
	}
	return v.link(page)
}

// link drops the origin, so that a preview of a site at another address has the same entries.
func (v *view) link(href string) string {
	if v.origin != "" && strings.HasPrefix(href, v.origin+"/") {
		href = href[len(v.origin):]
	}
	return storable(href)
}

// storable returns s as it will come back from JSON.
func storable(s string) string { return strings.ToValidUTF8(s, "\ufffd") }

// covers reports whether the run read a page, or would have if it were still there.
func (v *view) covers(name string) bool {
	return v.read[name] || slices.ContainsFunc(v.scope, func(prefix string) bool {
		if prefix == "." {
			return !path.IsAbs(name) && !strings.HasPrefix(name, "../") && !strings.Contains(name, "://")
		}
		return strings.HasPrefix(name, strings.TrimSuffix(prefix, "/")+"/")
	})
}

// isUnknown reports whether a verdict leaves open if the link works.
func isUnknown(v report.Verdict) bool {
	return v.Status == report.Unverified || v.Status == report.Skipped && v.Reason != report.Scheme
}
