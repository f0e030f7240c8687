package crawl

import (
	"net/http"

	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/links"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// cache decides what the user's [Cache], if there is one, may answer and learn.
type cache struct {
	Cache
	options *Options
	session *session.Session
}

var reused = &dialect.Ruling{Verdict: report.Verdict{Message: "it worked in a recent run"}}

// covers reports whether a link goes to another site, and has no login that could be right or wrong.
func (c *cache) covers(u uriresolve.URL, h *host) bool {
	_, isStart := c.session.Trusted(u.Origin())
	user, password := u.Userinfo()
	return !c.options.Offline && !c.options.NoExternal && !isStart && user+password == "" && !h.IsOwn
}

// reuse returns a link that needs no request, if the cache has it.
func (c *cache) reuse(l links.Link, h *host) links.Link {
	if !c.covers(l.URL, h) || !c.Has(string(l.URL)) {
		return l
	}
	if l.Follow = false; l.Ruling == nil || l.Ruling.Excuses != "" {
		l.Ruling = reused
	}
	return l
}

// remember tells the cache of a link that works, and not only because an option says so.
func (c *cache) remember(t *target, fragment string, d *judge.Destination) {
	if c.Cache == nil || d.Verdict != (report.Verdict{}) || c.options.Network.Insecure || c.options.IgnoreFragments && fragment != "" {
		return
	}
	if end := d.End.Known(); end.Answer.Status < http.StatusMultipleChoices && !end.Host.IsOwn && c.covers(t.URL, t.host) {
		c.Add(string(t.URL) + fragment)
	}
}
