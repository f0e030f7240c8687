package suggest

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Run is what a finished run knows.
type Run interface {
	// Target returns nil for a URL that no link led to.
	Target(uriresolve.URL) *judge.Target
	Targets() iter.Seq[*judge.Target]
	// Page returns a page by its number, and the base that it names, if any.
	Page(int32) (page *judge.Page, base uriresolve.URL)
}

// A Failing link is what a suggestion needs to know of a finding.
type Failing struct {
	URL      uriresolve.URL
	Fragment string
	// Pages has the number of each source's page.
	Pages []int32
}

// An Advisor makes the suggestions of one run.
type Advisor struct {
	Run
	Judge *judge.Judge
	// IsRemapped is true if links may have been checked at other addresses than they have.
	IsRemapped bool

	paths    map[string]*Paths     // by origin
	searched map[*judge.Target]int // bytes of anchors
}

// An advice gives the suggestion for one place of a finding, or "".
type advice func(page int32, href string) (suggestion string, certain bool)

// maxSearched bounds the search among one page's anchors, so that time stays linear.
const maxSearched = 64 << 20

// Advise adds suggestions to the sources of findings. links are in step with them.
func (a *Advisor) Advise(findings []report.Finding, links []Failing) {
	a.paths, a.searched = map[string]*Paths{}, map[*judge.Target]int{}
	var order []int // fixed, since the searches are bounded
	for i, f := range findings {
		if f.Status.Fails(true) && len(links[i].Pages) > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(strings.Compare(findings[i].URL, findings[j].URL), cmp.Compare(links[i].URL, links[j].URL))
	})
	for _, i := range order {
		f, l := &findings[i], links[i]
		advise := a.adviceFor(f.Reason, l)
		for j := 0; advise != nil && j < len(f.Sources); j++ {
			source := &f.Sources[j]
			if suggestion, certain := advise(l.Pages[j], source.Href); suggestion != "" && suggestion != source.Href && source.Suggestion == "" {
				source.Suggestion = uriresolve.Redact(suggestion)
				source.Certain = certain && source.Suggestion == suggestion
			}
		}
	}
}

func (a *Advisor) adviceFor(reason report.Reason, l Failing) advice {
	if user, password := l.URL.Userinfo(); user+password != "" && l.URL.Fetched() {
		return nil // the link is known here only with its password hidden
	}
	switch t := a.Target(l.URL); {
	case reason == report.MisspeltScheme:
		return func(_ int32, href string) (string, bool) { return Respelt(href), false }
	case reason == report.UnescapedCharacter:
		return func(page int32, href string) (string, bool) { return a.escaped(page, href, l) }
	case reason == report.NotFound, reason == report.WrongCase, reason == report.OutsideSite:
		return a.otherPath(l)
	case t == nil:
	case reason == report.MissingFragment:
		return a.otherAnchor(t, l)
	case reason == report.Moved:
		return func(page int32, href string) (string, bool) { return a.destination(page, href, t, l) }
	case reason == report.AboveRoot:
		return func(page int32, href string) (string, bool) {
			_, fragment := Tail(href)
			return a.inStyle(page, href, l.URL, l.URL, fragment), false
		}
	}
	return nil
}

func (a *Advisor) baseOf(page int32) uriresolve.URL {
	p, base := a.Page(page)
	return cmp.Or(base, p.URL)
}

func (a *Advisor) follow(page int32, t *judge.Target, fragment string) judge.Destination {
	p, _ := a.Page(page)
	return a.Judge.Follow(p.Reach, t, fragment)
}

// inStyle writes a link to another URL as href is written, or returns "" if it cannot.
func (a *Advisor) inStyle(page int32, href string, from, to uriresolve.URL, tail string) string {
	base, site := a.baseOf(page), a.Judge.Site
	if m := site.MountOf(base); m != nil {
		base = m.Rules.BaseOf(base, from)
	}
	if a.IsRemapped || site.IsInProject(base) || extract.FormatOfName(base.Path()) == extract.AsciiDoc {
		if u, _ := uriresolve.NewBase(base, nil).Resolve(href); !strings.HasPrefix(string(u), string(from)) {
			return respell(href, from, to, tail) // the link does not lead where a browser would take it
		}
	}
	if !strings.HasPrefix(href, "/") || strings.HasPrefix(href, "//") || to.Origin() != from.Origin() {
		base, from, to = site.Real(base), site.Real(from), site.Real(to)
	}
	suggestion := InStyle(href, base, from, to)
	if strings.HasPrefix(suggestion, "file:") && !strings.HasPrefix(href, "file:") {
		return ""
	}
	return suggestion + tail
}

// works reports whether a link from a page was checked, and needs no attention.
func (a *Advisor) works(page int32, u uriresolve.URL, fragment string) bool {
	t := a.Target(u)
	if t == nil {
		return false
	}
	p, _ := a.Page(page)
	d, known := a.Judge.Link(p, t, fragment)
	return known && d.Verdict.Reason == "" && (len(d.Fragment) < 2 || d.End.Known().Answer.WasSearched())
}

func (a *Advisor) escaped(page int32, href string, l Failing) (string, bool) {
	suggestion, base := Escaped(href), uriresolve.NewBase(a.baseOf(page), nil)
	before, _ := base.Resolve(href)
	after, _ := base.Resolve(suggestion)
	// A server may tell | from %7C, and only the first was checked.
	isSame := before == after || a.Judge.Site.MountOf(l.URL) != nil && uriresolve.Unescape(string(before)) == uriresolve.Unescape(string(after))
	return suggestion, isSame && a.works(page, l.URL, l.Fragment)
}

func (a *Advisor) otherAnchor(t *judge.Target, l Failing) advice {
	d := a.follow(l.Pages[0], t, l.Fragment)
	end := d.End.Known()
	if a.searched[end] += len(end.Anchors.Names); d.Fragment != l.Fragment || judge.PointsToText(l.Fragment) || a.searched[end] > maxSearched {
		return nil
	}
	name := Anchor(uriresolve.Unescape(l.Fragment[1:]), func(yield func(string) bool) {
		for anchor := range end.Anchors.All() {
			if !yield(dialect.FragmentFor(anchor)) {
				return
			}
		}
	})
	if name == "" {
		return nil
	}
	return func(_ int32, href string) (string, bool) {
		if href == uriresolve.Unescape(l.Fragment[1:]) {
			return name, false // the link is the anchor's name alone, as in <<name>>
		}
		return WithFragment(href, name), false
	}
}

// destination suggests where a permanent redirect leads.
func (a *Advisor) destination(page int32, href string, t *judge.Target, l Failing) (string, bool) {
	d := a.follow(page, t, l.Fragment)
	if d.MovedTo == nil {
		return "", false
	}
	to := d.MovedTo.URL
	if session.MayBeGate(to) && !session.MayBeGate(t.URL) || judge.IsFrontPage(to) && !judge.IsFrontPage(t.URL) {
		return "", false // the page did not move there
	}
	_, fragment := Tail(href)
	if d.Fragment != l.Fragment {
		fragment = d.Fragment
	}
	// What follows the move, and parameters that it adds, may hold for this visit only.
	oldQuery, _ := t.URL.Query()
	newQuery, _ := to.Query()
	isLasting := (newQuery == "" || newQuery == oldQuery) && strings.Count(to.Path(), ";") <= strings.Count(t.URL.Path(), ";")
	isSame := judge.IsSamePage(t.URL, to) || len(l.Fragment) > 1 && d.Fragment == l.Fragment && d.End.Known().HasAnchor(l.Fragment)
	return a.inStyle(page, href, t.URL, to, fragment), isLasting && isSame && a.follow(page, d.MovedTo, d.Fragment).Hops == 0
}

// respell replaces the last name of a link, if that is all in which two URLs differ. It returns "" if it cannot.
func respell(href string, from, to uriresolve.URL, tail string) string {
	dir := from.Directory()
	written, ok := strings.CutSuffix(strings.TrimSuffix(href, tail), string(from[len(dir):]))
	if !ok || from == dir || to.Directory() != dir {
		return ""
	}
	return written + string(to[len(dir):]) + tail
}
