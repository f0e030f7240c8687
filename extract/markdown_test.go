package extract

import (
	"slices"
	"strings"
	"testing"
)

func TestMarkdownInlines(t *testing.T) {
	for source, want := range map[string]string{
		`"https://a.b/1" 地址：https://a.b/2 x=HTTPS://a.b/3; xhttp://no.no http://n_o.no`: "https://a.b/1 https://a.b/2 HTTPS://a.b/3",
		"_Write to a@b.cd._ pkg@1.2.3":                          "a@b.cd",
		"- [x](1)\n- [ ] [a](2)":                                "1 2",
		"$f[0](no)$, $$g[1](no)$$ [a](1)":                       "1",
		"$$\nG[u](no) = 0\n$$\n[a](1)":                          "1",
		"> $$\n> G[u](no)\n> $$":                                "",
		"$5 for [a](1), $10 for [b](2) or US$20, 3$ [c](3) 4$":  "1 2 3",
		"$5-[a](1)-$6 and $$ at [b](2), $$ or \\$[c](3)$ there": "1 2 3",
		"$$\n[a](1)": "1",
	} {
		if got := hrefs(mustParse(t, Markdown, source)); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestBareLinksOfOtherRenderers(t *testing.T) {
	d, err := Parse(Markdown, []byte("地址：https://a.b/1。 (https://a.b/2) [a](3)https://a.b/4"), Options{Reading: Reading{Features: Shortcodes}})
	if err != nil || hrefs(d) != "https://a.b/2 3 https://a.b/4" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestUndefinedReferences(t *testing.T) {
	for source, want := range map[string]string{
		"See [the guide][giude], [`b`][] and ![*a* logo][1].":                         "giude `b` 1",
		"[a guide][one] [docs][two]\n\n[one]: 1":                                      "two 1",
		"[Bug][UI] is a title":                                                        "",
		"a[0][1] m[row][col] [1][2] [a-z][0-9] [^a][^b] [alone] [i][j]\n\n[x]: y":     "",
		"`[a b][no]` \\[a b][no] <code>[a b][no]</code> $[a b][no]$ [a b][c](1) $[x]": "1",
	} {
		if got := hrefs(mustParse(t, Markdown, source)); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestIgnoredBlocks(t *testing.T) {
	const start, end, other = "linkvet-ignore-start", "linkvet-ignore-end", "<!-- markdown-link-check-"
	for _, c := range []struct {
		format Format
		source string
	}{
		{HTML, "<a href=1><!-- " + start + " --><a href=2><!-- " + start + " --><!-- " + end + " --><a href=3>"},
		{CSS, "a{b:url(1)}/* " + start + " */a{b:url(2)}/* " + end + " */a{b:url(3)}"},
		{Markdown, "[a](1) <!-- " + start + " -->\n<!-- linkvet-ignore-next-line -->\n[a](2) <!-- " + end + " --> [a](3)"},
		{Markdown, "[a](1)\n" + other + "disable -->\n[a](2)\n" + other + "enable -->\n[a](3)"},
		{Markdown, "[a](1)\n" + other + "disable-next-line -->\n[a](2)\n[a](3)"},
		{Markdown, "[a](1)\n[a](2) " + other + "disable-line -->\n[a](3)"},
	} {
		if got := hrefs(mustParse(t, c.format, c.source)); got != "1 ignored:2 3" {
			t.Errorf("%q: got %q", c.source, got)
		}
	}
}

func TestSlugsBeyondASCII(t *testing.T) {
	d := mustParse(t, Markdown, "# İzmir\n# Ⓐ ΟΔΟΣ\n# 👨\u200d💻 Work\n# At https://a.b/c for $x$")
	want := []string{"i\u0307zmir", "ⓐ-οδος", "-work", "\u200d-work", "at-httpsabc-for-x"}
	if got := slices.Collect(d.Anchors.All()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPicturesAreWhole(t *testing.T) {
	for format, source := range map[Format]string{
		Markdown: "![a](a.svg#b)", MDX: `<img src="a.svg#b" />`, RST: ".. image:: a.svg#b", AsciiDoc: "image::a.svg#b[]",
	} {
		if links := mustParse(t, format, source).Links; len(links) != 1 || !links[0].Signs.Has(Whole) || !strings.HasSuffix(links[0].Href, "#b") {
			t.Errorf("%q gives %+v", source, links)
		}
	}
}
