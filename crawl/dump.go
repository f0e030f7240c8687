package crawl

import (
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
)

var dumped = report.Skipped.Because(report.Dump, "the link was listed and not checked")

// hasLinksToList reports whether a run that checks nothing must still request a target.
func (t *target) hasLinksToList() bool {
	job := Job{Want: t.want, As: t.as}
	return t.start || t.want == Content || t.want == Links && (t.host.local || mayBePage(t.url)) ||
		job.wantsLinks(t.as) && t.as != extract.Unknown || job.wantsLinks(extract.CSS) && extensionOf(t.url.Path()) == ".css"
}
