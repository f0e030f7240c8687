package crawl

import (
	"net/http"
	"slices"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// An answer is what the coordinator keeps of a result.
type answer struct {
	verdict report.Verdict
	unread  report.Verdict // why anchors may be lacking

	next     *target // where it leads
	fragment string  // that replaces the link's own on the way
	via      via
	toLogin  bool // next has the address of a login page, though it may only set a cookie and lead back

	status    int16
	zone      fetch.Zone
	format    extract.Format
	parsed    bool  // its anchors were taken
	length    int32 // in lines or pages
	scripted  bool
	directory bool // with no index
	guarded   bool // it was not dialled, for its zone
	hostWide  bool // the verdict is the host's
}

// via is the kind of step from one target to the next.
type via uint8

const (
	alias via = iota // another name of the same file
	refresh
	temporary
	permanent
)

// conclude takes in a result that stands.
func (c *crawler) conclude(t *task) {
	target, h := t.target, t.target.host
	target.got, target.hasWords = t.job.Want, t.job.Words
	a := c.answerTo(t)
	if target.chain.forRobots() && a.next == nil {
		c.takeRobots(target.chain.robotsOf, t)
	}
	takeLinks := t.links != nil && a.parsed
	c.watchLogin(t, &a)
	if target.start && (a.next == nil || takeLinks) && a.verdict != lostLogin {
		c.enterSite(t)
	}
	format := t.Format
	if format == extract.XML && t.job.As == extract.Sitemap {
		format = extract.Sitemap
	}
	if t.job.wantsLinks(format) && a.verdict.Status == report.OK && t.Unread.Status != report.OK && !target.read {
		c.unreadable(target.url, format, t.Unread)
	} else if t.job.Want == Links && h.local && t.Failure != nil {
		c.unreadable(target.url, t.Format, t.Failure.Verdict)
	}
	c.settle(target, a)
	if takeLinks {
		c.takeLinks(t)
	}
	if target.start && takeLinks {
		c.findSitemaps(t)
		c.hintAtRendering(t)
	}
}

func (c *crawler) answerTo(t *task) answer {
	h := t.target.host
	a := answer{status: int16(t.Status), zone: t.Zone, directory: t.Directory}
	if h.local {
		a.zone = fetch.Public // any page may link here
	}
	switch {
	case t.Failure != nil:
		a.verdict, a.guarded = t.Failure.Verdict, t.Failure.Cause == fetch.Guarded
	case t.Status >= http.StatusMultipleChoices && c.accepts(t):
	case t.Location != "":
		c.redirect(t, &a)
	case t.Challenge || t.Disguise.Reason == report.Blocked:
		a.verdict = turnedAway(h, "shows a challenge page")
	case c.isWall(t):
		a.verdict = c.wallVerdict(t.target)
	case t.Status > http.StatusMultipleChoices:
		a.verdict = judgeStatus(h, t.Status)
	default:
		a.verdict, a.unread, a.format = t.Disguise, t.Unread.Worse(t.Doubt), t.Format
		if d := t.Document; d != nil {
			a.format, a.parsed, a.scripted, a.length = d.Format, true, d.Scripted, int32(d.Length)
			if t.target.anchors = d.Anchors; t.job.Words {
				c.words[t.target] = d.Words
			}
			c.followRefresh(t, &a)
		}
	}
	a.hostWide = a.verdict.Reason == report.Blocked
	return a
}

func (c *crawler) accepts(t *task) bool {
	return slices.Contains(c.Accept, t.Status) || slices.Contains(t.target.host.options.Accept, t.Status)
}

func judgeStatus(h *host, status int) report.Verdict {
	name := fetch.StatusName(status)
	switch status {
	case http.StatusNotFound:
		return report.Broken.Because(report.NotFound, "no such page (404)")
	case http.StatusGone:
		return report.Broken.Because(report.NotFound, "the page is gone (410)")
	case http.StatusUnauthorized, http.StatusForbidden, 999:
		return turnedAway(h, "answers "+name)
	}
	return report.Broken.Because(report.HTTPError, "the server answers "+name)
}

// turnedAway is the verdict on a refusal, which on the own site is the owner's to mend.
func turnedAway(h *host, how string) report.Verdict {
	if h.own {
		return report.Broken.Because(report.HTTPError, "the server "+how)
	}
	return report.Unverified.Because(report.Blocked, h.name+" "+how)
}
