package extract

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func rewriteAll(t *testing.T, format Format, original []byte, href string) []byte {
	d, err := Parse(format, original, Options{})
	if err != nil {
		t.Fatal(err)
	}
	hrefs := map[int]string{}
	for i := range d.Links {
		hrefs[i] = href
	}
	return d.Rewrite(original, hrefs)
}

func TestRewriteEscapesForThePlace(t *testing.T) {
	const href = "a(1)'?b&c"
	for _, c := range []struct {
		format         Format
		source, result string
	}{
		{HTML, `<a href=' x&amp;y '>`, `<a href=' a(1)&#39;?b&amp;c '>`},
		{HTML, `<meta http-equiv=refresh content="0; url=x">`, `<meta http-equiv=refresh content="0; url=a(1)&#39;?b&amp;c">`},
		{Markdown, "[x](x 'x')\r", "[x](a\\(1\\)'?b&c 'x')\r"},
		{CSS, `@import url(x);`, `@import url(a\(1\)\'?b&c);`},
		// These would not read back as they were given.
		{Markdown, "See https://x.example.", "See https://x.example."},
		{HTML, `<p style="background: url('x')">`, `<p style="background: url('x')">`},
	} {
		if got := string(rewriteAll(t, c.format, []byte(c.source), href)); got != c.result {
			t.Errorf("got %q, want %q", got, c.result)
		}
	}
}

func TestRewriteKeepsEveryOtherByte(t *testing.T) {
	for head, codec := range map[string]encoding.Encoding{
		"<meta charset=koi8-r>": charmap.KOI8R, "<meta charset=shift_jis>": japanese.ShiftJIS, "\ufeff": unicode.UTF8,
		"\ufeff ": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "<meta charset=utf-8>\xff\xc3": encoding.Nop,
	} {
		page := func(href string) []byte {
			data, _ := codec.NewEncoder().String(head + strings.Repeat("глава\r\n<a href="+href+">я</a>", 3))
			return []byte(data)
		}
		if got := rewriteAll(t, HTML, page("Да"), "нет"); !bytes.Equal(got, page("нет")) {
			t.Errorf("%q: got %q", head, got)
		}
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add(samples["a.md"].source, "a(b")
	f.Add("<a href=a>\xe9<img srcset='a 1x, b'><style>p{a:url(a)}</style>", "b,'")
	f.Fuzz(func(t *testing.T, source, href string) {
		for _, format := range []Format{HTML, Markdown, CSS} {
			d, err := Parse(format, []byte(source), Options{})
			if err != nil || len(d.Links) == 0 {
				continue
			}
			hrefs := map[int]string{len(d.Links) / 2: href}
			if changed := d.Rewrite([]byte(source), hrefs); len(hrefs) == 0 && string(changed) != source {
				t.Fatalf("no link changed, yet %q became %q", source, changed)
			} else if len(hrefs) > 0 && mustParse(t, format, string(changed)).Links[len(d.Links)/2].Href != href {
				t.Fatalf("%q does not have %q", changed, href)
			}
		}
	})
}
