package extract

import (
	"bytes"
	"slices"
	"testing"
)

type taggedLink struct {
	href   string
	syntax Syntax
}

var taggedCases = []struct {
	features Features
	source   string
	want     []taggedLink
}{
	{Liquid, "[a]({{ site.url }}{{ site.baseurl }}/b/#c)", []taggedLink{{"/b/#c", SitePath}}},
	{Liquid, `<a href="{{ "/b/" | relative_url }}">`, []taggedLink{{"/b/", SitePath}}},
	{Liquid, "[a]({{ site.baseurl }}{% link b c.md %}#d)", []taggedLink{{"b c.md", PageRef}, {"#d", PageRef}}},
	{Liquid, "[a]\n\n[a]: {% post_url 2020-01-02-b %}\n", []taggedLink{{"2020-01-02-b", PostRef}}},
	{Liquid, "[a]({{ site.repository }}/issues)", []taggedLink{{"{{ site.repository }}/issues", Destination}}},
	{Liquid, "{% include a.md b='c' %}\n{% include {{ d }} %}", []taggedLink{{"a.md", Include}}},
	{Liquid, "{% raw %}`{% link a.md %}`{% endraw %} {% comment %}\n[b](c)\n{% endcomment %}", nil},
	{Liquid, "{% raw %}```\n[a](b)\n```{% endraw %}\n[c](d)", []taggedLink{{"d", Destination}}},
	{Liquid, "{% highlight md %}\n[a](b)\n{% endhighlight %}\n[c](d)", []taggedLink{{"d", Destination}}},
	{Shortcodes, `[a]({{< relref "b.md#c" >}}) [d]({{% ref path="e" lang="fr" %}}#f)`, []taggedLink{{"b.md#c", PageRef}, {"e", PageRef}, {"#f", PageRef}}},
	{Shortcodes, `{{<ref a>}} {{</* ref "b" */>}} {{< figure alt="c" src="d.png" >}}`, []taggedLink{{"a", PageRef}, {"d.png", Component}}},
	{Shortcodes, `[a](/{{< param "v" >}}/b)`, []taggedLink{{`/{{< param "v" >}}/b`, Destination}}},
	{Shortcodes, "{{< highlight md >}}\n[a](b)\n{{< /highlight >}}\n{{% note %}}\n[c](d)\n{{% /note %}}", []taggedLink{{"d", Destination}}},
}

func TestLinksInLiquidAndShortcodes(t *testing.T) {
	for _, c := range taggedCases {
		d, err := Parse(Markdown, []byte(c.source), Options{Reading: Reading{Features: c.features}})
		if err != nil {
			t.Fatal(err)
		}
		var got []taggedLink
		for _, l := range d.Links {
			if got = append(got, taggedLink{l.Href, l.Syntax}); c.source[l.Start:l.End] != l.Href {
				t.Errorf("%q: %q is placed at %q", c.source, l.Href, c.source[l.Start:l.End])
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %v, want %v", c.source, got, c.want)
		}
	}
}

func FuzzLiquidAndShortcodes(f *testing.F) {
	for _, c := range taggedCases {
		f.Add([]byte(c.source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		for _, take := range []func(*draft){takeLiquid, takeShortcodes} {
			m := &draft{format: Markdown, text: bytes.Clone(source)}
			if take(m); len(m.text) != len(source) {
				t.Fatal("the length has changed")
			}
			if d, _ := Parse(Markdown, m.text, Options{}); d != nil && m.amend != nil && len(d.Source) == len(source) {
				m.links = append(m.links, m.amend(d.Links, source)...)
			}
			for _, l := range m.links {
				if l.Start < 0 || l.Start > l.End || int(l.End) > len(source) {
					t.Fatalf("%q is at %d to %d", l.Href, l.Start, l.End)
				}
			}
		}
	})
}
