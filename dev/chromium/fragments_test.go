package chromium

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/dev/testsite"
)

func TestLetterCaseInFragmentsIsChromiums(t *testing.T) {
	tab, s := start(t), testsite.New(t)
	for name, page := range map[string]string{
		"name":        "<a name=old>x</a>",
		"id":          "<a id=old>x</a>",
		"exact":       "<!doctype html><a name=Old>x</a>",
		"strict-name": "<!doctype html><a name=old>x</a>",
	} {
		link := s.Add("/"+name, testsite.Reply(200, page)) + "#Old"
		check(t, chromedp.Do(tab, chromedp.Navigate(link)))
		isFound, err := chromedp.Run(tab, chromedp.Evaluate[bool](`document.querySelector(":target") != null`))
		check(t, err)
		r, err := crawl.Run(t.Context(), crawl.Options{Inputs: []string{testsite.Folder(t, map[string]string{"index.html": testsite.Links(link)})}})
		check(t, err)
		if isFound != (len(r.Findings) == 0) {
			t.Errorf("%s: Chromium finds the anchor: %v; linkvet reports %v", name, isFound, r.Findings)
		}
	}
}
