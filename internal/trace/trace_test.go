package trace_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/trace"
	"github.com/linkvet/linkvet/report"
)

// files are texts by their paths below docs.
type files map[string]string

// enter makes a folder that has the files the working directory.
func enter(t *testing.T, texts files) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range texts {
		tree["docs/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

// traceBroken returns the report of one broken link, after its places were traced.
func traceBroken(t *testing.T, texts files, places ...report.Source) *report.Report {
	t.Helper()
	enter(t, texts)
	sources, err := trace.Read(t.Context(), []string{"docs"}, new(crawl.Options))
	if err != nil {
		t.Fatal(err)
	}
	r := &report.Report{Findings: []report.Finding{{Verdict: report.Broken.Because(report.NotFound, "no such page"), Sources: places}}}
	sources.Trace(t.Context(), r)
	return r
}

func built(page, href, text string) report.Source {
	return report.Source{Page: page, Line: 9, Column: 9, Href: href, Text: text}
}

func TestPlacesMoveToTheirMarkdown(t *testing.T) {
	const link = "[Gone](gone.md)\n"
	on := func(pages ...string) (places []report.Source) {
		for _, page := range pages {
			places = append(places, built(page, "../gone/", "Gone"))
		}
		return places
	}
	for _, c := range []struct {
		name   string
		texts  files
		places []report.Source
		want   string
	}{
		{"a folder's page", files{"a.md": link, "b.md": link}, on("site/a/index.html"), "docs/a.md:1:8"},
		{"a live page", files{"a b.md": link, "b.md": link}, on("https://example.com/v2/a%20b/"), "docs/a b.md:1:8"},
		{"a README", files{"a/README.md": link, "b.md": link}, []report.Source{built("site/a/index.html", "gone/", "Gone")}, "docs/a/README.md:1:8"},
		{"a number that sets the order", files{"01-a.md": link, "b.md": link}, on("site/a.html"), "docs/01-a.md:1:8"},
		{"the longest path", files{"x/a.md": link, "a.md": link}, on("site/x/a/index.html"), "docs/x/a.md:1:8"},
		{"a link written twice", files{"a.md": link + link}, on("site/a.html", "site/a.html"), "docs/a.md:1:8 docs/a.md:2:8"},
		{"a reference definition", files{"a.md": "[Gone][g]\n\n[g]: gone.md\n"}, on("site/a.html"), "docs/a.md:3:6"},
		{"a renamed page", files{"a.md": link}, on("site/other.html"), "docs/a.md:1:8"},
		{"a renamed page with two candidates", files{"a.md": link, "b.md": link}, on("site/other.html"), "site/other.html:9:9"},
		{"a link that leads elsewhere", files{"a.md": link}, []report.Source{built("site/a.html", "old/gone/", "Gone")}, "site/a.html:9:9"},
		{"other words", files{"a.md": "[Else](gone.md)\n"}, on("site/a.html"), "site/a.html:9:9"},
		{"a template", files{"a.md": link}, on("p.html", "q.html", "r.html", "s.html"), "p.html:9:9 q.html:9:9 r.html:9:9 s.html:9:9"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, s := range traceBroken(t, c.texts, slices.Clone(c.places)...).Findings[0].Sources {
				got = append(got, s.Place())
				if strings.HasPrefix(s.Page, "docs/") && (s.Href != "gone.md" || s.Generated == nil || *s.Generated != c.places[0]) {
					t.Errorf("%+v lacks the link as written, or the built place", s)
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestSuggestionsHoldInTheMarkdown(t *testing.T) {
	for _, c := range []struct {
		name, page, written, href, suggestion, want string
		certain                                     bool
	}{
		{"an address", "site/a.html", "/Setup/", "/Setup/", "/setup/", "/setup/", true},
		{"a path to a source", "site/a.html", "Setup.md", "../Setup/", "../setup/", "setup.md", true},
		{"a fragment", "site/a.html", "setup.md#instal", "../setup/#instal", "../setup/#install", "setup.md#install", false},
		{"a guessed source", "site/other.html", "/Setup/", "/Setup/", "/setup/", "/setup/", false},
		{"a rewritten link", "site/a.html", "gone.md", "../gone/", "../elsewhere/", "", false},
		{"a link of a template", "site/a.html", "setup.md", "/Legal/", "/legal/", "/legal/", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			place := built(c.page, c.href, "Link")
			place.Suggestion, place.Certain = c.suggestion, true
			r := traceBroken(t, files{"a.md": "[Link](" + c.written + ")\n", "setup.md": "# Install\n"}, place)
			if got := r.Findings[0].Sources[0]; got.Suggestion != c.want || got.Certain != c.certain {
				t.Errorf("got %+v, want %q with certainty %v", got, c.want, c.certain)
			}
			if page := r.Page("docs/a.md"); page == nil || page.Checksum == 0 {
				t.Error("the report lacks the checksum that a fix needs")
			}
		})
	}
}

func TestReadRefusesAFolderWithNoMarkdown(t *testing.T) {
	enter(t, files{"a.html": ""})
	if _, err := trace.Read(t.Context(), []string{"docs"}, new(crawl.Options)); err == nil || !strings.Contains(err.Error(), "no Markdown or other source in docs") {
		t.Errorf("got %v", err)
	}
}

func TestReadEndsWithItsContext(t *testing.T) {
	enter(t, files{"a.md": ""})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := trace.Read(ctx, []string{"docs"}, new(crawl.Options)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
