package dialect

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Static is a host that serves built files, and obeys a _redirects file.
type Static struct {
	Folder
	// IndexFiles are the names that a directory's URL stands for.
	IndexFiles []string
	// PrettyURLs lets /a stand for a.html.
	PrettyURLs bool

	rulesOnce sync.Once
	redirects *redirectRules
}

// RedirectsFile is the name of a static host's rules.
const RedirectsFile = "_redirects"

// Unruled marks the URL of a file whose plain URL a forced rule leads away from. No report shows it.
const Unruled = "?%00"

var noIndex = fetch.Broken(report.NotFound, "the folder has no index page")

// URLOf returns a URL that leads to the file, whatever the rules say.
func (s *Static) URLOf(name string) uriresolve.URL {
	u := s.Folder.URLOf(name)
	if rule, _ := s.ruleFor(u, true); rule != nil {
		u += Unruled
	}
	return u
}

// Find answers as the host would.
func (s *Static) Find(u uriresolve.URL) Found {
	found := s.find(u, false)
	exists := found.Failure == nil
	if rule, to := s.ruleFor(u, exists); rule != nil && (!exists || s.URLOf(found.File) != u) {
		return s.obey(u, rule, to)
	}
	if !exists && found.Failure != noIndex {
		if other := s.find(u, true); other.Failure == nil {
			return Found{Failure: fetch.WrongCase(other.File)}
		}
	}
	return found
}

func (s *Static) find(u uriresolve.URL, anyCase bool) Found {
	how := search{anyCase: anyCase}
	if s.PrettyURLs {
		how.orPage = s.prettyPage
	}
	switch m := s.walk(s.escapedName(u), how); {
	case m.failure != nil:
		return Found{Failure: m.failure}
	case !m.isDirectory:
		return Found{File: m.name}
	case s.index(m.name) != "":
		return Found{File: m.name + s.index(m.name)}
	}
	return Found{Failure: noIndex}
}

// prettyPage gives way to a directory that has an index.
func (s *Static) prettyPage(dir, name string, anyCase bool) string {
	list := s.List(dir)
	if page := spelling(list, name+".html", anyCase); list.Kind(page) == files.File && (!list.Kind(name).IsDirectory() || s.index(dir+name+"/") == "") {
		return page
	}
	return ""
}

func (s *Static) index(dir string) string {
	list := s.List(dir)
	for _, name := range s.IndexFiles {
		if list.Kind(name) == files.File {
			return name
		}
	}
	return ""
}

// Resolver lets ".." follow the disk from a file that has no site around it.
func (s *Static) Resolver(page Page) Resolver { return s.resolver(page, page.IsLoose) }

// Spell writes a file's name with or without its index and extension, as the missing one was.
func (s *Static) Spell(name, missing string) string {
	dir, base := path.Split(name)
	written := strings.ToLower(missing[strings.LastIndexByte(missing, '/')+1:])
	isBare := written != "" && path.Ext(written) == ""
	switch isIndex := slices.Contains(s.IndexFiles, base); {
	case isIndex && isBare && len(dir) > 1 && written != "index":
		return dir[:len(dir)-1]
	case isIndex && !strings.HasSuffix(written, ".html") && !extract.IsIndexName(written), isIndex && written == "index":
		return dir
	case isBare && s.PrettyURLs && !strings.HasSuffix(written, "html"):
		return strings.TrimSuffix(name, ".html")
	}
	return name
}

func (s *Static) rules() *redirectRules {
	s.rulesOnce.Do(func() {
		s.redirects = new(redirectRules)
		if s.Kind(RedirectsFile) != files.File {
			return
		}
		text, err := s.ReadFile(RedirectsFile)
		if s.redirects = parseRedirects(extract.Lines(text), s.URL.Origin()); err != nil {
			s.redirects.problems = []string{fetch.FileFailure(err).Message}
		}
	})
	return s.redirects
}

// RuleProblems says what is wrong with the _redirects file, if there is one.
func (s *Static) RuleProblems() []string { return s.rules().problems }

// ruleFor returns the rule for a URL, and where it leads. In a folder that is
// served below a path, rules may be written with that path or without.
func (s *Static) ruleFor(u uriresolve.URL, onlyForced bool) (*redirectRule, string) {
	rules := s.rules()
	if len(rules.exact)+len(rules.patterns) == 0 {
		return nil, ""
	}
	query, _ := u.Query()
	rule, to := rules.match(u.Path(), query, onlyForced)
	if prefix := strings.TrimSuffix(s.URL.Path(), "/"); rule == nil && prefix != "" {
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
func (s *Static) obey(u uriresolve.URL, rule *redirectRule, to string) Found {
	destination, _ := uriresolve.NewBase(u, nil).Resolve(to)
	switch status := rule.status; {
	case status >= http.StatusBadRequest:
		reason := report.HTTPError
		if status == http.StatusNotFound || status == http.StatusGone {
			reason = report.NotFound
		}
		return Found{Failure: fetch.Broken(reason, fmt.Sprintf("line %d of %s answers %d", rule.line, RedirectsFile, status))}
	case status >= http.StatusMultipleChoices:
		return Found{Status: status, Location: to}
	case !s.Serves(destination): // a proxy
		return Found{Status: http.StatusFound, Location: to}
	case strings.HasPrefix(destination.Path(), "/.netlify/"):
		return Found{Failure: fetch.Unverified(report.OutsideSite, "a function of the host answers it")}
	}
	// A single-page app's catch-all answers for an image too, with a page that is no image.
	found := s.find(destination, false)
	if rule.pattern != nil && strings.HasSuffix(found.File, ".html") && subresources.Has(path.Ext(u.Path())) {
		return Found{Failure: noSuchFile}
	}
	return found
}

const subresources words.List = ".avif .css .gif .ico .jpeg .jpg .js .md .mjs .mp3 .mp4 .pdf .png .svg .ttf .webm .webp .woff .woff2 .zip"
