package crawl

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/judge"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/report"
)

var lostLogin = report.Unverified.Because(report.Login, "the site asks for a login, so the one given has expired or does not reach the page")

const (
	// maxFruitless is how many logins may open no page before the next waits for the crawl to run dry.
	maxFruitless = 10
	// maxLoginFailures outlasts an outage. A refusal ends the tries at once, since more could lock the account.
	maxLoginFailures = 5
)

// A loginWatch notices that the session is lost, and gets the pages that it cost read again.
type loginWatch struct {
	session *session.Session
	judge   *judge.Judge
	network *fetch.Network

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
	if c.guard.screen(t) && t.IsLoggedIn && (t.host.IsOwn || t.isStart) {
		return lostLogin
	}
	return judge.WantsLogin
}

// isWall reports whether an answer asks for a login in place of the page.
func (w *loginWatch) isWall(t *task, verdictOn func(*target) report.Verdict) bool {
	if t.target.isStart && t.Login == session.LoginBox {
		w.hasBox = true
	}
	asks := t.Login == session.LoginPage || t.Login == session.BareLogin && !w.hasBox
	// An API may refuse a session that its site's pages take.
	isRefused := t.Status == http.StatusUnauthorized && !strings.Contains(t.ContentType, "json") && verdictOn(t.target) == lostLogin
	return (asks || isRefused) && !t.target.chain.forRobots() &&
		!session.IsLoginAddress(t.job.URL)
}

// watch takes in the answer to a task.
func (w *loginWatch) watch(t *task, a *judge.Answer) {
	if w.session.Login.URL != "" && t.job.Own && (a.Next != nil || a.Verdict == lostLogin) {
		w.detours[t.target] = t.logins
		w.due = w.due || a.Next == nil || a.Next.Known().Answer != nil && a.Next.Known().Answer.Verdict == lostLogin
	}
}

func (w *loginWatch) logIn(ctx context.Context) error {
	client := schedule.NewClient(w.network, w.judge.Policy.Schedule)
	defer client.Close()
	if err := w.session.LogIn(ctx, client); err != nil {
		return fmt.Errorf("cannot log in at %s: %w", w.session.Login.URL.Redacted(), err)
	}
	return nil
}

// renew logs in again if pages have met a login page, and returns those, to be asked for again. isDry says that no other own page is pending.
// It gives a page up once a fresh login, with nothing else under way, has opened neither it nor any other.
func (w *loginWatch) renew(ctx context.Context, isDry bool) (walled []*target) {
	isOut := func(t *target) bool { return w.judge.Follow(fetch.LinkLocal, t, "").End.(*target).state == pending }
	if len(w.detours) == 0 || w.failures >= maxLoginFailures || errors.Is(w.failure, session.ErrRefused) ||
		!isDry && (!w.due || w.fruitless >= maxFruitless || slices.ContainsFunc(w.retried, isOut)) {
		return nil
	}
	isWalled := func(t *target) bool { return w.judge.Follow(fetch.LinkLocal, t, "").Verdict == lostLogin }
	if len(w.retried) > 0 && !slices.ContainsFunc(w.retried, func(t *target) bool { return !isWalled(t) }) {
		if w.fruitless++; w.wasDry {
			for _, t := range w.retried {
				delete(w.detours, t)
			}
		} else if !isDry {
			w.retried, w.due = nil, false
			return nil
		}
	}
	w.retried, w.due = nil, false
	isLost := false
	for t, logins := range w.detours {
		if isWalled(t) {
			walled, isLost = append(walled, t), isLost || logins == w.session.Logins() && t.hops == 0
		} else if !isOut(t) {
			delete(w.detours, t)
		}
	}
	if !slices.ContainsFunc(walled, func(t *target) bool { return t.hops == 0 }) {
		return nil // a login page that nothing leads to any more
	}
	if isLost {
		w.failures++
		if w.failure = w.logIn(ctx); w.failure == nil {
			w.retried, w.wasDry, w.failures = walled, isDry, 0
		}
	}
	for _, t := range walled {
		delete(w.detours, t)
		t.Answer, t.isRetried = nil, true
	}
	return walled
}
