package crawl

import (
	"regexp"
	"sync"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A link is an [extract.Link] resolved.
type link struct {
	url  uriresolve.URL // with its fragment; empty if it does not parse
	form *form          // nil if nothing is known without a request
	// follow is true if its target is to be checked too.
	follow bool
}

// A form is the verdict that a link has for the way in which it is written.
type form struct {
	report.Verdict
	// excuses, if set, makes the verdict count only in place of one with that reason.
	excuses report.Reason
}

var (
	excluded    = report.Skipped.Because(report.Excluded, "the link is excluded")
	ignored     = report.Skipped.Because(report.Excluded, "a mark in the page says to ignore the link")
	posted      = report.Skipped.Because(report.Post, "the address takes a POST, which is never sent")
	localFile   = report.Skipped.Because(report.Unsafe, "a remote page cannot lead to a local file")
	outsideSite = report.Unverified.Because(report.OutsideSite, "the link leaves the path of --site-url")
	insecure    = report.Warning.Because(report.Insecure, "the link uses http, not https")

	emptyForm = form{report.Unverified.Because(report.HTTPError, "a form's address refuses a request without its fields"), report.HTTPError}
	forgePage = form{report.Unverified.Because(report.OutsideSite, "the link leads to a page of the repository's host"), report.NotFound}
)

// forgeLink matches the relative links with which a README reaches its project's pages on GitHub.
var forgeLink = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\./)?(\.\./){2,}(-|actions|blob|commits?|compare|contributors|discussions|fork|graphs|issues|labels|milestones?|` +
		`network|projects|pulls?|raw|releases|security|stargazers|tags|tree|wiki)([/?#]|$)`)
})
