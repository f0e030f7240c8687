package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Login is a page with a form, and what to type into it.
type Login struct {
	URL    uriresolve.URL
	Fields url.Values
}

// ErrRefused is the error of a login that the site did not accept.
var ErrRefused = errors.New("the site refused the login")

// Logins counts the times that the session has logged in. An answer to a request
// from before the last one says nothing of the present session.
func (s *Session) Logins() int { return s.logins }

// LogIn forgets the cookies so far, fills in the form and sends it. An error never has the value of a field.
func (s *Session) LogIn(ctx context.Context, client *schedule.Client) error {
	s.jar = Jar{}
	s.logins++
	page, err := s.browse(ctx, client, fetch.Request{URL: s.Login.URL, Reach: fetch.LinkLocal}) // the user chose it, wherever it is
	switch {
	case err != nil:
		return err
	case page.form == nil && page.status >= http.StatusBadRequest:
		return errors.New("the login page answers " + fetch.StatusName(page.status))
	case page.form == nil:
		return errors.New("the page has no form with a password field; if a script makes it, log in with a browser and give its cookies")
	}
	action, flaw := page.base.Resolve(page.form.Action)
	if page.form.Action == "" {
		action = page.url
	}
	if action, _ = action.CutFragment(); flaw.Fatal() || !mayReceive(action, page.url) || !mayReceive(action, s.Login.URL) && action.Scheme() != "https" {
		return errors.New("the form would send the password to another site, or without https")
	}
	values := maps.Clone(page.form.Values)
	maps.Copy(values, s.Login.Fields)
	header := http.Header{"Origin": {page.url.Origin()}, "Referer": {string(page.url.WithoutUserinfo())}} // which guards against forgery check
	after, err := s.browse(ctx, client, fetch.Request{URL: action, Form: values, Header: header, Reach: page.reach})
	switch {
	case err != nil:
		return err
	case after.form != nil && (after.hops == 0 || after.kind.AsksForLogin() || after.url.Path() == page.url.Path()), after.hops == 0 && after.status >= http.StatusBadRequest:
		return fmt.Errorf("%w%s", ErrRefused, s.adviseOn(page.form))
	}
	return nil
}

// adviseOn names the form's fields, if the password was not among those given.
func (s *Session) adviseOn(form *extract.LoginForm) string {
	if !slices.ContainsFunc(form.Typed, func(name string) bool { return !s.Login.Fields.Has(name) }) {
		return ""
	}
	return "; its form has the fields " + strings.Join(form.Typed, ", ")
}

// mayReceive reports whether a form on a page may be sent to an address: on the same site, and no less secure.
func mayReceive(to, page uriresolve.URL) bool {
	site := func(u uriresolve.URL) string {
		name, _ := publicsuffix.EffectiveTLDPlusOne(u.Host()) // an address or a bare name is its own site
		if strings.Trim(u.Host(), "0123456789.") == "" {
			name = ""
		}
		return cmp.Or(name, u.Host())
	}
	return to.IsHTTP() && site(to) == site(page) && (to.Scheme() == "https" || page.Scheme() == "http")
}

// A landing is where a request ended, after its redirects.
type landing struct {
	url          uriresolve.URL
	base         *uriresolve.Base
	reach        fetch.Zone
	status, hops int
	form         *extract.LoginForm
	kind         PageKind
}

const maxLoginHops = 20

func (s *Session) browse(ctx context.Context, client *schedule.Client, request fetch.Request) (landing, error) {
	for hops := range maxLoginHops {
		u := request.URL
		request.Header = Merge(request.Header, s.jar.AddTo(Merge(s.Hosts.For(u).Header, s.headers[u.Origin()]), u))
		reply, err := client.Do(ctx, request, schedule.Limits{})
		if err != nil {
			return landing{}, err
		} else if reply.Failure != nil {
			return landing{}, errors.New(reply.Failure.Message)
		}
		s.jar.Keep(u, reply.Cookies)
		if reply.Status >= http.StatusInternalServerError {
			return landing{}, errors.New("the server answers " + fetch.StatusName(reply.Status))
		}
		at := landing{url: u, base: uriresolve.NewBase(u, nil), reach: min(request.Reach, reply.Zone), status: reply.Status, hops: hops}
		next, flaw := at.base.Resolve(reply.Location)
		if next, _ = next.CutFragment(); reply.Location == "" {
			at.read(reply)
			return at, nil
		}
		// Where a login leads is only looked at, and may be a link that acts.
		if flaw.Fatal() || !next.IsHTTP() || EndsSession(next) {
			at.hops++
			return at, nil
		}
		form := request.Form
		if request = (fetch.Request{URL: next, Reach: at.reach}); reply.Status >= http.StatusTemporaryRedirect && mayReceive(next, u) {
			request.Form = form
		}
	}
	return landing{}, errors.New("the login redirects without end")
}

func (at *landing) read(reply schedule.Reply) {
	d, _ := extract.Parse(extract.HTML, reply.Body, extract.Options{ContentType: reply.ContentType})
	if d == nil {
		return
	}
	at.form, at.kind = d.LoginForm(), KindOf(at.url, at.status, d)
	if base, _ := at.base.Resolve(d.Base); base.IsHTTP() {
		at.base = uriresolve.NewBase(base, nil)
	}
}
