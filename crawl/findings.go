package crawl

import (
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A compiler turns the places that are left at the end into findings.
type compiler struct {
	*crawler
	findings []report.Finding
	index    map[findingKey]int
	names    []string          // of pages, as they are needed
	texts    map[string]string // by label
	leads    []lead            // of each finding
}

type findingKey struct {
	url      uriresolve.URL
	fragment string
	verdict  report.Verdict
}

func (c *crawler) findings() *report.Report {
	r := &report.Report{NoNetwork: c.markNoNetwork(), FragmentsIgnored: c.IgnoreFragments}
	c.notePageLimit()
	c.noteTraps()
	c.judgeSitemaps()
	c.countUnread(r)
	if c.Orphans {
		c.findOrphans()
	}
	l := &c.ledger
	k := compiler{
		crawler: c, findings: l.aboutPages, leads: make([]lead, len(l.aboutPages)), index: map[findingKey]int{},
		names: make([]string, len(l.pages)), texts: map[string]string{},
	}
	for _, t := range c.targets {
		for p := range t.waiting.all() {
			k.addFollowed(t, p)
		}
		t.waiting = nil
	}
	for u, ps := range l.unfollowed {
		for p := range ps.all() {
			k.add(findingKey{u, p.fragment, c.rank(l.forms[p.form].Verdict)}, p)
		}
	}
	for _, t := range c.scope.starts {
		if t.answer != nil && t.answer.verdict.Status == report.OK && !t.read && !t.url.IsHTTP() {
			l.summary.Add(report.OK, 1) // it was all that there was to check
		}
	}
	k.suggest()
	if c.KeepPages {
		k.reportPages(r)
	}
	for _, input := range c.Inputs {
		r.Inputs = append(r.Inputs, uriresolve.Redact(input))
	}
	r.Findings, r.Summary, r.Unlisted = k.findings, l.summary, l.unlisted
	r.Summary.Pages, r.Notes, r.Complete = len(l.pages), l.notes, !l.incomplete
	r.Sort()
	return r
}

func (k *compiler) addFollowed(t *target, p place) {
	w, known := k.judge(&k.ledger.pages[p.page], t, p.fragment)
	if !known {
		w.verdict = report.Unverified.Because(report.Limit, k.stopped)
	}
	k.remember(t, p.fragment, w)
	verdict := w.verdict
	if form := k.ledger.forms[p.form]; form.excuses == "" {
		verdict = verdict.Worse(k.rank(form.Verdict))
	} else if form.excuses == verdict.Reason {
		verdict = form.Verdict
	}
	f := k.add(findingKey{t.url, p.fragment, verdict}, p)
	if f == nil || len(f.Sources) > 1 || !known {
		return
	}
	f.HTTPStatus = int(w.end.answer.status)
	if w.end.answer.hostWide && f.Verdict == w.verdict {
		f.Host = w.end.host.name
	}
	for hop := t; len(f.Redirects) < w.hops; hop = hop.answer.next {
		if hop.answer.via != alias {
			f.Redirects = append(f.Redirects, k.site.show(hop.answer.next.url))
		}
	}
}

// add counts a place, and returns the finding that it was added to, if any.
func (k *compiler) add(key findingKey, p place) *report.Finding {
	if k.countUnlisted(key.verdict) {
		return nil
	}
	k.ledger.summary.Add(key.verdict.Status, 1)
	i, ok := k.index[key]
	if !ok {
		i = len(k.findings)
		k.index[key] = i
		k.findings = append(k.findings, report.Finding{URL: k.site.show(key.url + uriresolve.URL(key.fragment)), Verdict: key.verdict})
		k.leads = append(k.leads, lead{url: key.url, fragment: key.fragment})
	}
	k.leads[i].pages = append(k.leads[i].pages, int32(p.page))
	text, ok := k.texts[p.label]
	if !ok {
		text = uriresolve.Redact(extract.Text([]byte(p.label)))
		k.texts[p.label] = text
	}
	source := report.Source{Page: k.nameOf(p.page), Line: p.line, Column: p.column, Href: uriresolve.Redact(p.href), Text: text}
	if k.ledger.pages[p.page].format == extract.PDF {
		source.PDFPage = p.line
	}
	f := &k.findings[i]
	f.Sources = append(f.Sources, source)
	return f
}

func (k *compiler) nameOf(page int) string {
	if k.names[page] == "" {
		k.names[page] = k.site.pageName(k.ledger.pages[page].url)
	}
	return k.names[page]
}
