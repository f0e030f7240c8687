package files

import (
	"path/filepath"
	"regexp"
	"strings"
)

// A Remote is another place that has a repository.
type Remote struct {
	// Host and Path are as in its web address, such as "github.com" and "owner/name".
	Host, Path string
	// Branch is its default one.
	Branch string
}

// Remotes returns those of the work tree that a directory is in, with the tree's top.
func Remotes(dir string) (top string, remotes []Remote) {
	top, ok := workTreeOf(dir)
	if !ok {
		return "", nil
	}
	r := repositoryAt(top)
	sections := regexp.MustCompile(`(?m)^\s*\[remote "([^"]+)"\][^\[]*?^\s*url\s*=\s*"?(?:\w+://)?(?:[^@/\s]+@)?([\w.-]+)(?::\d+)?[:/]+([^\s"]+?)(?:\.git)?/?"?\s*$`)
	for _, m := range sections.FindAllStringSubmatch(readText(filepath.Join(r.common, "config")), -1) {
		if branch := r.defaultBranch(m[1]); branch != "" && strings.Contains(m[2], ".") {
			remotes = append(remotes, Remote{strings.ToLower(m[2]), m[3], branch})
		}
	}
	return top, remotes
}

// defaultBranch goes by the remote's HEAD. A CI checkout has none, so it then takes the one usual name that is there.
func (r repository) defaultBranch(remote string) string {
	prefix := "refs/remotes/" + remote + "/"
	if branch, ok := strings.CutPrefix(readText(filepath.Join(r.common, prefix, "HEAD")), "ref: "+prefix); ok {
		return strings.TrimSpace(branch)
	}
	packed := readText(filepath.Join(r.common, "packed-refs"))
	for _, dir := range []string{prefix, "refs/heads/"} {
		for _, branch := range []string{"main", "master"} {
			if exists(filepath.Join(r.common, dir, branch)) || strings.Contains(packed, " "+dir+branch+"\n") {
				return branch
			}
		}
	}
	return ""
}
