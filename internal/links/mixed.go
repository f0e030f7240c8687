package links

import (
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

var mixedContent = report.Broken.Because(report.MixedContent, "browsers block it, since the page is https and the link is not")

// unmix follows the W3C's Mixed Content for a link on an https page. It returns
// the URL that a browser would request, and false if it would request none.
func unmix(u uriresolve.URL, kind extract.Kind) (uriresolve.URL, bool) {
	rest, isPlain := strings.CutPrefix(string(u), "http:")
	if !isPlain || strings.HasPrefix(u.Host(), "127.") || u.Host() == "[::1]" || strings.HasSuffix("."+u.Host(), ".localhost") {
		return u, true
	}
	switch kind {
	case extract.Script, extract.StyleSheet, extract.Frame, extract.Font:
		return u, false
	case extract.Picture, extract.Media:
		return uriresolve.URL("https:" + rest), true
	}
	return u, true
}
