package extract

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/uriresolve"
)

var (
	cmarkSeed      = flag.Uint64("cmark.seed", 1, "the seed of the Markdown that is held against cmark-gfm")
	cmarkDocuments = flag.Int("cmark.documents", 200, "how many documents to hold against cmark-gfm")
)

// generateMarkdown gives each "%" a number of its own, so that no two links are alike.
func generateMarkdown(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	phrase := func() string {
		around := strings.Split(pick("|", "|", "|", "(|)", "*|*", "**|**", "~~|~~", `"|"`, "'|'", "|.", "|,", "|;", "|?!", "see:|", "x=|", "地址：|", "|。", "`|`", "(|).", "<b>|</b>"), "|")
		return around[0] + pick("word", "two words", "a_b_c", "a[0]", "1 < 2", "&amp;", `\[a](no%)`, "[x](%.md)", `[a *b*](%.md "t")`, "[a](<% b.md>)",
			"[a](%_(b).md)", `[a](%\_b&amp;c)`, "![a](%.png)", "[![a](%.png)](%.md)", "[a][one]", "[One][]", "[two]", "[a b][none]", "[http://a.b/no%](%.md)",
			"<https://a.b/%>", "<u%@a.bc>", `<a href="%.html">a</a>`, `<img src="%.png">`, "<!-- [a](no%) -->", "https://a.b/%", "HTTP://A.B/%", "ftp://a.b/%/",
			"http://localhost:80/%", "https://a.b/%_(c)", "https://a.b/%?a=b&c=d#e", "https://é.fr/é%", "https://a.b/%_a_*b", "https://a.b/@u%", "https://",
			"(www.a.b/%)", "u%@a.bc", "a.b_c+%@d-e.fg", "@user", "pkg@1.2.%") + around[1]
	}
	line := func() string { return "So " + phrase() + " " + phrase() + pick("", " "+phrase()) }
	var text string
	for range 1 + random.IntN(5) {
		block := pick("L", "L\nL", "L  \nL", "# L", "L\n===", "> L\nL", "- L\n  - L", "- [x] L\n- [ ] L", "- [x](%.md)", "1. L\n\n   L", "    L", "```\nL\n```",
			"| a | b |\n|---|---|\n| L | L |", "<details>\n\nL\n\n</details>", "<div>\nL\n</div>", "> - L\n>\n> L", "---")
		for strings.Contains(block, "L") {
			block = strings.Replace(block, "L", line(), 1)
		}
		text += block + "\n\n"
	}
	text = "Start\n\n" + text + "[one]: one.md\n[two]: <two.md> 'title'\n"
	for n := 0; strings.Contains(text, "%"); n++ {
		text = strings.Replace(text, "%", strconv.Itoa(n), 1)
	}
	return strings.ReplaceAll(text, "\n", pick("\n", "\n", "\r\n"))
}

func sortedReferences(d *Document) (all []string) {
	for _, l := range d.Links {
		if l.Syntax != UndefinedReference {
			all = append(all, uriresolve.Unescape(l.Reference()))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestMarkdownAgainstCmark(t *testing.T) {
	program, err := exec.LookPath("cmark-gfm")
	if err != nil && os.Getenv("LINKVET_REQUIRE_BROWSER") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	random := rand.New(rand.NewPCG(*cmarkSeed, 0))
	for range *cmarkDocuments {
		source := generateMarkdown(random)
		cmark := exec.CommandContext(t.Context(), program, "--unsafe", "-e", "autolink", "-e", "table", "-e", "strikethrough", "-e", "tasklist", "-e", "footnotes")
		cmark.Stdin = strings.NewReader(source)
		page, err := cmark.Output()
		if err != nil {
			t.Fatal(err)
		}
		got, want := sortedReferences(mustParse(t, Markdown, source)), sortedReferences(mustParse(t, HTML, string(page)))
		if !slices.Equal(got, want) {
			t.Fatalf("%s\ngot  %q\nwant %q", source, got, want)
		}
	}
}
