package fetch

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// RedirectsFile is the name of a folder's hosting rules.
const RedirectsFile = "_redirects"

// unruled marks the URL of a file whose plain URL a forced rule leads away from.
const unruled = "?file"

func (f *Folder) rules() *redirectRules {
	f.rulesOnce.Do(func() {
		f.redirects = new(redirectRules)
		if f.list("").kinds[RedirectsFile] != file {
			return
		}
		text, err := os.ReadFile(f.path(RedirectsFile))
		if f.redirects = parseRedirects(string(text), f.URL.Origin()); err != nil {
			f.redirects.problems = []string{fileFailure(err).Message}
		}
	})
	return f.redirects
}

// RuleProblems says what is wrong with the folder's _redirects file, if it has one.
func (f *Folder) RuleProblems() []string { return f.rules().problems }

// ruleFor returns the rule for a URL, and where it leads. In a folder that is
// served below a path, rules may be written with that path or without.
func (f *Folder) ruleFor(u uriresolve.URL, onlyForced bool) (*redirectRule, string) {
	rules := f.rules()
	if len(rules.exact)+len(rules.patterns) == 0 {
		return nil, ""
	}
	query, _ := u.Query()
	rule, to := rules.match(u.Path(), query, onlyForced)
	if prefix := strings.TrimSuffix(f.URL.Path(), "/"); rule == nil && prefix != "" {
		if rule, to = rules.match(u.Path()[len(prefix):], query, onlyForced); strings.HasPrefix(to, "/") {
			to = prefix + to
		}
	}
	if rule != nil && query != "" && len(rule.query) == 0 && !strings.ContainsAny(to, "?#") {
		to += "?" + query
	}
	return rule, to
}

// obey answers as a rule says.
func (f *Folder) obey(ctx context.Context, u uriresolve.URL, rule *redirectRule, to string) *Response {
	destination, _ := uriresolve.NewBase(u, nil).Resolve(to)
	switch status := rule.status; {
	case status >= http.StatusBadRequest:
		reason := report.HTTPError
		if status == http.StatusNotFound || status == http.StatusGone {
			reason = report.NotFound
		}
		return failed(broken(Final, reason, fmt.Sprintf("line %d of %s answers %d", rule.line, RedirectsFile, status)))
	case status >= http.StatusMultipleChoices:
		return &Response{Answer: Answer{Status: status, Location: to}}
	case !f.Serves(destination): // a proxy
		return &Response{Answer: Answer{Status: http.StatusFound, Location: to}}
	case strings.HasPrefix(destination.Path(), "/.netlify/"):
		return failed(unverified(Final, report.OutsideSite, "a function of the host answers it"))
	}
	// A single-page app's catch-all answers for an image too, with a page that is no image.
	found := f.find(f.escapedName(destination), false)
	if asked := path.Ext(u.Path()); rule.pattern != nil && strings.HasSuffix(found.name, ".html") && slices.Contains(subresources, asked) {
		return failed(noSuchFile)
	}
	return f.answer(ctx, u, found)
}

var subresources = strings.Fields(".avif .css .gif .ico .jpeg .jpg .js .md .mjs .mp3 .mp4 .pdf .png .svg .ttf .webm .webp .woff .woff2 .zip")
