package dialect

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/uriresolve"
)

// redirectRules are a _redirects file, as Netlify and Cloudflare Pages document
// it. Where they differ, Netlify counts: the default status is 301, a slash at
// the end makes no difference, and a file hides a rule that is not forced.
type redirectRules struct {
	exact     map[string][]*redirectRule // by path
	patterns  []*redirectRule
	anyForced bool
	problems  []string
}

type redirectRule struct {
	line    int
	pattern *regexp.Regexp // nil for an exact path
	prefix  string         // of every path that the pattern matches
	query   [][2]string    // parameters that must be there, each with its value or a placeholder
	to      string
	status  int
	forced  bool
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:[A-Za-z]\w*|\*`) })

func parseRedirects(text, origin string) *redirectRules {
	rules := &redirectRules{exact: map[string][]*redirectRule{}}
	for i, line := range strings.Split(text, "\n") {
		fields := strings.Fields(line)
		if comment := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' }); comment >= 0 {
			fields = fields[:comment]
		}
		if len(fields) > 0 && !rules.add(i+1, fields, origin) {
			rules.problems = append(rules.problems, fmt.Sprintf(`line %d is not "FROM TO [STATUS]" as Netlify takes it, so it is ignored`, i+1))
		}
	}
	return rules
}

func (rules *redirectRules) add(line int, fields []string, origin string) (ok bool) {
	r := &redirectRule{line: line, status: http.StatusMovedPermanently}
	from, fields := fields[0], fields[1:]
	for len(fields) > 1 && fields[0][0] != '/' && !strings.Contains(fields[0], "://") && strings.Contains(fields[0], "=") {
		name, value, _ := strings.Cut(fields[0], "=")
		r.query, fields = append(r.query, [2]string{name, value}), fields[1:]
	}
	if len(fields) == 0 {
		return false
	}
	if r.to, fields = fields[0], fields[1:]; r.to[0] != '/' && uriresolve.SchemeOf(r.to) == "" || strings.Contains(strings.TrimSuffix(from, "*"), "*") {
		return false
	}
	if len(fields) > 0 && !strings.Contains(fields[0], "=") {
		var status string
		status, r.forced = strings.CutSuffix(fields[0], "!")
		if r.status, _ = strconv.Atoi(status); r.status < 200 || r.status > 599 {
			return false
		}
		fields = fields[1:]
	}
	from = strings.TrimPrefix(from, origin)
	if !strings.HasPrefix(from, "/") || slices.ContainsFunc(fields, isCondition) {
		return true // it is for another domain, or for some readers only
	}
	rules.anyForced = rules.anyForced || r.forced
	if from = rulePath(from); len(wildcardsIn(from)) == 0 {
		rules.exact[from] = append(rules.exact[from], r)
		return true
	}
	r.pattern, r.prefix = compileRule(from), strings.TrimSuffix(from[:wildcardsIn(from)[0][0]], "/")
	rules.patterns = append(rules.patterns, r)
	return r.pattern != nil
}

// wildcardsIn finds the placeholders that start a segment, and the splat.
func wildcardsIn(from string) [][]int {
	return slices.DeleteFunc(placeholder().FindAllStringIndex(from, -1), func(at []int) bool { return from[at[0]] == ':' && !strings.HasSuffix(from[:at[0]], "/") })
}

func isCondition(field string) bool { return !strings.HasPrefix(strings.ToLower(field), "signed=") }

// rulePath gives paths that match alike one spelling.
func rulePath(path string) string {
	return uriresolve.EscapePath(uriresolve.Unescape(strings.TrimSuffix(path, "/")))
}

func compileRule(from string) *regexp.Regexp {
	from, anyBelow := strings.CutSuffix(from, "/*") // which also matches the folder itself
	expression, copied := "^", 0
	for _, at := range wildcardsIn(from) {
		group := "(?P<splat>.*)"
		if from[at[0]] == ':' {
			group = "(?P<" + from[at[0]+1:at[1]] + ">[^/]+)"
		}
		expression, copied = expression+regexp.QuoteMeta(from[copied:at[0]])+group, at[1]
	}
	if expression += regexp.QuoteMeta(from[copied:]); anyBelow {
		expression += "(?:/(?P<splat>.*?))?"
	}
	pattern, _ := regexp.Compile(expression + "/?$")
	return pattern
}

// match returns the first rule for a URL's path and query, and where it leads.
func (rules *redirectRules) match(path, query string, onlyForced bool) (rule *redirectRule, to string) {
	if onlyForced && !rules.anyForced {
		return nil, ""
	}
	spelt := rulePath(path)
	candidates := slices.Clone(rules.exact[spelt])
	for _, r := range rules.patterns {
		if strings.HasPrefix(spelt, r.prefix) {
			candidates = append(candidates, r)
		}
	}
	slices.SortFunc(candidates, func(a, b *redirectRule) int { return cmp.Compare(a.line, b.line) })
	for _, r := range candidates {
		if r.forced || !onlyForced {
			// "/a /a/" adds a slash on Cloudflare, and must not match its own result.
			if to, ok := r.apply(spelt, query); ok && (to != path || !strings.HasSuffix(path, "/")) {
				return r, to
			}
		}
	}
	return nil, ""
}

func (r *redirectRule) apply(path, query string) (to string, ok bool) {
	values := map[string]string{}
	if r.pattern != nil {
		groups := r.pattern.FindStringSubmatch(path)
		if groups == nil {
			return "", false
		}
		for i, name := range r.pattern.SubexpNames() {
			values[":"+name] = groups[i]
		}
	}
	if len(r.query) > 0 {
		given, _ := url.ParseQuery(query) // it keeps the parameters that do parse
		for _, p := range r.query {
			if !given.Has(p[0]) || !strings.HasPrefix(p[1], ":") && given.Get(p[0]) != p[1] {
				return "", false
			}
			values[p[1]] = url.PathEscape(given.Get(p[0]))
		}
	}
	return placeholder().ReplaceAllStringFunc(r.to, func(name string) string {
		if value, ok := values[name]; ok {
			return value
		}
		return name
	}), true
}
