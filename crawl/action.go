package crawl

import (
	"cmp"
	"slices"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
)

var (
	mayAct     = report.Skipped.Because(report.Action, "requesting it may change something (--allow-action overrides that)")
	notWritten = report.Warning.Because(report.Soft404, "the wiki has no page of that name")
)

// A screening is what a target's address says of the harm that requesting it may do.
type screening struct {
	done, loggedIn, hasQuery, allowed bool
	acts, endsSession                 bool
}

// screen looks at a target, and reports whether it is one to be careful with: on the own site, or requested with a login.
func (c *crawler) screen(t *target) bool {
	h, s := t.host, &t.screening
	if s.done || h.local || !t.url.IsHTTP() {
		return s.done
	}
	loggedIn := h.loggedIn || c.session.IsLoggedIn(t.url, h.options.Header)
	if !loggedIn && !h.own && !h.hasStart {
		return false
	}
	*s = screening{done: true, loggedIn: loggedIn, allowed: c.session.Allows(t.url)}
	_, s.hasQuery = t.url.Query()
	if s.acts = !s.allowed && session.AddressActs(t.url, loggedIn); s.acts {
		s.endsSession = session.EndsSession(t.url)
	}
	return true
}

// addressActs judges a target by its address. What a browser loads by itself is safe, unless it would end the session.
func (c *crawler) addressActs(t *target, loaded bool) bool {
	return c.screen(t) && t.screening.acts && (!loaded || t.screening.endsSession)
}

// A linkScreen judges the links of one page.
type linkScreen struct {
	*crawler
	page *extract.Document
	// idle are the signs that every link of the page has, and that so say nothing.
	idle extract.Signs
}

func (c *crawler) newLinkScreen(t *task) linkScreen {
	s, d := linkScreen{crawler: c, page: t.Document}, t.Document
	if t.target.host.local {
		return s
	}
	if d.Robots.NoFollow && !slices.ContainsFunc(d.Links, func(l extract.Link) bool {
		return l.Href != "" && l.Href[0] != '#' && !l.Signs.Has(extract.NoFollow|extract.Loaded)
	}) {
		s.idle = extract.NoFollow
	}
	// An icon beside such a link often has the same address, and no sign of its own.
	for i, l := range t.links {
		if u, _ := l.url.CutFragment(); d.Links[i].Signs&(extract.Confirms|extract.NotGet) == extract.Confirms && l.follow && u != t.job.URL {
			if to := c.target(u); to.isUnasked() && c.screen(to) {
				to.screening.acts = !to.screening.allowed
			}
		}
	}
	return s
}

// refusal returns the verdict on a link that is not to be requested, or else ok.
func (s *linkScreen) refusal(t *target, l *extract.Link) report.Verdict {
	signs, known := l.Signs&^s.idle, &t.screening
	switch {
	case !known.done && !s.screen(t):
	case signs.Has(extract.Wanted):
		return notWritten
	case s.addressActs(t, signs.Has(extract.Loaded)):
		return mayAct
	case signs.Has(extract.Loaded), known.allowed, t.start, signs == 0 && !known.loggedIn && !known.hasQuery:
	case session.LinkActs(t.url, signs, known.loggedIn, func() string { return cmp.Or(extract.Text(s.page.Label(l)), extract.Text(s.page.Tooltip(l))) }):
		return mayAct
	}
	return report.Verdict{}
}
