package files

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
)

// shell runs a script in which git has no settings but its own.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return string(out)
}

// kept returns the files below dir that are not ignored, sorted.
func kept(t *testing.T, dir string, ig *Ignore) (names []string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !strings.Contains("/"+name+"/", "/.git/") && !ig.Ignores(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(names)
	return names
}

const (
	fill = `mkdir -p docs/build/deep docs/build.d docs/gen build many .git/info
		printf 'build/\n*.tmp\n!keep.tmp\n/docs/gen/*\n!/docs/gen/kept.md\n!docs/build/new.md\nmany\n' > .gitignore
		printf 'local.md\n!back.tmp\n' > docs/.gitignore
		touch a.md a.tmp keep.tmp local.md build/b.md docs/local.md docs/back.tmp docs/forced.tmp docs/private.md docs/build.d/x.md \
			docs/build/a.md docs/build/new.md docs/build/deep/c.md docs/gen/kept.md docs/gen/lost.md "docs/build/$(printf %0200d 1).md"
		for i in $(seq 100 399); do echo $i > many/$i; done
		echo private.md >> .git/info/exclude
		git add . && git add -f many docs/forced.tmp docs/build/a.md docs/build/0*
	`
	makeRepository = "git init -q -b main\n" + fill
	// Ignored files that no commit has, for a fresh checkout.
	litter = "\ntouch docs/private.md docs/local.md docs/build/new.md"
)

func TestIgnoreAgreesWithGit(t *testing.T) {
	for name, c := range map[string]struct{ script, top string }{
		"plain":         {makeRepository, "."},
		"no index":      {makeRepository + "rm .git/index", "."},
		"intent to add": {makeRepository + "git add -fN docs/build/new.md", "."},
		"version 4":     {makeRepository + "git update-index --index-version 4", "."},
		"sha256":        {"git init -q -b main --object-format=sha256\n" + fill, "."},
		"split": {makeRepository + `git config splitIndex.maxPercentChange 100; git update-index --split-index
			git rm -q --cached many/[12]* many/377 docs/forced.tmp; echo x > many/390; git add -f many/390 build/b.md`, "."},
		"work tree": {makeRepository + "git commit -qm a; git worktree add -q other; cd other" + litter, "other"},
		"submodule": {"mkdir origin; cd origin;" + makeRepository + `git commit -qm a; cd ..; git init -q -b main; echo '*.md' > .gitignore
			git -c protocol.file.allow=always submodule -q add ./origin sub 2>&1; echo private.md >> .git/modules/sub/info/exclude; cd sub` + litter, "sub"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			shell(t, root, c.script)
			for _, below := range []string{".", "docs", "docs/build"} {
				dir := filepath.Join(root, c.top, below)
				want := strings.Fields(shell(t, dir, "git ls-files --cached --others --exclude-standard"))
				slices.Sort(want)
				if got := kept(t, dir, IgnoreAt(dir)); !slices.Equal(got, want) {
					t.Errorf("in %s:\ngot  %q\nwant %q", below, got, want)
				}
			}
		})
	}
}

func TestPathsThatNeedNotExist(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, makeRepository+"rm docs/forced.tmp; git init -q -b main inner")
	ig := IgnoreAt(dir)
	for name, want := range map[string]bool{
		"x/y/z.tmp": true, "x/build/": true, "x/build": false, "x/build/a.md": true, "x/private.md": true, "docs/x/local.md": true,
		"docs/forced.tmp": false, "docs/build/": false, "docs/build/deep/": true, "x/y.md": false, "inner/a.tmp": false,
	} {
		if got := ig.Ignores(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestANamedFolderKeepsItsPages(t *testing.T) {
	const all = "a.html index.html s.css tags/b.html"
	for _, c := range []struct{ outer, own, want string }{
		{"public/\ntags", "", all}, {"public/*\ntags", "", all}, {"/public/**", "", all}, {"*.html\ntags", "", all}, {"*", "", all},
		{"", "*", all}, {"public/*\n!public/index.html", "", all},
		{"tags", "", "a.html index.html s.css"}, {"public/", "/a.html", "index.html s.css tags/b.html"},
	} {
		dir := filepath.Join(testsite.Folder(t, map[string]string{
			".git/HEAD": "", ".gitignore": c.outer, "public/.gitignore": c.own,
			"public/a.html": "", "public/index.html": "", "public/s.css": "", "public/tags/b.html": "",
		}), "public")
		if got := strings.Join(kept(t, dir, IgnoreInInput(dir)), " "); got != ".gitignore "+c.want {
			t.Errorf("%q and %q: got %s", c.outer, c.own, got)
		}
	}
}

func TestADamagedIndexHidesNothing(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{".git/index": "DIRC", ".gitignore": "a.md"})
	if IgnoreAt(dir).Ignores("a.md") {
		t.Error("a file that may be tracked is ignored")
	}
}

func TestTheIndexIsLeftUntilARuleMatches(t *testing.T) {
	ig := IgnoreAt(testsite.Folder(t, map[string]string{".git/HEAD": "", ".gitignore": "*.tmp"}))
	ig.tracks = func(name string) bool {
		t.Errorf("the index was asked for %s", name)
		return false
	}
	if ig.Ignores("docs/a.md") {
		t.Error("a file that no rule names is ignored")
	}
}

func FuzzGitignore(f *testing.F) {
	f.Add("!/d/**\n[e\na/")
	f.Fuzz(func(t *testing.T, text string) {
		if rulesIgnore(parseGitignore("", text+"\n!*"), "a/b") {
			t.Errorf("the last line of a .gitignore does not win after %q", text)
		}
	})
}

func FuzzIndex(f *testing.F) {
	entry, hash := strings.Repeat("\x00", 62), strings.Repeat("h", 20)
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "a\x00" + hash))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x01" + entry + "\x00a\x00link\x00\x00\x00\x24" + hash + strings.Repeat("\x01", 16) + hash))
	f.Fuzz(func(t *testing.T, data []byte) {
		x, _ := parseIndex(data, 20)
		if names := withoutMarked(x.names, x.deleted); len(names)*statSize > len(data) {
			t.Errorf("%d names from %d bytes", len(names), len(data))
		}
	})
}
