package output_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

var gone = report.Broken.Because(report.NotFound, "no such page")

// shop has a missing folder of 3 pages with 10 fragments each, a missing picture, and 60 other missing pages.
func shop(t *testing.T) *report.Report {
	dir := filepath.ToSlash(t.TempDir())
	top, index, hours := string(fetch.FileURL(dir))+"/", dir+"/index.html", dir+"/sub/hours.html"
	r := &report.Report{Complete: true, Inputs: []string{dir}, Pages: []report.Page{{Name: hours, Title: "Opening times"}}}
	for i := range 30 {
		href := fmt.Sprintf("old/p%d.html#%d", i%3, i)
		r.Findings = append(r.Findings, report.Finding{
			URL: top + href, Verdict: gone, MissingFolder: top + "old/", Sources: []report.Source{{Page: index, Line: i + 1, Column: 1, Href: href}},
		})
	}
	for i := range 60 {
		href := fmt.Sprintf("n%02d.html", i)
		r.Findings = append(r.Findings, report.Finding{
			URL: top + "sub/" + href, Verdict: gone, Sources: []report.Source{{Page: hours, Line: 70 - i, Column: 1, Href: href}},
		})
	}
	r.Findings = append(r.Findings, report.Finding{
		URL: top + "sub/caf%C3%A9.png", Verdict: gone, Redirects: []string{"https://example.com/x.png"}, RedirectStatuses: []int{301},
		Sources: []report.Source{
			{Page: index, Line: 99, Column: 1, Href: "sub/caf%C3%A9.png", Kind: report.Picture, Suggestion: "sub/cafe.png"},
			{Page: hours, Line: 99, Column: 1, Href: "caf%C3%A9.png", Kind: report.Picture},
		},
	})
	return r
}

func hostileText(t *testing.T) []step {
	const hostile = `</script><img src=x onerror="document.title='run'">{{data}}`
	r := everywhere(hostile)
	r.SiteURL, r.Findings[0].URL, r.Findings[0].Archived = hostile, "javascript:alert(1)", "javascript:alert(1)"
	return []step{
		{open(t, r), `document.title`, "Link report: " + hostile},
		{look, `document.querySelectorAll("img, [href^=javascript]").length`, "0"},
		{look, `document.querySelector(".suggestion code").textContent`, hostile},
	}
}

func searching(t *testing.T) []step {
	return []step{
		{open(t, shop(t)), count, "62 items: 92 places on 2 pages"},
		{look, `document.getElementById("verdict").textContent`, "Links are broken in 92 places"},
		{look, `document.getElementById("summary").textContent`, "Broken92 places"},
		{look, `document.querySelector("#fixes .what").textContent`, "old/Missing folder"},
		{chromedp.SendKeys(chromedp.CSS("[name=query]"), "old/p1"), count, "1 item: 10 places on 1 page"},
		{look, heading, "old/p1.html"},
		{search("TestTheHTMLReport"), count, "Nothing matches."}, // a word of the folder's path
		{search("TIMES n0"), count, "10 items: 10 places on 1 page"},
		{search("sub/caf%c3%a9"), count, "1 item: 2 places on 2 pages"},
		{search("cafe\u0301"), heading, "sub/café.png"},
		{look, `/Picture at line 99.*Redirects to https:..example.com.x.png \(301\)/.test(` + list + `)`, "true"},
		{script(`addEventListener("copy", () => window.copied = String(getSelection()))`), `window.copied`, "undefined"},
		{press(".copy"), `window.copied + " " + document.activeElement.textContent`, "sub/cafe.png Copied"},
	}
}

func narrowingAndBack(t *testing.T) []step {
	const lines = `[...` + list + `.matchAll(/line (\d+)/g)].slice(0, 3).map(match => match[1])`
	return []step{
		{chromedp.Steps(chromedp.EmulateViewport(320, 600), open(t, shop(t))), `document.documentElement.scrollWidth`, "320"},
		{click("#fixes button"), count, "1 item: 30 places on 1 page"},
		{look, `Math.abs(document.activeElement.getBoundingClientRect().top) < 50 && document.activeElement.id`, "findings-title"},
		{script("history.back()"), cards, "50"},
		{press("#list > div > .more .all"), cards, "62"},
		{search("n1"), cards, "10"},
		{press(".only"), count, "61 places on 1 page"},
		{look, lines, "11,12,13"},
		{script("history.back()"), cards, "10"},
		{chromedp.Navigate("about:blank"), cards, "0"},
		{chromedp.NavigateBack(), cards + ` + form.elements.query.value`, "10n1"},
		{chromedp.Reload(), cards, "10"},
		{press("#reset"), cards + ` + form.elements.query.value`, "50"},
		{chromedp.EmulateReset(), cards, "50"},
	}
}

func printing(t *testing.T) []step {
	return []step{
		{chromedp.Steps(open(t, shop(t)), printOut), `printed.querySelectorAll("article").length`, "62"},
		{look, `printed.querySelectorAll(".kind").length`, "92"},
		{chromedp.Steps(search("old/"), printOut), `printed.querySelectorAll(".kind").length`, "30"},
		{look, `document.getElementById("narrowed").textContent`, "Narrowed to the search “old/”."},
	}
}

func hundredThousandPlaces(t *testing.T) []step {
	r := &report.Report{Complete: true}
	for i := range 100 {
		f := report.Finding{URL: fmt.Sprint("https://example.com/old-", i), Verdict: gone}
		for j := range 1000 {
			f.Sources = append(f.Sources, report.Source{Page: fmt.Sprintf("page-%03d.html", j), Line: i + 1, Column: 1, Href: f.URL})
		}
		r.Findings = append(r.Findings, f)
	}
	return []step{
		{open(t, r), count, "100 items: 100,000 places on 1,000 pages"},
		{look, `document.querySelectorAll("*").length < 5000`, "true"},
		{search("page-007 old-9"), count, "11 items: 11 places on 1 page"},
		{chromedp.Steps(search("old-9"), printOut), `printed.querySelectorAll("article").length`, "11"},
		{look, `/Long lists are cut.*and 997 more places/.test(printed.textContent)`, "true"},
		{chromedp.Steps(search("old-99"), click("article .all")), `document.querySelectorAll("#list .kind").length`, "1000"},
	}
}
