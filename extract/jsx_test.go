package extract

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

var jsxCases = []struct{ name, source, links, anchors string }{
	{"indented text is no code", "<Tabs>\n    <Tab>\n        ## In\n        [a](a.md)\n\n        - [b][r]\n    </Tab>\n</Tabs>\n\n     [r]: b.md\n", "a.md b.md", "in"},
	{"fences at any indent", "<A>\n      ```\n      [a](a.md) <B href='x'/>\n      ```\n</A>\n\n[b](b.md)\n", "b.md", ""},
	{"Markdown within HTML", "<div>\n[a](a.md) <img src=\"a.png\" />\n</div>\n", "a.md a.png", ""},
	{"properties", "<Link\n  to='a'\n  {...rest}\n  style={{b: '}>'}}\n>x</Link> <a id={'i'} href={\"b\"}/> <C href={c} to='no' /> <C href={`/${d}`} />", "a b", "i"},
	{"modules", "import A from './a.mdx'\nimport {\n B\n} from 'b'\nexport const c = {\n\n d: '[x](no.md)'}\n\n[b](b.md)", "./a.mdx b.md", ""},
	{"comments", "{/* it's\n\n[a](a.md) */} <!--\n\n[b](b.md) --> \\{ [c](c/{d}) } 1 < 2 {", "c/{d}", ""},
	{"a tag in a heading", "## A <B c={1}>d</B> e\n", "", "a-d-e"},
	{"a mark", "{/* linkvet-ignore-next-line */}\n<A href='a' />\n[b](b.md)", "b.md", ""},
}

func TestMDX(t *testing.T) {
	for _, c := range jsxCases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			d, err := Parse(MDX, []byte(strings.ReplaceAll(c.source, "\n", lineEnd)), Options{})
			if err != nil {
				t.Fatal(c.name, err)
			}
			var links []string
			for _, l := range d.Links {
				if l.Kind != Ignored {
					links = append(links, string(d.Source[l.Start:l.End]))
				}
			}
			if anchors := slices.Collect(d.Anchors.All()); strings.Join(links, " ") != c.links || strings.Join(anchors, " ") != c.anchors {
				t.Errorf("%s with %q: links %q and anchors %q", c.name, lineEnd, links, anchors)
			}
		}
	}
}

func TestMDXRefusesWhatIsNeverClosed(t *testing.T) {
	for _, opening := range []string{"{", "<A b={", "<!--", "{/*", "import {\n\n"} {
		if _, err := Parse(MDX, bytes.Repeat([]byte(opening), 100_000), Options{}); err == nil || !strings.Contains(err.Error(), "never closed") {
			t.Errorf("%q: %v", opening, err)
		}
	}
}

func FuzzJSXAndVue(f *testing.F) {
	for _, c := range jsxCases {
		f.Add([]byte(c.source))
	}
	f.Add([]byte("<!--@include: ./a.md#b{1,2}-->\n<<< @/a.js{2} [b]\n<Card href=\"a\"/>\n::: tip\n## A {/* #b */}\n"))
	f.Fuzz(func(t *testing.T, source []byte) {
		if len(source) > 1<<16 {
			t.Skip("it may be refused")
		}
		for _, take := range []func(*draft){takeJSX, takeVueTemplates} {
			m := &draft{format: Markdown, text: bytes.Clone(source), features: Outline}
			if take(m); len(m.text) != len(source) || bytes.Count(m.text, []byte("\n")) != bytes.Count(source, []byte("\n")) {
				t.Errorf("the text became %q", m.text)
			}
			for _, l := range m.links {
				if l.Start < 0 || l.Start > l.End || int(l.End) > len(source) {
					t.Errorf("a link is at %d to %d", l.Start, l.End)
				}
			}
		}
		if _, err := Parse(MDX, source, Options{}); err != nil && strings.Contains(err.Error(), "damaged") {
			t.Error(err)
		}
	})
}
