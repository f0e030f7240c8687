package archive

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

func TestOffer(t *testing.T) {
	s := testsite.New(t)
	s.Add("*", func(w http.ResponseWriter, r *http.Request) {
		const snapshot = `{"archived_snapshots": {"closest": {"available": true, "url": %q, "timestamp": "20130919044612", "status": %q}}}`
		switch page := r.URL.Query().Get("url"); {
		case r.URL.Path == "/busy":
			w.WriteHeader(http.StatusTooManyRequests)
		case strings.HasSuffix(page, "never"):
			fmt.Fprint(w, `{"archived_snapshots": {}}`)
		case strings.HasSuffix(page, "script"):
			fmt.Fprintf(w, snapshot, "javascript:alert(1)", "200")
		case strings.HasSuffix(page, "error"):
			fmt.Fprintf(w, snapshot, "http://web.archive.org/web/1/"+page, "404")
		default:
			fmt.Fprintf(w, snapshot, "http://web.archive.org/web/1/"+page, "200")
		}
	})
	want := map[string]string{
		"https://example.com/a?b=1&c#d": "https://web.archive.org/web/1/https://example.com/a?b=1&c#d",
		"https://example.com/never":     "", "https://example.com/script": "", "https://example.com/error": "", "https://ann:xxxxx@example.com/": "",
		"https://example.com/?Token=1": "",
	}
	r := new(report.Report)
	for u := range want {
		r.Findings = append(r.Findings, report.Finding{URL: u, Verdict: report.Broken.Because(report.NotFound, ""), Sources: []report.Source{{}}})
	}
	network := fetch.NewNetwork(fetch.Config{})
	defer network.Close()
	Offer(t.Context(), r, network, uriresolve.URL(s.URL+"/available"))
	for _, f := range r.Findings {
		if got := f.Sources[0].Suggestion; got != want[f.URL] {
			t.Errorf("%s: got %q", f.URL, got)
		}
	}
	Offer(t.Context(), r, network, uriresolve.URL(s.URL+"/busy"))
	if len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "429") {
		t.Errorf("notes: %q", r.Notes)
	}
}

func TestInnerNamesAreNotPublic(t *testing.T) {
	for host, want := range map[string]bool{
		"example.com": true, "ann.github.io": true, "wiki": false, "localhost": false, "wiki.corp.internal": false, "10.0.0.1": false, "[::1]": false,
	} {
		if isPublic(host) != want {
			t.Errorf("%s: want %v", host, want)
		}
	}
}
