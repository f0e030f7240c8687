// Package archive finds copies of dead pages in the Wayback Machine.
package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/suggest"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// API is the Wayback Availability JSON API.
const API = "https://archive.org/wayback/available"

// maxLookups and inFlight keep a run polite to a free service.
const (
	maxLookups = 1000
	inFlight   = 3
)

var deadReasons = []report.Reason{report.NotFound, report.HTTPError, report.RedirectLoop, report.DNS, report.Connection, report.Timeout, report.TLS, report.Soft404}

// Offer gives each dead page its archived copy, and suggests that where nothing
// else is. If the service fails, the report has a note.
func Offer(ctx context.Context, r *report.Report, fetcher fetch.Fetcher, api uriresolve.URL) {
	byPage := map[uriresolve.URL][]*report.Finding{}
	var pages []uriresolve.URL
	for i, f := range r.Findings {
		page, _ := uriresolve.URL(f.URL).CutFragment()
		if f.Status >= report.Warning && slices.Contains(deadReasons, f.Reason) && page.IsHTTP() && !mayHoldSecret(page) &&
			(isPublic(page.Host()) || !isPublic(api.Host())) {
			if byPage[page] == nil {
				pages = append(pages, page)
			}
			byPage[page] = append(byPage[page], &r.Findings[i])
		}
	}
	if len(pages) > maxLookups {
		r.Notes = append(r.Notes, fmt.Sprintf("--archive looked for the first %s of %s", report.Number(maxLookups), report.Count(len(pages), "dead page")))
		pages = pages[:maxLookups]
	}
	lookups, ctx := errgroup.WithContext(ctx)
	lookups.SetLimit(inFlight)
	for _, page := range pages {
		lookups.Go(func() error {
			archived, err := lookUp(ctx, fetcher, api, page)
			for _, f := range byPage[page] {
				offer(f, archived)
			}
			return err
		})
	}
	if err := lookups.Wait(); err != nil {
		r.Notes = append(r.Notes, "--archive could not look for every dead page: "+err.Error())
	}
}

func mayHoldSecret(page uriresolve.URL) bool {
	query, _ := page.Query()
	return page != page.WithoutUserinfo() || slices.ContainsFunc([]string{"token", "key", "sig", "auth", "secret", "pass", "session"},
		func(word string) bool { return strings.Contains(strings.ToLower(query), word) })
}

// isPublic keeps the addresses of an inner network from being sent to a third party.
func isPublic(host string) bool {
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return fetch.ZoneOf(address) == fetch.Public
	}
	return suggest.IsDomain(host)
}

func lookUp(ctx context.Context, fetcher fetch.Fetcher, api, page uriresolve.URL) (uriresolve.URL, error) {
	if ctx.Err() != nil {
		return "", errors.New("the run was interrupted")
	}
	response := fetcher.Fetch(ctx, fetch.Request{URL: api + uriresolve.URL("?url="+url.QueryEscape(string(page))), Reach: fetch.Loopback})
	defer response.Close()
	var answer struct {
		Snapshots struct {
			Closest struct {
				Available   bool
				URL, Status string
			}
		} `json:"archived_snapshots"`
	}
	switch body, _ := response.Read(); {
	case response.Failure != nil:
		return "", errors.New(response.Failure.Message)
	case response.Status != http.StatusOK:
		return "", fmt.Errorf("the archive answers %d", response.Status)
	case json.Unmarshal(body, &answer) != nil:
		return "", errors.New("the archive's answer cannot be read")
	}
	closest := answer.Snapshots.Closest
	// The service gives http: addresses, which it redirects.
	u, _ := uriresolve.Parse(strings.Replace(closest.URL, "http://web.archive.org/", "https://web.archive.org/", 1))
	if !closest.Available || closest.Status != "200" || !u.IsHTTP() {
		return "", nil
	}
	return u, nil
}

func offer(f *report.Finding, archived uriresolve.URL) {
	if archived == "" {
		return
	}
	_, fragment := uriresolve.URL(f.URL).CutFragment()
	f.Archived = string(archived)
	for i, s := range f.Sources {
		if s.Suggestion == "" {
			f.Sources[i].Suggestion = f.Archived + fragment
		}
	}
}
