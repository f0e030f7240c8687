package judge

import (
	"fmt"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// These judge a link that leads somewhere by what it was meant to lead to.

var kindNames = map[extract.Kind]string{extract.Picture: "a picture", extract.Script: "a script", extract.StyleSheet: "a style sheet"}

// Fit returns the verdict on a link of a kind, given where it leads.
func (j *Judge) Fit(d *Destination, kind extract.Kind) report.Verdict {
	if kind != extract.Picture && kind != extract.Script && kind != extract.StyleSheet || d.Verdict.Status != report.OK && d.Verdict.Status != report.Warning {
		return d.Verdict
	}
	switch a := d.End.Known().Answer; {
	// Browsers go by the bytes of a picture or a script, and by the content type of a style sheet.
	case a.Format.Is(extract.WebPage) && (!a.OverHTTP || a.StartsWithTag || kind == extract.StyleSheet):
		return j.Severity.Apply(report.Broken.Because(report.WrongType, "it is a web page, not "+kindNames[kind]))
	case a.IsEmpty && kind == extract.Picture:
		return j.Severity.Apply(report.Broken.Because(report.WrongType, "the picture is empty"))
	}
	return d.Verdict
}

// Move returns the verdict on an old address that must lead to a new one for good.
func (j *Judge) Move(start *Target, d *Destination, to uriresolve.URL) report.Verdict {
	if a := d.End.Known().Answer; a == nil || d.Verdict.Status != report.OK && d.Verdict.Status != report.Warning {
		return d.Verdict
	} else if a.Verdict.Status != report.OK {
		return j.Severity.Apply(a.Verdict)
	}
	t, isLasting := start, true
	for ; t.URL != to && t.Answer.Next != nil && t != d.End.Known(); t = t.Answer.Next.Known() {
		isLasting = isLasting && (t.Answer.Via == Permanent || t.Answer.Via == Alias)
	}
	var v report.Verdict
	switch {
	case t.URL != to && d.Hops == 0:
		v = report.Broken.Because(report.WrongDestination, "it does not redirect to "+j.Site.Show(to))
	case t.URL != to:
		v = report.Broken.Because(report.WrongDestination, fmt.Sprintf("it leads to %s, not to %s", j.Site.Show(t.URL), j.Site.Show(to)))
	case !isLasting:
		v = report.Warning.Because(report.WrongDestination, "it leads there, but not for good (301 or 308)")
	case d.Verdict.Reason == report.RedirectChain || d.Verdict.Reason == report.Insecure:
		v = d.Verdict
	}
	return j.Severity.Apply(v)
}

// longChain is how many redirects in a row slow a page enough to be worth a warning.
const longChain = 4

// judgeChain warns of what the own site's redirects do on the way.
func judgeChain(start *Target, hops int) report.Verdict {
	own := 0
	for t := start; hops > 0; t = t.Answer.Next.Known() {
		if t.Answer.Via == Alias {
			continue
		}
		if hops--; !t.Host.IsOwn {
			continue
		}
		if own++; !t.Host.IsLocal() && t.URL.Scheme() == "https" && t.Answer.Next.Known().URL.Scheme() == "http" {
			return report.Warning.Because(report.Insecure, "it redirects from https to http")
		}
	}
	if own >= longChain {
		return report.Warning.Because(report.RedirectChain, fmt.Sprintf("it redirects %d times in a row", own))
	}
	return report.Verdict{}
}
