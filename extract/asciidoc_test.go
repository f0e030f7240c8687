package extract

import (
	"slices"
	"strings"
	"testing"
)

const asciidocSample = `= Title
An Author
:site: https://a.example
:imagesdir: img

See xref:b.adoc#x[é], <<First Steps>>, <<c#y,one
two>> and link:++d e.txt++[d]. {site}/1[s] (https://a.example/2). *https://a.example/3*
Not \https://no.example, +https://no.example+, pass:[<<no>>] or "https://no.example".
// link:no[]

image::p.png[P,link=https://a.example/4]

 link:no[]

[source]
link:no[]

----
link:no[]
include::code.go[]
----

////
include::no.adoc[]
////
ifndef::env-github[]
link:no[]
endif::[]
include::no.adoc[opts=optional]

++++
<a href="h.html">h</a>
++++

First Steps
-----------
term::
  link:t.html[t]
`

func TestAsciiDocLinks(t *testing.T) {
	want := []string{
		"6:10 b.adoc#x é", "6:25 First Steps", "6:42 c#y one", "7:18 d e.txt d", "7:32 {site}/1 s", "7:45 https://a.example/2", "7:68 https://a.example/3",
		"11:8 p.png P", "11:21 https://a.example/4", "20:10 code.go", "32:10 h.html h", "38:8 t.html t",
	}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := places(mustParse(t, AsciiDoc, "\ufeff"+strings.ReplaceAll(asciidocSample, "\n", end))); !slices.Equal(got, want) {
			t.Errorf("%q:\ngot  %q\nwant %q", end, got, want)
		}
	}
	links := mustParse(t, AsciiDoc, asciidocSample).Links
	for i, want := range map[int]string{1: "#_first_steps", 2: "c.adoc#y", 3: "d%20e.txt", 4: "https://a.example/1", 7: "img/p.png"} {
		if got := links[i].Reference(); got != want {
			t.Errorf("%s stands for %s, want %s", links[i].Href, got, want)
		}
	}
}

func TestAsciiDocAnchors(t *testing.T) {
	for source, want := range map[string]string{
		"== A & B.c":   "_a_b_c a-b-c",
		"== A\n\n== A": "_a a _a_2 a-2",
		"== _Why_ -- now (C) https://a.example[Éh]?": "_whynow_éh whynow-éh",
		":idprefix: x\n:idseparator:\n\n== A b":      "xab a-b",
		"[[a]]\n== B\n\n[source#c.d]\n----\n[[no]]":  "a c",
		"[[[a]]] anchor:b[] [#c]#x#\n\n[id=d]\nx":    "a b c d",
	} {
		if got := strings.Join(slices.Collect(mustParse(t, AsciiDoc, source).Anchors.All()), " "); got != want {
			t.Errorf("%q has %q, want %q", source, got, want)
		}
	}
}

func TestAsciiDocLimits(t *testing.T) {
	for _, source := range []string{":a: " + strings.Repeat("x", 4000) + "\n\n" + strings.Repeat("link:{a}[]\n", 1000), strings.Repeat("+a: ", 1<<15)} {
		if _, err := Parse(AsciiDoc, []byte(source), Options{}); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20q: %v", source, err)
		}
	}
}

func FuzzAsciiDoc(f *testing.F) {
	f.Add(asciidocSample, false)
	f.Add(asciidocSample, true)
	f.Add(":idseparator: é\n:a: xref:b[] \\\n c[]\nifdef::a[:b: link:c[]]\n\n== A [[b]]\n", false)
	f.Fuzz(func(t *testing.T, source string, isAntora bool) {
		var options Options
		if isAntora {
			options.Features = ResourceIDs | Outline
		}
		d, err := Parse(AsciiDoc, []byte(source), options)
		if err != nil {
			if strings.Contains(err.Error(), "damaged") {
				t.Fatal(err)
			}
			return
		}
		places(d)
		for _, l := range d.Links {
			if raw := string(d.Source[l.Start:l.End]); l.target() != "" && raw != l.Href {
				t.Fatalf("%q is placed at %q", l.Href, raw)
			}
		}
	})
}
