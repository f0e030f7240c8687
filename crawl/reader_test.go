package crawl_test

import (
	"slices"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/report"
)

func TestOtherSitesAsAReaderMeetsThem(t *testing.T) {
	s := New(t)
	s.Add("/login", Reply(200, loginForm))
	s.Add("/downloads/", Page())
	s.Add("/get/tool-1", Page())
	scripted := s.Add("/repo", Reply(200, `<script></script><script type="application/json">{"html":"<h2 id=\"user-content-setup\">"}</script>`))
	expect(t, runLinks(t, crawl.Options{},
		s.Add("/refresh", Reply(200, "", "Refresh", "0; url=/gone")), s.Add("/ticker", Reply(200, "", "Refresh", "5; url=/ticker")),
		s.Add("/no-location", Reply(307, "<p id=a>"))+"#a", s.Add("/wall", Redirect(302, "/login")),
		s.Add("/old-browser", Reply(400, "<h1>This browser is no longer supported.</h1>")), s.Add("/bad", Reply(400, "<h1>Bad request</h1>")),
		s.Add("/parked", Reply(200, "<title>127.0.0.1 is for sale | Market</title>")), s.Add("/article", Reply(200, "<title>What to do if your domain is for sale</title>")),
		s.Add("/tool.zip", Redirect(302, "/downloads/")), s.Add("/tool-1.zip", Redirect(302, "/get/tool-1")),
		scripted+"#readme", scripted+"#issuecomment-1", scripted+"#setup", scripted+"#gone",
	), "broken:not-found /refresh", "unverified:login /wall", "unverified:blocked /old-browser", "broken:http-error /bad", "warning:parked /parked",
		"warning:soft-404 /tool.zip", "warning:missing-fragment /repo#gone")
}

func TestPagesAsABrowserReadsThem(t *testing.T) {
	s := New(t)
	r := run(t, crawl.Options{}, Folder(t, map[string]string{
		"index.html": `<base id=b><a name=Old></a><img src="map.svg#dark" data-src=1.png><object data=map.svg></object><img src=icon.svg>` +
			`<link rel=shortlink href=` + s.Add("/short", Redirect(301, s.Add("/long", Page()))) + `>` +
			`<script type=application/ld+json>{"@id": "/no", "logo": {"url": "/2.png"}, "name": "/no"}</script><svg><template><title>x</svg>` +
			Links("3.html", "#b", "#OLD", "strict.html#OLD", "/cdn-cgi/l/email-protection#00"),
		"strict.html": "<!doctype html><a name=Old>", "map.svg": `<svg><a href="4.html"/></svg>`, "icon.svg": `<svg><use href="#none"/></svg>`,
		"feed.xml":  `<rss><guid>` + s.URL + `/5</guid><guid>7</guid><guid isPermaLink="false">` + s.URL + `/no</guid></rss>`,
		"README.md": "http://localhost:3000/ https://api.example.com/ <http://" + Refusing(t) + "/>",
	}))
	equal(t, "illustrations", r.Summary.Skipped, 4)
	r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return f.Status == report.Skipped })
	expect(t, r, "broken:not-found 1.png", "broken:not-found /2.png", "broken:not-found 3.html", "broken:not-found 4.html", "broken:not-found /5",
		"broken:missing-fragment strict.html#OLD")
}

func TestAPictureShowsWhateverItsFragment(t *testing.T) {
	expect(t, run(t, crawl.Options{}, Folder(t, map[string]string{
		"a.svg": "<svg/>",
		"index.html": `<video poster=a.svg#poster></video><link rel=icon href=a.svg#icon><svg><use href="a.svg#use"/></svg>` +
			`<p style="background: url(a.svg#background); filter: url(a.svg#filter)">`,
	})), "broken:missing-fragment a.svg#use", "broken:missing-fragment a.svg#filter")
}
