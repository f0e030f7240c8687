package files

// Excludes are patterns in the syntax of .gitignore that something other than git has.
type Excludes struct{ rules []ignoreRule }

// ParseExcludes reads one pattern from each line.
func ParseExcludes(text string) Excludes { return Excludes{parseGitignore("", text)} }

// Match reports whether a slash-separated name is excluded, itself or with a directory that it is in.
func (e Excludes) Match(name string) bool {
	for i := range len(name) {
		if name[i] == '/' && rulesIgnore(e.rules, name[:i+1]) {
			return true
		}
	}
	return rulesIgnore(e.rules, name)
}
