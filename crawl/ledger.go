package crawl

import (
	"cmp"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// The ledger joins links with targets. A link that is known to be good is
// counted and forgotten; any other waits at its target until the end.
type ledger struct {
	pages    []page
	bases    map[int]uriresolve.URL // of the pages that name their own
	details  []pageDetail           // of each page, if they are wanted
	seen     int                    // links
	summary  report.Summary
	unlisted map[report.Reason]int

	forms     []form // that places refer to; the first is ok
	formIndex map[form]int
	// unfollowed has the places of links that have no target, by URL or else as written.
	unfollowed map[uriresolve.URL]*places

	aboutPages []report.Finding
	notes      []string
	incomplete bool
	unread     unread
}

// A page is a document whose links were taken.
type page struct {
	url    uriresolve.URL
	format extract.Format
	reach  fetch.Zone
}

// popular is how many bytes of places may wait at a file before it jumps the queue.
const popular = 1 << 10

// takeLinks enters the links of a page.
func (c *crawler) takeLinks(t *task) {
	source, d := t.target, t.Document
	shared := source
	if source.chain != nil {
		shared = c.target(source.url) // cookies may lead to a page again
	}
	if shared.read {
		return
	}
	if c.isView(t) {
		c.sight(t)
		return
	}
	shared.read = true
	id, reach := len(c.ledger.pages), c.reachAfter(source.host.local, t.Zone)
	c.ledger.pages = append(c.ledger.pages, page{source.url, d.Format, reach})
	c.ledger.seen += len(t.links)
	c.noteClues(t)
	if t.base != "" {
		c.ledger.bases[id] = uriresolve.URL(strings.Clone(string(t.base)))
	}
	r := reading{id: id, source: source, linkScreen: c.newLinkScreen(t), trap: c.watchForTrap(t)}
	// A live site's sitemap is a way to find the pages in scope, unless it is itself the input.
	onlyInScope := d.Format == extract.Sitemap && !source.host.local && !source.start
	for i, l := range t.links {
		written := &d.Links[i]
		if !onlyInScope || c.inScope(l.url) || written.As == extract.Sitemap && l.url.Origin() == source.host.origin {
			r.enter(l, written)
		}
	}
	if c.KeepPages || c.Orphans {
		c.keepPage(t)
	}
}

// demandOf returns what a link from a page asks of its target.
func (c *crawler) demandOf(from *page, depth int32, t *target, fragment string, l *extract.Link) demand {
	as := l.As
	d := demand{depth: depth + 1, reach: from.reach, linked: true}
	d.endorsed, d.isNext, d.loaded = !l.Signs.Has(extract.NoFollow), l.Signs.Has(extract.Next), l.Signs.Has(extract.Loaded)
	if len(fragment) > 1 && !c.IgnoreFragments {
		d.want, d.words = Anchors, strings.Contains(fragment, textDirective)
	}
	if as != extract.Unknown && t.host.own && (c.MaxDepth == nil || int(d.depth) <= *c.MaxDepth) {
		d.want, d.as = Assets, as
	}
	return d
}

// A reading is one page while its links are entered.
type reading struct {
	linkScreen
	id     int
	source *target
	trap   *trapWatch // nil unless it is a suspect
}

func (r *reading) enter(l link, written *extract.Link) {
	c, id, source, d := r.crawler, r.id, r.source, r.page
	from := &c.ledger.pages[id]
	if c.Cache != nil && !c.Dump {
		l = c.reuse(l)
	}
	u, fragment := l.url.CutFragment()
	t := source
	if l.follow && (u != source.url || source.chain != nil) {
		if t = c.target(u); !t.host.local && u != source.url {
			if v := r.refusal(t, written); v.Status != report.OK {
				l = link{url: l.url, form: &form{Verdict: v}}
			}
		}
	}
	if l.follow {
		if wanted := c.demandOf(from, source.depth, t, fragment, written); r.trap != nil && t.isUnasked() && !wanted.loaded && c.inScope(u) && r.trap.isKin(u) {
			c.pruning.traps.Hold(r.trap.Suspect, t.url, request{t, wanted})
		} else {
			c.ask(t, wanted)
		}
	}
	if c.Dump && (l.follow || l.form.Reason != report.Excluded) {
		l = link{url: l.url, form: &form{Verdict: dumped}}
	}
	if l.follow {
		if (l.form == nil || l.form.excuses != "") && c.countIfGood(from, t, fragment) {
			return
		}
	} else if c.countUnlisted(c.rank(l.form.Verdict)) {
		return
	}
	p := place{page: id, form: c.ledger.formID(l.form), fragment: fragment, href: written.Href, label: string(d.Label(written))}
	p.line, p.column = d.Position(written)
	if !l.follow {
		c.ledger.placesOf(cmp.Or(u, uriresolve.URL(written.Href))).add(p)
		return
	}
	if t.waiting.add(p); t.seeded && len(t.waiting) > popular {
		t.seeded = false
		c.advance(t)
	}
}

// countIfGood counts a link and returns true, if it is known to need no finding.
func (c *crawler) countIfGood(from *page, t *target, fragment string) bool {
	if t.answer == nil {
		return false
	}
	w, known := c.judge(from, t, fragment)
	if !known || !c.countUnlisted(w.verdict) {
		return false
	}
	c.remember(t, fragment, w)
	return true
}

// countUnlisted counts a verdict and returns true, if it is one that gets no finding.
func (c *crawler) countUnlisted(v report.Verdict) bool {
	if c.KeepAll || v.Listed() || c.KeepSkipped && v.Status == report.Skipped {
		return false
	}
	if v.Status == report.Skipped {
		c.ledger.unlisted[v.Reason]++
	}
	c.ledger.summary.Add(v.Status, 1)
	return true
}

// dropGood forgets the places that wait at a target and turn out to be good.
func (c *crawler) dropGood(t *target) {
	if t.answer == nil || len(t.waiting) == 0 || c.KeepAll {
		return
	}
	var kept places
	for p := range t.waiting.all() {
		if p.form != 0 || !c.countIfGood(&c.ledger.pages[p.page], t, p.fragment) {
			kept.add(p)
		}
	}
	t.waiting = kept
}

func (l *ledger) formID(form *form) int {
	if form == nil {
		return 0
	}
	id, ok := l.formIndex[*form]
	if !ok {
		id = len(l.forms)
		l.forms, l.formIndex[*form] = append(l.forms, *form), id
	}
	return id
}

func (l *ledger) placesOf(u uriresolve.URL) *places {
	ps := l.unfollowed[u]
	if ps == nil {
		ps = new(places)
		l.unfollowed[uriresolve.URL(strings.Clone(string(u)))] = ps
	}
	return ps
}

// cut records that a limit left something out.
func (l *ledger) cut(note string) {
	l.notes, l.incomplete = append(l.notes, note), true
}

func (c *crawler) aboutPage(u uriresolve.URL, v report.Verdict) {
	if v = c.rank(v); !c.countUnlisted(v) {
		c.ledger.summary.Add(v.Status, 1)
		c.ledger.aboutPages = append(c.ledger.aboutPages,
			report.Finding{URL: c.site.show(u), Verdict: v, Sources: []report.Source{{Page: c.site.pageName(u)}}})
	}
}

func newLedger() ledger {
	return ledger{
		bases:      map[int]uriresolve.URL{},
		unlisted:   map[report.Reason]int{},
		forms:      []form{{}},
		formIndex:  map[form]int{},
		unfollowed: map[uriresolve.URL]*places{},
	}
}
