package crawl

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

var (
	wantsLogin = report.Unverified.Because(report.Login, "it leads to a login page")
	lostLogin  = report.Unverified.Because(report.Login, "the site asks for a login, so the one given has expired or does not reach the page")
)

const (
	// maxFruitless is how many logins may open no page before the next waits for the crawl to run dry.
	maxFruitless = 10
	// maxLoginFailures outlasts an outage. A refusal ends the tries at once, since more could lock the account.
	maxLoginFailures = 5
)

// A loginWatch notices that the session is lost, and gets the pages that it cost read again.
type loginWatch struct {
	hasBox bool // the start page has a login form beside its content
	// detours are the targets that a redirect or a login page answered, with the number of logins until then.
	detours map[*target]int
	due     bool // one of them may have met a login page

	retried   []*target // since the last login
	fruitless int
	wasDry    bool  // nothing else was under way at that login
	failure   error // of the last login
	failures  int   // in a row
}

// wallVerdict is the verdict on a target that leads to a login page.
func (c *crawler) wallVerdict(t *target) report.Verdict {
	if c.screen(t) && t.screening.loggedIn && (t.host.own || t.start) {
		return lostLogin
	}
	return wantsLogin
}

// isWall reports whether an answer asks for a login in place of the page.
func (c *crawler) isWall(t *task) bool {
	if t.target.start && t.Login == session.LoginBox {
		c.login.hasBox = true
	}
	asks := t.Login == session.LoginPage || t.Login == session.BareLogin && !c.login.hasBox
	// An API may refuse a session that its site's pages take.
	isRefused := t.Status == http.StatusUnauthorized && !strings.Contains(t.ContentType, "json") && c.wallVerdict(t.target) == lostLogin
	return (asks || isRefused) && !t.target.chain.forRobots() &&
		!session.IsLoginAddress(t.job.URL)
}

func (c *crawler) watchLogin(t *task, a *answer) {
	if c.session.Login.URL != "" && t.job.Own && (a.next != nil || a.verdict == lostLogin) {
		w := &c.login
		if w.detours == nil {
			w.detours = map[*target]int{}
		}
		w.detours[t.target] = t.logins
		w.due = w.due || a.next == nil || a.next.answer != nil && a.next.answer.verdict == lostLogin
	}
}

func (c *crawler) logIn(ctx context.Context) error {
	client := schedule.NewClient(c.network, c.scheduleConfig())
	defer client.Close()
	browser := session.Browser{Client: client, HostHeader: func(u uriresolve.URL) http.Header { return c.optionsFor(u).Header }}
	if err := c.session.LogIn(ctx, browser); err != nil {
		return fmt.Errorf("cannot log in at %s: %w", c.session.Login.URL.Redacted(), err)
	}
	return nil
}

// renewLogin logs in again if pages have met a login page, and asks for those again.
// It gives a page up once a fresh login, with nothing else under way, has opened neither it nor any other.
func (c *crawler) renewLogin(ctx context.Context) {
	w := &c.login
	isDry := c.scope.ownPending == 0
	isOut := func(t *target) bool { return c.follow(fetch.LinkLocal, t, "").end.state == pending }
	if len(w.detours) == 0 || w.failures >= maxLoginFailures || errors.Is(w.failure, session.ErrRefused) ||
		!isDry && (!w.due || w.fruitless >= maxFruitless || slices.ContainsFunc(w.retried, isOut)) {
		return
	}
	isWalled := func(t *target) bool { return c.follow(fetch.LinkLocal, t, "").verdict == lostLogin }
	if len(w.retried) > 0 && !slices.ContainsFunc(w.retried, func(t *target) bool { return !isWalled(t) }) {
		if w.fruitless++; w.wasDry {
			for _, t := range w.retried {
				delete(w.detours, t)
			}
		} else if !isDry {
			w.retried, w.due = nil, false
			return
		}
	}
	w.retried, w.due = nil, false
	var walled []*target
	isLost := false
	for t, logins := range w.detours {
		if isWalled(t) {
			walled, isLost = append(walled, t), isLost || logins == c.session.Logins() && t.hops == 0
		} else if !isOut(t) {
			delete(w.detours, t)
		}
	}
	if !slices.ContainsFunc(walled, func(t *target) bool { return t.hops == 0 }) {
		return // a login page that nothing leads to any more
	}
	if isLost {
		w.failures++
		if w.failure = c.logIn(ctx); w.failure == nil {
			w.retried, w.wasDry, w.failures = walled, isDry, 0
		}
	}
	for _, t := range walled {
		delete(w.detours, t)
		t.answer, t.isRetried = nil, true
	}
	for _, t := range walled {
		c.advance(t)
	}
}
