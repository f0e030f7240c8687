package dialect

import (
	"regexp"
	"strings"
	"sync"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

var hostsOwnPage = &Ruling{Verdict: report.Unverified.Because(report.OutsideSite, "the link leads to a page of the repository's host"), Excuses: report.NotFound}

// hostLink matches the relative links with which a document reaches its project's pages on the host.
// They climb out of "blob/BRANCH/", from the document or from the root.
var hostLink = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\.?/)?(\.\./){2,}(-|actions|activity|archive|assets|attestations|badges|blame|blob|boards|branches|codespaces|commits?|community|` +
		`compare|contribute|contributors|deployments|discussions|edit|find|forks?|generate|graphs?|issues|labels|merge_requests|milestones?|network|new|` +
		`packages|pipelines|pkgs|projects|pulls?|pulse|raw|releases|rules|search|security|settings|stargazers|subscription|tags|tree|upload|watchers|wikis?|workflows)([/?#]|$)`)
})

// leadsToHost reports whether a link that resolves to u may be meant for one of the host's own pages.
func leadsToHost(href string, u uriresolve.URL) bool {
	return (strings.HasPrefix(string(u), "file:") || strings.HasPrefix(href, "/../")) && hostLink().MatchString(href)
}

// anchorPrefix is what GitHub puts before the anchors in a document, and a script of its before fragments.
const anchorPrefix = "user-content-"

// JudgeAnchor knows what the host's own page and script add to a source.
func (r *Repository) JudgeAnchor(_ uriresolve.URL, format extract.Format, anchors *extract.Anchors, name string) (report.Verdict, bool) {
	if format == extract.Notebook && (strings.HasPrefix(name, "scrollTo=") || strings.HasPrefix(name, "cell-id=")) {
		return report.Verdict{}, true // Colab's and JupyterLab's ways to point to a cell
	}
	return report.Verdict{}, format.Is(extract.Source) && r.Slugs != extract.MkDocs &&
		(name == "readme" || anchors.Has(strings.ToLower(strings.TrimPrefix(name, anchorPrefix))))
}

// HasPrefixedAnchor reports whether a built page has the anchor as a repository's host would name it.
func HasPrefixedAnchor(anchors *extract.Anchors, name string) bool {
	return anchors.Has(anchorPrefix+name) || anchors.Has(anchorPrefix+strings.ToLower(name))
}

// FragmentFor returns the name by which links point to an anchor.
func FragmentFor(anchor string) string { return strings.TrimPrefix(anchor, anchorPrefix) }

// hostsAnchor matches the anchors that the scripts of GitHub's and GitLab's own pages make.
var hostsAnchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(readme|[\w.-]+-ov-file|(issue|issuecomment|commitcomment|discussioncomment|gistcomment|pullrequestreview|event)-\d+|` +
		`(discussion_)?r\d+|note_\d+|diff-[0-9a-f]{32,}.*)$`)
})

// IsHostsAnchor reports whether a fragment is one that a repository's host answers by script.
func IsHostsAnchor(name string) bool { return hostsAnchor().MatchString(name) }

// AddressesOf returns the URLs at which a host shows the files of a repository's default branch.
func AddressesOf(r files.Remote) (urls []uriresolve.URL) {
	home := "https://" + r.Host + "/" + r.Path
	prefixes := []string{home + "/blob/", home + "/tree/", home + "/raw/", home + "/-/blob/", home + "/-/tree/", home + "/-/raw/"}
	if r.Host == "github.com" {
		raw := "https://raw.githubusercontent.com/" + r.Path + "/"
		prefixes = append(prefixes[:3], home+"/raw/refs/heads/", raw, raw+"refs/heads/")
	}
	for _, prefix := range prefixes {
		if u, flaw := uriresolve.Parse(prefix + uriresolve.EscapePath(r.Branch) + "/"); flaw == nil {
			urls = append(urls, u)
		}
	}
	return urls
}
