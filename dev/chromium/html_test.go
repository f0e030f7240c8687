package chromium

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/extract"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first batch of pages")
	batches   = flag.Uint64("batches", 5, "how many batches of 200 pages to compare")
)

// In these pieces % is a number used once, @ is a URL as an attribute's value, * is more HTML and ^ is more SVG.
var (
	htmlPieces = []string{
		`<a href=@>x</a>`, `<A HREF = @ ID=i%>x</A>`, "<a\r\nname=n%\thref=@>x", `<a title="a > b" href=@ href=@>x</a>`, `<a class="c"href=@ />`,
		`<img src=@ alt='<a href=no%>'>`, `<link rel=stylesheet href=@>`, `<base id=i% target=_top>`, `<map name=m%><area href=@></map>`,
		`<video poster=@><source src=@><track src=@>*</video>`, `<object data=@>*</object>`, `<embed src=@>`, `<blockquote cite=@>*</blockquote>`,
		`<div id=i%>*</div>`, `<p id="é%">*`, `<span id='a&amp;%'>*</span>`, `<ul><li>*<li id=i%>*</ul>`, `<b><i>*</b></i>`, `<h2 id=i%>x</h2>`, `</p>`, `<br/>`,
		`<table><tr id=i%><td>*<td>*</table>`, `<table><a href=@>x</a><tr><td>x</table>`, `<select id=i%><option id=i%>x<option>y</select>`,
		`<input name=no% id=i%>`, `<my-card id=i% href=no%>*</my-card>`, `<details><summary id=i%>x</summary>*</details>`,
		`<template id=i%>*</template>`, `<noscript>*</noscript>`, `<div><template shadowrootmode=open><a href=@>x</a></template></div>`,
		`<textarea id=i%><a href=no%></textarea>`, `<title><a href=no%></title>`, `<iframe src=@><a href=no%></iframe>`, `<xmp><a href=no%></xmp>`,
		`<noframes><a href=no%></noframes>`, `<style>a::after { content: "<a href=no%>" }</style>`, `<script src=@></script>`, `<script src=@ /><a href=no%></script>`,
		`<script>if (a<b) write("<a href=no%><\/script>")</script>`, `<script><!-- write("<script></script><a href=no%>") --></script>`,
		`<script type=text/template><a href=no%></script>`, `<!-- <a href=no%> -- x -->`, `<!--[if IE]><a href=no%><![endif]-->`, `<![if !IE]>*<![endif]>`,
		`<!-->`, `<?php echo 1 ?>`, `1 < 2 &amp; 3 <4 `, `&lt;a href=no%&gt;`, `<math id=i%><mi>x</mi><mtext><span id=i%>x</span></mtext></math>`,
		`<svg id=i%>^</svg>`, `<svg viewBox="0 0 1 1">^</svg>`, `<svg/>`, `<svg><title>Logo</svg>`, `<div><svg>^</div><p>`,
	}
	// A <template> that SVG leaves open is understood only outside other templates.
	outerPieces = append([]string{`<svg><template></svg>`}, htmlPieces...)
	svgPieces   = []string{
		`<use href=@ />`, `<use xlink:href=@></use>`, `<a href=@><text>x</text></a>`, `<image href=@ />`, `<g id=i%>^</g>`, `<path id=i% d="M0 0"/>`, `<title id=i%>x</title>`,
		`<title/>`, `<style/>`, `<desc><p>x</p></desc>`, `<style><![CDATA[ a > b {} ]]></style>`, `<![CDATA[ > <a href=no%> ]]>`, `<linearGradient id=i% href=@ />`,
		`<foreignObject><div><a href=@>x</a><textarea><a href=no%></textarea><template><a href=no%></a></template></div></foreignObject>`,
	}
	urls = []string{`u%`, `"u%"`, `'u%'`, `" u% "`, `"u%?a=1&amp;b=2"`, `"u%?a&copy=1&lt"`, `u%?a=b`, `"&#x75;%#é"`, `"u%'s > x"`, `/u%/`}
)

type generator struct {
	*rand.Rand
	strings.Builder
	count int
}

func (g *generator) write(pieces []string, times, depth int) {
	for range times {
		for _, c := range pieces[g.IntN(len(pieces))] {
			switch c {
			case '%':
				g.count++
				g.WriteString(strconv.Itoa(g.count))
			case '@':
				g.write(urls, 1, 0)
			case '*':
				g.write(htmlPieces, g.IntN(depth+1), depth-1)
			case '^':
				g.write(svgPieces, g.IntN(depth+1), depth-1)
			default:
				g.WriteRune(c)
			}
		}
	}
}

// readPages gives the links and anchors of each page, as Chromium parses it with scripts off.
const readPages = `.map(page => {
	const found = [], attributes = {a: ["href"], area: ["href"], link: ["href"], use: ["href", "xlink:href"], image: ["href"], linearGradient: ["href"]};
	const walk = root => root.querySelectorAll("*").forEach(e => {
		for (const name of attributes[e.localName] ?? ["src", "poster", "data", "cite"])
			if (e.hasAttribute(name)) found.push("link " + e.getAttribute(name).trim());
		if (e.id) found.push("anchor " + e.id);
		if (e.localName == "a" && e.name) found.push("anchor " + e.name);
		if (e.shadowRoot) walk(e.shadowRoot);
	});
	walk(Document.parseHTMLUnsafe(page));
	return found;
})`

func TestLinksAndAnchorsAreChromiums(t *testing.T) {
	tab := start(t)
	for seed := *firstSeed; seed < *firstSeed+*batches && !t.Failed(); seed++ {
		random, pages := rand.New(rand.NewPCG(seed, 0)), make([]string, 200)
		for i := range pages {
			g := generator{Rand: random}
			g.WriteString([]string{"", "<!DOCTYPE html>", "<!doctype html><html><head></head><body>"}[i%3])
			g.write(outerPieces, 1+i%6, 3)
			pages[i] = g.String()
		}
		list, err := json.Marshal(pages)
		check(t, err)
		wanted, err := chromedp.Run(tab, chromedp.Evaluate[[][]string](string(list)+readPages))
		check(t, err)
		for i, page := range pages {
			got := read(t, page)
			if missed, extra := without(wanted[i], got), without(got, wanted[i]); len(missed)+len(extra) > 0 {
				t.Errorf("seed %d: missed %q, made up %q in %q", seed, missed, extra, page)
			}
		}
	}
}

func read(t *testing.T, page string) (found []string) {
	d, err := extract.Parse(extract.HTML, []byte(page), extract.Options{})
	check(t, err)
	for _, l := range d.Links {
		found = append(found, "link "+l.Href)
	}
	for name := range d.Anchors.All() {
		found = append(found, "anchor "+name)
	}
	return found
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}
