package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/linkvet/linkvet/report"
)

func write(t testing.TB, r *report.Report, format report.Format, style report.Style) []byte {
	var out bytes.Buffer
	if err := r.Write(&out, format, style); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// everywhere returns a report that has a text in each field that a page can fill.
func everywhere(text string) *report.Report {
	return &report.Report{
		Notes: []string{"note " + text}, Inputs: []string{text}, Pages: []report.Page{{Name: text, Title: text}},
		Findings: []report.Finding{{
			URL: text, Verdict: report.Broken.Because(report.NotFound, "message "+text),
			Sources: []report.Source{{Page: text, Line: 1, Column: 1, Href: text, Text: "text " + text, Suggestion: text}},
		}},
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"=1+1", "\t@SUM(1)", "a\n::error::b", "::error::b", "\x1b[2J\xff", "</script><img src=x>", "` [a](b) @ann www.example.com *c*", "]]>\x00", "##[error]"} {
		f.Add(text)
	}
	markdown := parser.New(parser.WithExtensions(extension.NewGFMParser()))
	f.Fuzz(func(t *testing.T, text string) {
		r := everywhere(text)
		for _, format := range []report.Format{report.Text, report.GitHub, report.Markdown, report.CSV, report.Dot, report.URLs, report.JUnit} {
			out := string(write(t, r, format, report.Style{}))
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if strings.Contains(out, "\x1b") || strings.Contains(out, "##[") || commands > 1 || commands == 1 && format != report.GitHub {
				t.Errorf("%s: %s", format, out)
			}
		}
		rows, err := csv.NewReader(bytes.NewReader(write(t, r, report.CSV, report.Style{}))).ReadAll()
		if err != nil || len(rows) != 2 || strings.ContainsAny(firsts(rows[1]), "=+-@") {
			t.Errorf("csv: %q, %v", rows, err)
		}
		if err := xml.Unmarshal(write(t, r, report.JUnit, report.Style{}), new(struct{})); err != nil {
			t.Error("junit:", err)
		}
		if n := bytes.Count(write(t, r, report.HTML, report.Style{}), []byte("<")); n != bytes.Count(write(t, everywhere("a"), report.HTML, report.Style{}), []byte("<")) {
			t.Error("html: the text adds a <")
		}
		source := write(t, r, report.Markdown, report.Style{})
		_ = ast.Walk(markdown.Parse(source), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n.(type) {
			case *ast.Link, *ast.AutoLink, *ast.Image, *ast.RawHTML, *ast.HTMLBlock, *ast.Emphasis:
				t.Errorf("markdown has a %T:\n%s", n, source)
			}
			return ast.WalkContinue, nil
		})
	})
}

func firsts(cells []string) (all string) {
	for _, cell := range cells {
		all += (strings.TrimSpace(cell) + " ")[:1]
	}
	return all
}

func TestFormatsKeepToTheLimitsOfTheirReaders(t *testing.T) {
	r := &report.Report{Complete: true}
	for i := range 3000 {
		f := report.Finding{URL: fmt.Sprint("https://example.com/", i), Verdict: report.Broken.Because(report.NotFound, "no such page")}
		for j := range 10 {
			f.Sources = append(f.Sources, report.Source{Page: fmt.Sprint("https://example.org/", j), Line: 1, Column: 1, Href: f.URL})
		}
		r.Findings = append(r.Findings, f)
	}
	var sarif struct {
		Runs []struct {
			Results []struct {
				Message   struct{ Text string }
				Locations []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	if err := json.Unmarshal(write(t, r, report.SARIF, report.Style{}), &sarif); err != nil {
		t.Fatal(err)
	}
	results, links := sarif.Runs[0].Results, map[string]bool{}
	for _, result := range results {
		links[result.Message.Text] = true
	}
	if uri := results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; len(results) != 5000 || len(links) != 3000 || uri != "example.org/0" {
		t.Errorf("sarif: %d results for %d links, at %s", len(results), len(links), uri)
	}
	for _, c := range []struct {
		format  report.Format
		verbose bool
		limit   int
	}{{report.Markdown, false, 65_536}, {report.Markdown, true, 1 << 20}, {report.JUnit, true, 30e6}, {report.GitHub, true, 1e6}} {
		if out := write(t, r, c.format, report.Style{Verbose: c.verbose}); len(out) > c.limit || !bytes.Contains(out, []byte("limit left out")) {
			t.Errorf("%+v: %d bytes, or no word of what is left out", c, len(out))
		}
	}
}
