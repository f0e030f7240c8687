package judge

import (
	"testing"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

func TestALinkThroughAPermanentRedirect(t *testing.T) {
	j, host := &Judge{Site: new(site.Site), Policy: new(visit.Policy), MaxRedirects: 20}, &Host{Name: "a.test"}
	for _, c := range []struct {
		from, to, fragment string
		want               report.Reason
		isSamePage         bool
	}{
		{"/2016/tides.html", "/blog/tides/", "#here", report.Moved, true},
		{"/q/12345", "/q/12345/tides", "", report.Moved, true},
		{"/old", "/new", "", report.Moved, false},
		{"/old", "/new", "#gone", report.MissingFragment, false},
		{"/node/7", "/about", "", report.Moved, false},
		{"/article", "/404.html", "", report.Soft404, false},
		{"/blog/tides", "/blog/", "", report.Soft404, false},
		{"/blog/2016/tide-tables/", "/developers/", "", report.Soft404, false},
		{"/blog/tides", "/", "#gone", report.Soft404, false},
	} {
		end := &Target{URL: uriresolve.URL("https://a.test" + c.to), Host: host, Answer: &Answer{Format: extract.HTML, Parsed: true}, Anchors: extract.Anchors{Names: "here\x00"}}
		start := &Target{URL: uriresolve.URL("https://a.test" + c.from), Host: host, Answer: &Answer{Next: end, Via: Permanent}}
		if d, known := j.Link(new(Page), start, c.fragment); !known || d.Verdict.Reason != c.want || IsSamePage(start.URL, end.URL) != c.isSamePage {
			t.Errorf("%+v: got %v", c, d.Verdict)
		}
	}
}
