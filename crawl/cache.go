package crawl

import (
	"net/http"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

var reused = form{Verdict: report.Verdict{Message: "it worked in a recent run"}}

// isCacheable reports whether a link goes to another site, and has no login that could be right or wrong.
func (c *crawler) isCacheable(u uriresolve.URL) bool {
	_, isStart := c.session.Trusted(u.Origin())
	user, password := u.Userinfo()
	return !c.Offline && !c.NoExternal && !isStart && user+password == "" && !c.hostOf(u).own
}

// reuse returns a link that needs no request, if the cache has it.
func (c *crawler) reuse(l link) link {
	if !l.follow || !c.isCacheable(l.url) || !c.Cache.Has(string(l.url)) {
		return l
	}
	if l.form == nil || l.form.excuses != "" {
		l.form = &reused
	}
	return link{url: l.url, form: l.form}
}

// remember tells the cache of a link that works, and not only because a flag says so.
func (c *crawler) remember(t *target, fragment string, w way) {
	if c.Cache == nil || w.verdict != (report.Verdict{}) || w.end.answer.status >= http.StatusMultipleChoices || c.Network.Insecure ||
		c.IgnoreFragments && fragment != "" || w.end.host.own || !c.isCacheable(t.url) {
		return
	}
	c.Cache.Add(string(t.url) + fragment)
}
