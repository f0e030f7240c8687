package crawl_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func run(t *testing.T, o crawl.Options, inputs ...string) *report.Report {
	t.Helper()
	o.Inputs, o.RetryWait = inputs, time.Millisecond
	r, err := crawl.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// runLinks checks a folder with one page of links.
func runLinks(t *testing.T, o crawl.Options, hrefs ...string) *report.Report {
	t.Helper()
	return run(t, o, Folder(t, map[string]string{"index.html": Links(hrefs...)}))
}

var loopbackOrigin = regexp.MustCompile(`https?://127\.0\.0\.1:\d+`)

// expect compares the findings with lines of "status:reason href", where hrefs have no loopback origin.
func expect(t *testing.T, r *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, f := range r.Findings {
		for _, s := range f.Sources {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%s %s", f.Status, f.Reason, loopbackOrigin.ReplaceAllString(s.Href, ""))))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func numbered(format string, n int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprintf(format, i))
	}
	return all
}

func TestScopeMovesWithTheStartURL(t *testing.T) {
	old, own, other := New(t), New(t), New(t)
	outside := other.Add("/", Page("/never"))
	own.Add("/docs/", Page("a", "/blog/", outside))
	own.Add("/docs/a", Page("gone", "./#gone", "/blog/#gone"))
	own.Add("/blog/", Page("/never"))
	start := old.Add("/", Redirect(http.StatusFound, own.URL+"/docs/"))

	r := run(t, crawl.Options{}, start)
	expect(t, r, "broken:not-found gone", "broken:missing-fragment ./#gone", "broken:missing-fragment /blog/#gone")
	equal(t, "summary", r.Summary, report.Summary{Pages: 2, Links: 6, OK: 3, Broken: 3})
	equal(t, "requests out of scope", own.Count("/never")+other.Count("/never"), 0)
	equal(t, "requests for a page whose fragment came late", own.Count("/blog/"), 1)

	r = run(t, crawl.Options{NoExternal: true, ExcludePaths: []string{"docs/a"}}, start)
	equal(t, "summary", r.Summary, report.Summary{Pages: 1, Links: 3, OK: 2, Skipped: 1})
	equal(t, "requests to the other site", other.Count("/"), 1)
}

func TestMaxDepthGoesByTheShortestWay(t *testing.T) {
	s := New(t)
	s.Add("/slow", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(50 * time.Millisecond)
		Page("/near")(w, r)
	})
	s.Add("/a", Page("/b"))
	s.Add("/b", Page("/near"))
	s.Add("/near", Page("/gone", "/far"))
	s.Add("/far", Page("/never"))
	start := s.Add("/", Page("/slow", "/a"))
	expect(t, run(t, crawl.Options{MaxDepth: new(2)}, start), "broken:not-found /gone")
	equal(t, "pages at depth 0", run(t, crawl.Options{MaxDepth: new(0)}, start).Summary.Pages, 1)
}

func TestMaxPagesCutsTheSamePagesEachTime(t *testing.T) {
	s := New(t)
	s.Add("*", Page("/gone.png"))
	s.Add("/gone.png", http.NotFound)
	s.Add("/a", http.NotFound)
	r := run(t, crawl.Options{MaxPages: 2}, s.Add("/", Page("/d", "/c", "/b", "/a")))
	expect(t, r, "broken:not-found /a", "broken:not-found /gone.png", "unverified:limit /c", "unverified:limit /d")
	if r.Complete || !strings.Contains(r.Notes[0], "--max-pages") {
		t.Errorf("complete %v, notes %q", r.Complete, r.Notes)
	}
}

func TestARunThatEndsEarlyReportsWhatItHas(t *testing.T) {
	s := New(t)
	ctx, cancel := context.WithCancel(t.Context())
	start := s.Add("/", Page("http://", s.Add("/hang", func(w http.ResponseWriter, r *http.Request) {
		cancel()
		Hang(w, r)
	})))
	r, err := crawl.Run(ctx, crawl.Options{Inputs: []string{start}})
	if !errors.Is(err, context.Canceled) || r.Complete {
		t.Errorf("error %v, complete %v", err, r.Complete)
	}
	expect(t, r, "malformed:invalid-url http://", "unverified:limit /hang")

	r = run(t, crawl.Options{MaxTime: time.Second}, start)
	expect(t, r, "malformed:invalid-url http://", "unverified:limit /hang")
	equal(t, "note", r.Notes[0], "--max-time ended the run after 1s, with 1 target still to check")
}

func TestStartsThatLeadToNoPage(t *testing.T) {
	s := New(t)
	for start, want := range map[string]string{
		s.URL + "/gone": "404",
		s.Add("/zip", Reply(200, "PK", "Content-Type", "application/zip")): "not a page",
		s.Add("/loop", Redirect(302, "/loop")):                             "loop",
		"http://ann:secret@" + Refusing(t) + "/":                           "refuses connections",
	} {
		_, err := crawl.Run(t.Context(), crawl.Options{Inputs: []string{start}, MaxRetries: new(0)})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q", start, err, want)
		}
	}
}

func TestFTPLinksAndInputs(t *testing.T) {
	s := NewFTP(t, Folder(t, map[string]string{"pub/page.html": `<p id=here>` + Links("page.html", "gone.zip")}))
	page := s.URL + "/pub/page.html"
	expect(t, runLinks(t, crawl.Options{}, page, page+"#here", page+"#gone", s.URL+"/pub"), "broken:missing-fragment "+page+"#gone")
	expect(t, run(t, crawl.Options{}, page), "broken:not-found gone.zip")
	equal(t, "a directory as input", run(t, crawl.Options{}, s.URL+"/pub/").Summary.OK, 1)
}

func TestFragmentsOnOtherSites(t *testing.T) {
	s := New(t)
	static := s.Add("/static", Reply(200, `<p id=user-content-readme><p id=12>`))
	scripted := s.Add("/scripted", Reply(200, `<script></script>`))
	pdf := s.Add("/a.pdf", Reply(200, "%PDF", "Content-Type", "application/pdf"))
	untyped := s.Add("/untyped", func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = nil
		fmt.Fprint(w, "<html><p id=here>")
	})
	hrefs := []string{
		static + "#readme", static + "#12-34", static + "#56-78", static + "#!/x", static + "#gone",
		scripted + "#gone", scripted + "#L10-L20", scripted + "#tab=2", pdf + "#page=2", untyped + "#here", untyped + "#gone",
	}
	expect(t, runLinks(t, crawl.Options{}, hrefs...), "broken:missing-fragment /static#gone", "broken:missing-fragment /static#56-78",
		"warning:missing-fragment /scripted#gone", "broken:missing-fragment /untyped#gone")
	expect(t, runLinks(t, crawl.Options{IgnoreFragments: true}, hrefs...))
}

func TestJudgementOptions(t *testing.T) {
	s := New(t)
	hrefs := []string{s.Add("/teapot", Reply(418, "")), s.Add("/old", Redirect(301, s.Add("/new", Page()))), s.URL + "/gone"}
	severity := map[report.Reason]report.Status{report.Moved: report.OK, report.NotFound: report.Warning}
	expect(t, runLinks(t, crawl.Options{Accept: []int{418}, Severity: severity}, hrefs...), "warning:not-found /gone")
	expect(t, runLinks(t, crawl.Options{RequireHTTPS: true}, s.URL+"/new", s.URL+"/gone", "index.html"), "warning:insecure /new", "broken:not-found /gone")
}
