package crawl

import (
	"cmp"
	"net/http"
	"runtime"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/prune"
	"github.com/linkvet/linkvet/internal/robots"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A host is one origin or one folder.
type host struct {
	name    string // with the port, if it is written
	origin  string
	fetcher fetch.Fetcher
	queue   *schedule.Host[*target]
	options *HostOptions // never nil

	local, own bool
	hasStart   bool // a start URL is on it
	loggedIn   bool // that URL is requested with a login

	gated  bool      // its robots.txt is awaited
	behind []*target // that wait for it
	robots *robots.Rules
	// forbidden is set if robots.txt was unreachable, which forbids all.
	forbidden string
}

func (c *crawler) newLocalHost(fetcher fetch.Fetcher) *host {
	// Enough that no processor idles while the coordinator has its turn, or a page waits in a browser.
	n := 2 * runtime.GOMAXPROCS(0)
	if c.Rendered {
		n = 64
	}
	queue := c.scheduler.NewHost("", schedule.Limits{Class: schedule.Disk, Concurrency: n})
	return &host{fetcher: fetcher, queue: queue, local: true, own: true, options: &noHostOptions}
}

func (c *crawler) hostOf(u uriresolve.URL) *host {
	if f := c.site.folderOf(u); f != nil {
		return f.host
	}
	origin := u.Origin()
	if u.Scheme() == "file" {
		origin = "file:"
	}
	h := c.hosts[origin]
	if h == nil {
		if origin == "file:" {
			h = c.newLocalHost(new(fetch.Files))
		} else {
			h = &host{name: u.HostPort(), origin: origin, fetcher: c.network, options: c.optionsFor(u)}
			h.queue = c.scheduler.NewHost(h.name, c.limitsOf(h))
		}
		c.hosts[origin] = h
	}
	return h
}

func (c *crawler) limitsOf(h *host) schedule.Limits {
	l := schedule.Limits{Concurrency: cmp.Or(h.options.Concurrency, c.HostConcurrency), Rate: cmp.Or(h.options.RateLimit, c.RateLimit)}
	if h.own {
		l.Class = schedule.Own
	}
	if strings.HasPrefix(h.origin, "ftp:") {
		l.Concurrency = 1 // one login serves all its links
	}
	if h.robots != nil {
		l.CrawlDelay = h.robots.CrawlDelay
	}
	return l
}

func (c *crawler) enqueue(t *target) {
	if t.isRetried {
		c.scheduler.AddFirst(t.host.queue, t)
	} else {
		c.scheduler.Add(t.host.queue, t)
	}
}

// dispatch starts all the jobs that may start.
func (c *crawler) dispatch() {
	for ticket, ok := c.scheduler.Next(); ok; ticket, ok = c.scheduler.Next() {
		t := c.newTask(ticket.Item)
		t.ticket = ticket
		c.inFlight++
		c.tasks <- t
	}
}

func (c *crawler) newTask(t *target) *task {
	h := t.host
	job := Job{Request: fetch.Request{URL: t.url}, Want: t.want, Words: t.words, As: t.as, Slugs: c.SlugStyle, Own: h.own || t.start}
	if !h.local {
		job.Reach, job.Header = c.reachTo(t, t.reach), c.session.Header(t.url, h.options.Header, t.chain.jar())
	}
	if !h.local && t.url.IsHTTP() {
		// A fragment may turn up later, and must not cost a second request.
		job.Want = max(job.Want, Anchors)
	}
	job.Suspect = !h.local && job.Want == Links && prune.IsSuspect(t.url, int(t.depth))
	return &task{target: t, fetcher: h.fetcher, job: job, logins: c.session.Logins(), loose: t.loose}
}

// receive takes in the result of a task.
func (c *crawler) receive(t *task) {
	if len(t.Cookies) > 0 && t.job.Own && t.logins == c.session.Logins() {
		c.session.Keep(t.job.URL, t.Cookies)
	}
	o := schedule.Outcome{Answer: t.Answer, Took: t.Took, Witness: schedule.WeakWitness}
	o.Accepted = t.Status >= http.StatusBadRequest && (t.Disguise.Reason == report.Blocked || c.accepts(t))
	if t.Login >= session.BareLogin {
		o.Witness = schedule.NoWitness // it stands in for a page that may not work
	} else if t.Status < http.StatusMultipleChoices && t.Format.IsHTML() {
		o.Witness = schedule.FullWitness
	}
	if c.scheduler.Finish(t.ticket, o) {
		c.conclude(t)
	}
}

// fail takes in a target that the scheduler has given up.
func (c *crawler) fail(t *target, f schedule.Failure) {
	if f.HostWide {
		c.settle(t, answer{verdict: f.Failure.Verdict, status: int16(f.Status), zone: f.Zone, hostWide: true})
		return
	}
	failed := c.newTask(t)
	failed.Answer = f.Answer
	c.conclude(failed)
}

var noNetwork = report.Unverified.Because(report.NoNetwork, "this machine has no network")

// markNoNetwork takes back the verdicts on hosts that could not be reached, if
// the fault is this machine's. It reports whether no other site answered at all.
func (c *crawler) markNoNetwork() bool {
	unreached, noneAnswered := c.scheduler.Unreached()
	for _, f := range unreached {
		if shared := c.answers[answer{verdict: f.Failure.Verdict, status: int16(f.Status), zone: f.Zone, hostWide: true}]; shared != nil {
			shared.verdict = noNetwork
		}
	}
	return noneAnswered
}
