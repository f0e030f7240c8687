package crawl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/suggest"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A lead is what a suggestion needs to know of a finding.
type lead struct {
	url      uriresolve.URL
	fragment string
	pages    []int32 // of each source
}

// An advisor gives the suggestion for one place of a finding, or "".
type advisor func(page int, href string) (suggestion string, certain bool)

type suggester struct {
	*compiler
	paths    map[*host]*suggest.Paths
	searched map[*target]int // bytes of anchors
}

// maxSearched bounds the search among one page's anchors, so that time stays linear.
const maxSearched = 64 << 20

func (k *compiler) suggest() {
	s := suggester{k, map[*host]*suggest.Paths{}, map[*target]int{}}
	var order []int // fixed, since the searches are bounded
	for i, f := range k.findings {
		if f.Status > report.Skipped && len(k.leads[i].pages) > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(k.findings[a].URL, k.findings[b].URL) })
	for _, i := range order {
		f, l := &k.findings[i], k.leads[i]
		advise := s.advisorFor(f.Reason, l)
		for j := 0; advise != nil && j < len(f.Sources); j++ {
			source := &f.Sources[j]
			if suggestion, certain := advise(int(l.pages[j]), source.Href); suggestion != "" && suggestion != source.Href {
				source.Suggestion = uriresolve.Redact(suggestion)
				source.Certain = certain && source.Suggestion == suggestion
			}
		}
	}
}

func (s *suggester) advisorFor(reason report.Reason, l lead) advisor {
	if user, password := l.url.Userinfo(); user+password != "" && l.url.Fetched() {
		return nil // the link is known here only with its password hidden
	}
	switch t := s.targets[l.url]; {
	case reason == report.MisspeltScheme:
		return func(_ int, href string) (string, bool) { return suggest.Respelt(href), false }
	case reason == report.UnescapedCharacter:
		return func(page int, href string) (string, bool) { return s.escaped(page, href, l) }
	case reason == report.NotFound, reason == report.WrongCase, reason == report.OutsideSite:
		return s.otherPath(l)
	case t == nil:
	case reason == report.MissingFragment:
		return s.otherAnchor(t, l)
	case reason == report.Moved:
		return func(page int, href string) (string, bool) { return s.destination(page, href, t, l) }
	case reason == report.AboveRoot:
		return func(page int, href string) (string, bool) {
			_, fragment := suggest.Tail(href)
			return s.inStyle(page, href, l.url, l.url, fragment), false
		}
	}
	return nil
}

func (s *suggester) baseOf(page int) uriresolve.URL {
	return cmp.Or(s.ledger.bases[page], s.ledger.pages[page].url)
}

// inStyle writes a link to another URL as href is written, or returns "" if it cannot.
func (s *suggester) inStyle(page int, href string, from, to uriresolve.URL, tail string) string {
	base := s.baseOf(page)
	if len(s.Remaps) > 0 {
		if u, _ := uriresolve.NewBase(base, nil).Resolve(href); !strings.HasPrefix(string(u), string(from)) {
			return "" // it was checked at another address than it has
		}
	}
	if !strings.HasPrefix(href, "/") || strings.HasPrefix(href, "//") || to.Origin() != from.Origin() {
		base, from, to = s.site.real(base), s.site.real(from), s.site.real(to)
	}
	suggestion := suggest.InStyle(href, base, from, to)
	if strings.HasPrefix(suggestion, "file:") && !strings.HasPrefix(href, "file:") {
		return ""
	}
	return suggestion + tail
}

// works reports whether a link from a page was checked, and needs no attention.
func (s *suggester) works(page int, u uriresolve.URL, fragment string) bool {
	t := s.targets[u]
	if t == nil {
		return false
	}
	w, known := s.judge(&s.ledger.pages[page], t, fragment)
	return known && w.verdict.Reason == "" && (len(w.fragment) < 2 || w.end.answer.parsed || w.end.answer.format == extract.Unknown)
}

func (s *suggester) escaped(page int, href string, l lead) (string, bool) {
	suggestion, base := suggest.Escaped(href), uriresolve.NewBase(s.baseOf(page), nil)
	before, _ := base.Resolve(href)
	after, _ := base.Resolve(suggestion)
	// A server may tell | from %7C, and only the first was checked.
	isSame := before == after || s.site.folderOf(l.url) != nil && uriresolve.Unescape(string(before)) == uriresolve.Unescape(string(after))
	return suggestion, isSame && s.works(page, l.url, l.fragment)
}

func (s *suggester) otherAnchor(t *target, l lead) advisor {
	w := s.follow(s.ledger.pages[l.pages[0]].reach, t, l.fragment)
	if s.searched[w.end] += len(w.end.anchors.Names); w.fragment != l.fragment || strings.Contains(l.fragment, textDirective) || s.searched[w.end] > maxSearched {
		return nil
	}
	name := suggest.Anchor(uriresolve.Unescape(anchorName(l.fragment)), func(yield func(string) bool) {
		for anchor := range w.end.anchors.All() {
			if !yield(strings.TrimPrefix(anchor, githubPrefix)) {
				return
			}
		}
	})
	if name == "" {
		return nil
	}
	return func(_ int, href string) (string, bool) { return suggest.WithFragment(href, name), false }
}

// loginWords mark an address where a reader is sent to log in or to agree to something.
var loginWords = []string{"login", "logon", "signin", "signup", "auth", "oauth", "oauth2", "authorize", "sso", "saml", "session", "sessions", "consent", "accounts", "servicelogin"}

var joinLoginWords = strings.NewReplacer("sign-in", "signin", "sign_in", "signin", "log-in", "login", "log_in", "login")

func isLogin(u uriresolve.URL) bool {
	address := joinLoginWords.Replace(strings.ToLower(u.Host() + u.Path()))
	return slices.ContainsFunc(words.Of(address), func(word string) bool { return slices.Contains(loginWords, word) })
}

// destination suggests where a permanent redirect leads.
func (s *suggester) destination(page int, href string, t *target, l lead) (string, bool) {
	w := s.follow(s.ledger.pages[page].reach, t, l.fragment)
	if w.movedTo == nil {
		return "", false
	}
	to := w.movedTo.url
	if isLogin(to) && !isLogin(t.url) || isFrontPage(to) && !isFrontPage(t.url) {
		return "", false // the page did not move there
	}
	_, fragment := suggest.Tail(href)
	if w.fragment != l.fragment {
		fragment = w.fragment
	}
	// What follows the move, and parameters that it adds, may hold for this visit only.
	oldQuery, _ := t.url.Query()
	newQuery, _ := to.Query()
	isLasting := (newQuery == "" || newQuery == oldQuery) && strings.Count(to.Path(), ";") <= strings.Count(t.url.Path(), ";")
	isSame := isSamePage(t.url, to) || len(l.fragment) > 1 && w.fragment == l.fragment && w.end.answer != nil && hasAnchor(w.end, l.fragment)
	return s.inStyle(page, href, t.url, to, fragment), isLasting && isSame && s.follow(s.ledger.pages[page].reach, w.movedTo, w.fragment).hops == 0
}
