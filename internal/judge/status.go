package judge

import (
	"net/http"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// Status returns the verdict on an HTTP status that is neither success nor a redirect.
func (h *Host) Status(status int) report.Verdict {
	switch status {
	case http.StatusNotFound:
		return report.Broken.Because(report.NotFound, "no such page (404)")
	case http.StatusGone:
		return report.Broken.Because(report.NotFound, "the page is gone (410)")
	case http.StatusUnauthorized, http.StatusForbidden, 999:
		return h.TurnsAway("answers " + fetch.StatusName(status))
	}
	return report.Broken.Because(report.HTTPError, "the server answers "+fetch.StatusName(status))
}

// TurnsAway returns the verdict on a refusal, which on the own site is the owner's to mend.
func (h *Host) TurnsAway(how string) report.Verdict {
	if h.IsOwn {
		return report.Broken.Because(report.HTTPError, "the server "+how)
	}
	return report.Unverified.Because(report.Blocked, h.Name+" "+how)
}
