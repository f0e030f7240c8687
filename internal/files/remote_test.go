package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func remotesWith(t *testing.T, url string, more map[string]string) []Remote {
	t.Helper()
	dir := t.TempDir()
	more["HEAD"] = "ref: refs/heads/topic\n"
	more["config"] = "[remote \"origin\"]\r\n\tpushurl = git@example.org:push/only\r\n\turl = " + url + "\r\n"
	for name, text := range more {
		file := filepath.Join(dir, ".git", name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, remotes := Remotes(dir)
	return remotes
}

func TestRemoteURLs(t *testing.T) {
	for url, want := range map[string]string{
		"https://github.com/a/b":                 "github.com/a/b",
		"https://me:secret@GitHub.com/a/b.git/":  "github.com/a/b",
		`"https://github.com/a/b.js.git" # ours`: "github.com/a/b.js",
		"git@github.com:a/b.git":                 "github.com/a/b",
		"git@github.com:123/b.git":               "github.com/123/b",
		"github.com:/a/b":                        "github.com/a/b",
		"ssh://git@ssh.github.com:443/a/b.git":   "github.com/a/b",
		"git+ssh://git@gitlab.com:22/a/b/c.git":  "gitlab.com/a/b/c",
		"alias:a/b":                              "",
		"../b.git":                               "",
		"a.b/c":                                  "",
		"file:///a.b/c":                          "",
	} {
		got := ""
		for _, r := range remotesWith(t, url, map[string]string{"refs/heads/main": ""}) {
			got += r.Host + "/" + r.Path
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestDefaultBranch(t *testing.T) {
	for _, c := range []struct {
		refs map[string]string
		want []string
	}{
		{map[string]string{"refs/remotes/origin/HEAD": "ref: refs/remotes/origin/dev\n", "refs/heads/main": ""}, []string{"dev"}},
		{map[string]string{"packed-refs": "0 refs/remotes/origin/master\n", "refs/heads/main": ""}, []string{"master"}},
		{map[string]string{"refs/remotes/pull/1/merge": ""}, []string{"main", "master"}},
	} {
		var got []string
		for _, r := range remotesWith(t, "https://github.com/a/b", c.refs) {
			got = append(got, r.Branch)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
