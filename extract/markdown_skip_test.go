package extract

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var markdownPieces = []string{
	"\n", "\n", "\n", "\n\n", "\n\n", "\n\n", "\r\n\r\n", " ", "  ", "    ", "\t", "a", "b c", "- ", "* ", "1. ", "2) ", "> ", "-", "---", "===", "# ",
	"```", "````", "~~~", "`", "``", "`<a href=c>`", "`[a](d)`", "\\", "$", "$$", "|", "-|-", "|a|\n", "\n|-|\n", "|a|b|\n|-|:-:|\n",
	"<!--", "-->", "--!>", "<!-- linkvet-ignore-start -->",
	"<div>", "<pre>", "</pre>", "<script>", "<a href=e>", "[a](f)", "[r]", "[r]: g", "[^n]", "[^n]: ", "[", "](h)", "www.a.bc", "http://a.b", "a@b.cd", "{#i}", "&amp;", "\f",
}

// FuzzSkipping builds Markdown from the pieces at which skipping must stop, and holds the result to that of the whole tree.
func FuzzSkipping(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 500 {
			source := "a\n\n"
			for range 1 + random.IntN(24) {
				source += markdownPieces[random.IntN(len(markdownPieces))]
			}
			source += "[z](z)"
			pruned, whole := mustParse(t, Markdown, source), mustParseWhole(t, source)
			if !slices.EqualFunc(pruned.Links, whole.Links, isSameLink) || pruned.Anchors != whole.Anchors {
				t.Fatalf("%q\npruned %q %v\nwhole %q %v", source, hrefs(pruned), pruned.Anchors, hrefs(whole), whole.Anchors)
			}
		}
	})
}

func TestProseKeepsItsItemOpen(t *testing.T) {
	if got := hrefs(mustParse(t, Markdown, "* prose\n\n\n  ```\n\n[a](1)")); got != "1" {
		t.Errorf("got %q", got)
	}
}

func mustParseWhole(t *testing.T, source string) *Document {
	t.Helper()
	d, err := Parse(Markdown, []byte(source), Options{Text: true})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// FuzzLongParagraph holds the labels in a paragraph of many lines to those in one of few.
func FuzzLongParagraph(f *testing.F) {
	f.Add("[one] [t\nwo][] [a *b*][ONE] ![one] [none] [[one]]")
	f.Fuzz(func(t *testing.T, text string) {
		const definitions = "[one]: 1\n[t wo]: 2\n\n"
		short, err := Parse(Markdown, []byte(definitions+strings.Repeat("aa", 99)+"a\na\n"+text), Options{})
		long, _ := Parse(Markdown, []byte(definitions+strings.Repeat("a\n", 101)+text), Options{})
		if err == nil && long != nil && len(text) < 500 && hrefs(short) != hrefs(long) {
			t.Fatalf("got %q, want %q", hrefs(long), hrefs(short))
		}
	})
}

func TestLimitsOfTrees(t *testing.T) {
	table := "[a]" + strings.Repeat("|a", 99) + "\n" + strings.Repeat("|-", 100) + "\n" + strings.Repeat("a row of a table\n", 41_000)
	for source, want := range map[string]string{
		strings.Repeat("[", 10_001) + strings.Repeat("]", 10_001): "10,000 unclosed brackets",
		table: "4 million cells",
	} {
		if _, err := Parse(Markdown, []byte(source), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !inTrees.TryAcquire(maxInTrees) {
		t.Fatal("a refused file has kept its room")
	}
	inTrees.Release(maxInTrees)
}

func isSameLink(a, b Link) bool { return reflect.DeepEqual(a, b) }
