package files

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An ignoreRule is one line of a .gitignore, as gitignore(5) describes it.
type ignoreRule struct {
	dir           string // of its file; empty, or ends in a slash
	glob          string
	ending        string // of every name that matches, which rules out most at once
	anchored      bool   // it matches a path from dir, and not a name at any depth
	negated       bool
	directoryOnly bool
}

// Git has no {a,b}, and its "a/**" does not match "a" itself.
var gitToGlob = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parseGitignore(dir, text string) (rules []ignoreRule) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if trimmed := strings.TrimRight(line, " "); !strings.HasSuffix(trimmed, `\`) {
			line = trimmed
		}
		if line == "" || line[0] == '#' {
			continue
		}
		r := ignoreRule{dir: dir}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.directoryOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		if r.glob = gitToGlob.Replace(strings.TrimPrefix(line, "/")); strings.HasSuffix(r.glob, "/**") {
			r.glob += "/*"
		}
		if r.ending = r.glob[strings.LastIndexAny(r.glob, `*?]\/`)+1:]; doublestar.ValidatePattern(r.glob) {
			rules = append(rules, r)
		}
	}
	return rules
}

// rulesIgnore reports whether the last rule that matches a name ignores it. A directory's name ends in a slash.
func rulesIgnore(rules []ignoreRule, name string) bool {
	name, isDirectory := strings.CutSuffix(name, "/")
	base := name[strings.LastIndexByte(name, '/')+1:]
	for _, r := range slices.Backward(rules) {
		subject := base
		if r.anchored {
			subject = name[len(r.dir):]
		}
		if (isDirectory || !r.directoryOnly) && strings.HasSuffix(subject, r.ending) && doublestar.MatchUnvalidated(r.glob, subject) {
			return !r.negated
		}
	}
	return false
}
