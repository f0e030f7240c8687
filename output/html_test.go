package output_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/render"
	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
)

func TestTheHTMLReportInABrowser(t *testing.T) {
	const hostile = `</script><img src=x onerror="document.title='run'">`
	r := everywhere(hostile)
	r.Findings[0].URL = "javascript:alert(1)"
	for i := range 500 {
		f := report.Finding{URL: fmt.Sprint("https://example.com/old-", i), Verdict: report.Warning.Because(report.Moved, "it has moved")}
		for j := range 100 {
			f.Sources = append(f.Sources, report.Source{Page: fmt.Sprintf("page-%02d.html", j), Line: i + 1, Column: 1, Href: f.URL})
		}
		r.Findings = append(r.Findings, f)
	}
	r.Pages = append(r.Pages, report.Page{Name: "page-07.html", Title: "Opening hours"})
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, write(t, r, output.HTML, output.Style{}), 0o644); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testsite.Browser(t, render.Find)), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	const count, cards = `document.getElementById("count").textContent`, `"" + document.querySelectorAll("article").length`
	for _, step := range []struct {
		action           chromedp.Action[chromedp.Void]
		expression, want string
	}{
		{chromedp.Navigate(string(fetch.FileURL(file))), count, "501 links in 50,001 places on 101 pages"},
		{chromedp.Steps(), `document.title + document.querySelectorAll("img, [href^=javascript]").length`, "Link report0"},
		{chromedp.Steps(), `document.querySelector("article code").textContent`, hostile},
		{chromedp.Steps(), cards, "50"},
		{chromedp.Click(chromedp.CSS("#list > div > .more")), cards, "150"},
		{chromedp.Click(chromedp.CSS("#causes [value=not-found]")), count, "1 link in 1 place on 1 page"},
		{chromedp.Click(chromedp.CSS("#causes [value=not-found]")), cards, "50"},
		{chromedp.SendKeys(chromedp.CSS("[name=query]"), "HOURS old-49"), count, "11 links in 11 places on 1 page"},
		{chromedp.Click(chromedp.CSS("[value=page]")), `document.querySelector("article h3").textContent`, "Opening hours"},
		{chromedp.EmulateViewport(320, 600), `"" + (document.documentElement.scrollWidth <= 320)`, "true"},
	} {
		if err := chromedp.Do(ctx, step.action); err != nil {
			t.Fatal(err)
		}
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string](step.expression)); err != nil || got != step.want {
			t.Fatalf("%s: got %q, %v; want %q", step.expression, got, err, step.want)
		}
	}
}
