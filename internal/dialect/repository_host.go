package dialect

import (
	"regexp"
	"sync"
)

// hostsAnchor matches the anchors that the scripts of GitHub's and GitLab's own pages make.
var hostsAnchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(readme|[\w.-]+-ov-file|(issue|issuecomment|commitcomment|discussioncomment|gistcomment|pullrequestreview|event)-\d+|` +
		`(discussion_)?r\d+|note_\d+|diff-[0-9a-f]{32,}.*)$`)
})

// IsHostsAnchor reports whether a fragment is one that a repository's host answers by script.
func IsHostsAnchor(name string) bool { return hostsAnchor().MatchString(name) }
