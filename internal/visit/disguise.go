package visit

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// Pages that lie are told by a whole title, or a whole part of one, never by a
// word in it: "Fixing 404 errors" is an article.

var challengeTitles = []string{
	"just a moment", "attention required cloudflare", "checking your browser", "checking your browser before accessing",
	"pardon our interruption", "are you a robot", "are you a human", "verify you are human", "human verification", "robot or human",
	"robot check", "ddos guard", "vercel security checkpoint", "making sure you re not a bot", "client challenge",
	"access to this page has been denied", "radware bot manager captcha", "sucuri website firewall access denied",
}

var notFoundPhrases = []string{
	"not found", "page not found", "file not found", "article not found", "post not found", "product not found", "content not found",
	"nothing found", "topic does not exist yet", "page does not exist yet", "no such page", "page does not exist", "page doesn t exist", "page cannot be found", "page can t be found",
	"page could not be found", "page couldn t be found", "page was not found", "page no longer exists", "page is no longer available",
	"we couldn t find page", "we can t find page", "we could not find page", "we cannot find page",
	"seite nicht gefunden", "page introuvable", "page non trouvée", "página no encontrada", "pagina non trovata",
	"página não encontrada", "pagina niet gevonden", "страница не найдена", "ページが見つかりません", "页面不存在", "页面未找到",
}

var fillerWords = []string{"404", "error", "http", "oops", "sorry", "the", "this", "that", "requested"}

var soft404 = report.Warning.Because(report.Soft404, "the server answers 200, but the page says that it was not found")

// unmask returns a verdict for a bot wall, a parked domain or a not-found page, and ok for any other.
func unmask(job *Job, status int, d *extract.Document) report.Verdict {
	if !d.Format.Is(extract.WebPage) {
		return report.Verdict{}
	}
	title := extract.Text(d.Title)
	// An article may have such a title, but a wall has little else.
	if len(d.Links) < 25 && slices.Contains(challengeTitles, strings.Join(words.Of(title), " ")) {
		return report.Unverified.Because(report.Blocked, "")
	}
	if status >= http.StatusBadRequest && status != http.StatusNotFound && status != http.StatusGone && status < http.StatusInternalServerError &&
		refusesBrowser().Match(d.Source) {
		return report.Unverified.Because(report.Blocked, "wants another browser")
	}
	if !job.Own && isParked(job.URL, title, d) {
		return parked
	}
	if (saysNotFound(title) || len(d.Source) < 256<<10 && saysNotFound(extract.Text(d.Heading))) && !IsAboutNotFound(job.URL) {
		return soft404
	}
	return report.Verdict{}
}

var titleSeparators = strings.NewReplacer(" - ", "|", " – ", "|", " — ", "|", " · ", "|", " :: ", "|", " » ", "|", " • ", "|")

// saysNotFound allows for a site's name before or after the words.
func saysNotFound(title string) bool {
	if len(title) > 200 {
		return false
	}
	parts := strings.Split(titleSeparators.Replace(title), "|")
	others, found := 0, false
	for _, part := range parts {
		all := words.Of(part)
		is404 := slices.Contains(all, "404")
		all = slices.DeleteFunc(all, func(w string) bool { return slices.Contains(fillerWords, w) })
		if is404 && len(all) == 0 || slices.Contains(notFoundPhrases, strings.Join(all, " ")) {
			found = true
		} else {
			others++
		}
	}
	return found && others <= 1
}

// IsAboutNotFound spares the page that was asked for by that name, such as a reference on status codes.
func IsAboutNotFound(u uriresolve.URL) bool {
	all := words.Of(u.Path())
	return slices.Contains(all, "404") || strings.Contains(strings.Join(all, ""), "notfound")
}

var refusesBrowser = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)browser (is |version is )?(not|no longer|isn.{1,6}t) supported|(unsupported|outdated) browser|` +
		`browser is (out of date|outdated|too old|unsupported)|(update|upgrade) your browser`)
})

var parked = report.Warning.Because(report.Parked, "the domain is for sale or has lapsed")

// domainMarkets are where parked domains redirect to.
const domainMarkets words.List = "sedo.com dan.com afternic.com hugedomains.com forsale.godaddy.com buydomains.com domainmarket.com"

// parkedPhrase matches the whole of a title in which the site's name has become "domain".
var parkedPhrase = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((this |the )?(domain |website |name )+(is |may be |has |has been )?(for sale|expired|parked|available for (sale|purchase))|` +
		`buy (this )?domain|parked (domain|page)|diese domain (steht zum verkauf|kaufen)|ce (nom de )?domaine est (à|en) vente)$`)
})

func isParked(u uriresolve.URL, title string, d *extract.Document) bool {
	host := strings.TrimPrefix(u.Host(), "www.")
	saysSo := func(text string) bool {
		return len(text) < 200 && slices.ContainsFunc(strings.Split(titleSeparators.Replace(strings.ToLower(text)), "|"), func(part string) bool {
			return parkedPhrase().MatchString(strings.Join(words.Of(strings.ReplaceAll(part, host, "domain")), " "))
		})
	}
	// A market's own pages, and an article on the subject, have many links.
	isOffer := domainMarkets.Has(host) && strings.Contains(string(u[len(u.Origin()):]), ".") && strings.Contains(strings.ToLower(title), "sale")
	return isOffer || len(d.Links) < 100 && (saysSo(title) || len(d.Links) < 25 && saysSo(extract.Text(d.Heading)))
}
