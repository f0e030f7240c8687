package history

import (
	"regexp"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// masker returns a function that gives a stored link the form that it has in the report.
// A file of schema 1 may hold a token that stands as a URL's user.
func masker(r *report.Report) func(stored string) string {
	shown := sync.OnceValue(func() map[string]bool {
		links := map[string]bool{}
		for _, f := range r.Findings {
			links[f.URL] = true
			for _, s := range f.Sources {
				links[s.Href] = true
			}
		}
		return links
	})
	return func(stored string) string {
		if stored = uriresolve.Redact(stored); !strings.Contains(stored, hiddenPassword) || shown()[stored] {
			return stored
		}
		// Some tokens are known only by the password that goes with them, which the file has hidden.
		if masked := userOfPassword().ReplaceAllLiteralString(stored, "//"+uriresolve.Mask+hiddenPassword); shown()[masked] {
			return masked
		}
		return stored
	}
}

const hiddenPassword = ":" + uriresolve.Mask + "@"

var userOfPassword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`//[^/:@]+` + hiddenPassword) })

// maskFailures returns the failures under their masked links. Of two that become one, the older stays.
func maskFailures(stored map[string]failure, mask func(string) string) map[string]failure {
	masked := make(map[string]failure, len(stored))
	for link, entry := range stored {
		link, entry.Page = mask(link), uriresolve.Redact(entry.Page)
		if other, ok := masked[link]; !ok || entry.Runs > other.Runs {
			masked[link] = entry
		}
	}
	return masked
}
