package output_test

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

	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
)

func write(t testing.TB, r *report.Report, format output.Format, style output.Style) []byte {
	var out bytes.Buffer
	if err := output.Write(&out, r, format, style); err != nil {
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
		for _, format := range []output.Format{output.Text, output.GitHub, output.Markdown, output.CSV, output.Dot, output.URLs, output.JUnit, output.Prometheus} {
			out := string(write(t, r, format, output.Style{}))
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if strings.Contains(out, "\x1b") || strings.Contains(out, "##[") || commands > 1 || commands == 1 && format != output.GitHub {
				t.Errorf("%s: %s", format, out)
			}
		}
		rows, err := csv.NewReader(bytes.NewReader(write(t, r, output.CSV, output.Style{}))).ReadAll()
		if err != nil || len(rows) != 2 || strings.ContainsAny(firsts(rows[1]), "=+-@") {
			t.Errorf("csv: %q, %v", rows, err)
		}
		if err := xml.Unmarshal(write(t, r, output.JUnit, output.Style{}), new(struct{})); err != nil {
			t.Error("junit:", err)
		}
		if n := bytes.Count(write(t, r, output.HTML, output.Style{}), []byte("<")); n != bytes.Count(write(t, everywhere("a"), output.HTML, output.Style{}), []byte("<")) {
			t.Error("html: the text adds a <")
		}
		source := write(t, r, output.Markdown, output.Style{})
		_ = ast.Walk(markdown.Parse(source), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n.(type) {
			case *ast.Link, *ast.AutoLink, *ast.Image, *ast.RawHTML, *ast.HTMLBlock, *ast.Emphasis:
				t.Errorf("markdown has a %T:\n%s", n, source)
			}
			return ast.WalkContinue, nil
		})
	})
}

func TestCSVSaysWhereALinkEnds(t *testing.T) {
	r := everywhere("a")
	r.Findings = append(r.Findings, r.Findings[0])
	r.Findings[1].HTTPStatus, r.Findings[1].Redirects = 404, []string{"b", "c"}
	rows, err := csv.NewReader(bytes.NewReader(write(t, r, output.CSV, output.Style{}))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"http status,final url,hops", ",a,0", "404,c,2"} {
		if got := strings.Join(rows[i][12:], ","); got != want {
			t.Errorf("row %d ends in %q, want %q", i, got, want)
		}
	}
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
	if err := json.Unmarshal(write(t, r, output.SARIF, output.Style{}), &sarif); err != nil {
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
		format  output.Format
		verbose bool
		limit   int
	}{{output.Markdown, false, 65_536}, {output.Markdown, true, 1 << 20}, {output.JUnit, true, 30e6}, {output.GitHub, true, 1e6}} {
		if out := write(t, r, c.format, output.Style{Verbose: c.verbose}); len(out) > c.limit || !bytes.Contains(out, []byte("limit left out")) {
			t.Errorf("%+v: %d bytes, or no word of what is left out", c, len(out))
		}
	}
}
