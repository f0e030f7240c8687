package site

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs pick the files and pages that are not read.
type Globs []string

// Invalid returns the first that is no glob, and whether there is one.
func (g Globs) Invalid() (glob string, found bool) {
	for _, glob := range g {
		if !doublestar.ValidatePattern(glob) {
			return glob, true
		}
	}
	return "", false
}

// Match reports whether one picks a slash-separated path or a directory above it. A glob with no slash picks a name at any depth.
func (g Globs) Match(name string) bool {
	name = strings.TrimSuffix(name, "/")
	for _, glob := range g {
		glob = path.Clean(glob)
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		for _, glob := range []string{glob, glob + "/**"} {
			if doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob, "/"+name) {
				return true
			}
		}
	}
	return false
}
