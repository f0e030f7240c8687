package extract

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func mustParse(t *testing.T, format Format, source string) *Document {
	t.Helper()
	d, err := Parse(format, []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// hrefs lists a document's links, each marked with its kind unless that is Get.
func hrefs(d *Document) string {
	var all []string
	for _, l := range d.Links {
		all = append(all, map[Kind]string{Submit: "get:", Post: "post:", Ignored: "ignored:", Font: "font:", Refresh: "refresh:"}[l.Kind]+l.Href)
	}
	return strings.Join(all, " ")
}

// places lists a document's links with their positions, source and text.
func places(d *Document) []string {
	var all []string
	for i := range d.Links {
		l := &d.Links[i]
		line, column := d.Position(i)
		all = append(all, strings.TrimSpace(fmt.Sprintf("%d:%d %s %s", line, column, d.Source[l.Start:l.End], Text(d.Label(i)))))
	}
	return all
}

func TestHTMLLinks(t *testing.T) {
	for source, want := range map[string]string{
		`<a href=1><AREA HREF='2'><link href=" 3 "><a href="4" href="no">`:                                         "1 2 3 4",
		`<img src=1 longdesc=2><script src=3></script><iframe src=4></iframe>`:                                     "1 2 3 4",
		`<embed src=1><audio src=2><video src=3 poster=4><source src=5><track src=6>`:                              "1 2 3 4 5 6",
		`<object data=1><q cite=2><ins cite=3><frame src=4><body background=5>`:                                    "1 2 3 4 5",
		`<input type=IMAGE src=1><input src=no><div href=no src=no><img src="">`:                                   "1",
		`<img srcset="1,a 1x,2, 3 100w ,"><link imagesrcset="4 2x">`:                                               "1,a 2 3 4",
		`<form action=1><button formaction=2><button formaction=3 formmethod=post>`:                                "get:1 get:2 post:3",
		`<form method=POST action=1><input formaction=2><a href=3 ping="4 5">`:                                     "post:1 post:2 3 post:4 post:5",
		`<svg><use href=1 xlink:href=no /><image xlink:href=2 /><a xlink:href=3>`:                                  "1 2 3",
		`<meta http-equiv=Refresh content="0; URL='1'">`:                                                           "refresh:1",
		`<meta http-equiv=refresh content="900,1"><meta http-equiv=refresh content=5>`:                             "1",
		`<noscript><meta http-equiv=refresh content="0;url=1"></noscript>`:                                         "1",
		`<link rel="dns-prefetch" href=no><link rel=pingback href=1>`:                                              "post:1",
		`<!-- <a href=no> --><script>"<a href=no>"</script><title><a href=no></title>`:                             "",
		`<p title="> <a href=no>"><a href=1>`:                                                                      "1",
		`<template><template></template><a href=no></template><a href=1>`:                                          "1",
		`<template shadowrootmode=open><a href=1></template>`:                                                      "1",
		`<svg><title/><style/><![CDATA[> <a href=no>]]></svg><a href=1>`:                                           "1",
		`<script src=1 /><a href=no>`:                                                                              "1",
		`<iframe srcdoc="<a href='1'><a href='#no'>"></iframe>`:                                                    "1",
		`<p style="a:URL(&quot;1&quot;)"><style>@import "2";</style><b style="color:red">`:                         "1 2",
		`<meta property=og:image content=1><meta name=twitter:image content=2><meta property=og:title content=no>`: "1 2",
		`<div data-proofer-ignore><div><img src=1></div><a href=2></div><a href=3>`:                                "ignored:1 ignored:2 3",
		`<img data-linkvet-ignore src=1><a href=2 data-linkvet-ignore><a href=3>`:                                  "ignored:1 ignored:2 3",
		`<ul><li data-linkvet-ignore><a href=1></a><li><a href=2></a><li data-linkvet-ignore></ul><a href=3>`:      "ignored:1 2 3",
		"<!-- linkvet-ignore-next-line --><a href=1>\n\n<a\nhref=2>\n<a href=3>":                                   "1 ignored:2 3",
		`<a href="1?a&amp;b&copy=c">`:                                                                              "1?a&b&copy=c",
	} {
		if got := hrefs(mustParse(t, HTML, source)); got != want {
			t.Errorf("%s\ngot  %q\nwant %q", source, got, want)
		}
	}
	if got := hrefs(mustParse(t, XHTML, `<script src="1"/><a href="2"/>`)); got != "1 2" {
		t.Errorf("XHTML gives %q", got)
	}
}

func TestHTMLPlaces(t *testing.T) {
	source := "<p>é <a class=href href = 'x&amp;y' >Two\n <b>words</b></a>\n" +
		"<a href=\"\n  z\"><img alt=\"A &lt; B\" srcset=\"a&#46;png 1x,\n b.png 2x\"></a>"
	want := []string{"1:28 x&amp;y Two words", "4:3 z A < B", "4:34 a&#46;png A < B", "5:2 b.png A < B"}
	for name, variant := range map[string]string{
		"LF": source, "BOM": "\ufeff" + source,
		"CRLF": strings.ReplaceAll(source, "\n", "\r\n"), "CR": strings.ReplaceAll(source, "\n", "\r"),
	} {
		if got := places(mustParse(t, HTML, variant)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestHTMLHead(t *testing.T) {
	d := mustParse(t, HTML, `<base target=x><base href=/1/><base href=/2/><svg><title>no</title></svg><title>A <b> &amp; c</title>
		<script type="application/ld+json">{}</script><h1 id=h>Top <i>line</i></h1>more<a name=n id=i><input name=no>`)
	got := fmt.Sprintln(d.Base, Text(d.Title), Text(d.Heading), d.Scripted, slices.Collect(d.Anchors.All()))
	if want := "/1/ A <b> & c Top line false [h n i]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding          encoding.Encoding
		head, contentType string
	}{
		{charmap.KOI8R, `<meta charset=koi8-r>`, ""},
		{japanese.ShiftJIS, `<meta charset=utf-8>`, "text/html; charset=Shift_JIS"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "", ""},
		{unicode.UTF8, strings.Repeat(" ", 2000), ""},
	} {
		data, _ := c.encoding.NewEncoder().Bytes([]byte(c.head + "\nда<a href=мир>"))
		d, err := Parse(HTML, data, Options{ContentType: c.contentType})
		if err != nil || !slices.Equal(places(d), []string{"2:11 мир"}) {
			t.Errorf("%v: got %v, %v", c.encoding, places(d), err)
		}
	}
	if _, err := Parse(HTML, []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00"), Options{}); !errors.Is(err, ErrBinary) {
		t.Errorf("a PNG gives %v", err)
	}
}

func TestAnchors(t *testing.T) {
	for _, n := range []int{0, 3, 5000} {
		var list anchorList
		for i := range n {
			list.add(fmt.Sprint("a", i))
			list.add("again")
		}
		a := list.anchors()
		for i := range n + 2 {
			if a.Has(fmt.Sprint("a", i)) != (i < n) || a.Has("a") || a.Has("a0\x00again") {
				t.Fatalf("a set of %d is wrong about a%d", n, i)
			}
		}
	}
}

func TestURLList(t *testing.T) {
	got := places(mustParse(t, URLList, "\ufeff# note\r\n  http://a/ \r\n\r\nhttp://a/"))
	if want := []string{"2:3 http://a/", "4:1 http://a/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// checkStepping compares the fast path, before and after it has seen the tags, to the bare tokenizer.
func checkStepping(t *testing.T, source string) {
	t.Helper()
	p := htmlParsers.Get().(*htmlParser)
	defer htmlParsers.Put(p)
	read := func(stepping bool) *Document {
		d := &Document{Format: HTML, Source: []byte(source)}
		p.begin(d)
		p.read(0, len(source), stepping)
		p.finish()
		return d
	}
	read(false) // so that an empty list is never nil
	want := read(false)
	for range 2 {
		if got := read(true); !reflect.DeepEqual(got, want) {
			t.Fatalf("stepping changes the result for %q:\ngot  %+v\nwant %+v", source, got, want)
		}
	}
	for _, l := range want.Links {
		if raw := source[l.Start:l.End]; raw != l.Href && !strings.ContainsAny(source, "&\r\x00\\") {
			t.Fatalf("%q in %q is placed at %q", l.Href, source, raw)
		}
	}
	places(want)
}

func TestSteppingOnRandomMarkup(t *testing.T) {
	pieces := strings.Split(`<a href=x>|<a |<img |</a>|<p id=i>|href|srcset|=|"|'|>|<|</|/| |x|&amp;|&|<!--|-->|<svg>|</svg>|</SVG >|<title>|`+
		`</title>|<style/>|<script>|</script>|<noscript>|</noscript>|<template>|</template>|<![CDATA[|]]>|<h1>|<base href=b>|<p data-linkvet-ignore>|</p>|<style>|url(x)|<a href="|" id="|">|" />|<a href="y">|`+"\r\n|\x00", "|")
	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		var source strings.Builder
		for range random.IntN(14) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkStepping(t, source.String())
	}
}

func FuzzHTML(f *testing.F) {
	f.Add(`<a href="x" id=y>t</a><a href="x" id=y><p title='>'><svg><title/></svg>`)
	f.Add(`<img srcset="a&amp;b 1x, c"><meta http-equiv=refresh content="0;url=x"><iframe srcdoc="<a href=x>">`)
	f.Add(`<a href="a" id="b"><a href="c'" id=""><a href="&lt;" id="d"><a b="" b=c="" c><a b="" b=c="x" c><img src="e" /><img src="f/" />`)
	f.Fuzz(checkStepping)
}

func FuzzPosition(f *testing.F) {
	f.Add("é\r\n日本語のテキスト\r😀 text\n", uint8(3))
	f.Fuzz(func(t *testing.T, source string, stride uint8) {
		d := &Document{Source: []byte(strings.ToValidUTF8(source, "?"))}
		line, column, n := 1, 1, 0
		for i, r := range string(d.Source) {
			inLineEnd := r == '\n' && i > 0 && d.Source[i-1] == '\r'
			if n++; n%(int(stride)+1) == 0 && !inLineEnd {
				if l, c := d.positionAt(i); l != line || c != column {
					t.Fatalf("offset %d of %q is at %d:%d, want %d:%d", i, d.Source, l, c, line, column)
				}
			}
			switch {
			case inLineEnd:
			case r == '\n' || r == '\r':
				line, column = line+1, 1
			default:
				column++
			}
		}
	})
}
