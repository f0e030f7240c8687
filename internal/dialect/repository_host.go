package dialect

import (
	"regexp"
	"sync"

	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/uriresolve"
)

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
