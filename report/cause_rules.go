package report

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	templatePages = 20 // a link on this many pages was hardly typed on each
	folderFiles   = 3  // fewer may as well be mistakes of their own
	lostAnchors   = 10
)

// A causeRule finds one kind of cause among the links that no earlier rule has explained.
type causeRule struct {
	kind CauseKind
	// key returns what the parts of such a cause share, or "" if this cannot be one. f is its first finding.
	key        func(part Cause, f *Finding) string
	leastParts int
	// accepts is a further condition, if it is set.
	accepts func(whole Cause, parts []Cause) bool
	name    func(parts []Cause, f *Finding) (target, title string)
}

var causeRules = []causeRule{
	{
		kind: DeadHost, leastParts: 2,
		key:  func(_ Cause, f *Finding) string { return f.Host },
		name: func(_ []Cause, f *Finding) (string, string) { return f.Host, f.Host },
	},
	{
		kind: OneLink, leastParts: 2, name: namePage,
		key: func(_ Cause, f *Finding) string {
			return keyIf(f.Reason != MissingFragment && f.Status != Malformed && !f.AboutPage(), withoutFragment(f.URL))
		},
	},
	{
		kind: DeadFolder, leastParts: folderFiles, name: nameFolder,
		key: func(_ Cause, f *Finding) string { return keyIf(f.Reason == NotFound, f.MissingFolder) },
	},
	{
		// A template's relative link has another ../ at each depth, or another target in each folder.
		kind: TemplateLink, leastParts: 1,
		key: func(part Cause, f *Finding) string {
			return keyIf(!f.AboutPage(), cmp.Or(strings.TrimLeft(part.Title, "./"), part.Title))
		},
		accepts: func(whole Cause, parts []Cause) bool {
			spellings := 0
			for _, part := range parts {
				spellings = max(spellings, len(part.Findings))
			}
			return whole.Pages >= templatePages*spellings
		},
		name: func(parts []Cause, _ *Finding) (string, string) {
			title := slices.MinFunc(parts, func(a, b Cause) int { return len(a.Title) - len(b.Title) }).Title
			return title, title
		},
	},
	{
		kind: LostAnchors, leastParts: lostAnchors, name: namePage,
		key: func(_ Cause, f *Finding) string { return keyIf(f.Reason == MissingFragment, withoutFragment(f.URL)) },
	},
}

func keyIf(applies bool, key string) string {
	if applies {
		return key
	}
	return ""
}

func withoutFragment(link string) string {
	page, _, _ := strings.Cut(link, "#")
	return page
}

func namePage(_ []Cause, f *Finding) (target, title string) {
	if title = withoutFragment(f.Title()); title == "" {
		title = f.Sources[0].Page // the link is to its own page
	}
	return withoutFragment(f.URL), title
}

// nameFolder names the deepest folder that holds all parts, since nothing is known of those above it.
func nameFolder(parts []Cause, f *Finding) (target, title string) {
	target = parts[0].Target
	target = target[:strings.IndexAny(target+"?", "?#")]
	for _, part := range parts {
		for target != "" && (!strings.HasSuffix(target, "/") || !strings.HasPrefix(part.Target, target)) {
			target = target[:strings.LastIndex(target[:len(target)-1], "/")+1]
		}
	}
	href, name := "/"+withoutFragment(f.Title()), "/"+path.Base(target)+"/"
	if i := strings.LastIndex(href, name); i >= 0 {
		return target, href[1 : i+len(name)]
	}
	return target, target
}
