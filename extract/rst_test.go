package extract

import (
	"strings"
	"testing"
)

var rstCases = []struct {
	format       Format
	source, want string
}{
	{RST, "`a <a.rst>`_ `b\n<b.rst>`__ (https://c.example/x).", "a.rst b.rst https://c.example/x"},
	{RST, ".. _a: https://a.example/\n   more\n.. __: b\n\n__ c\n\na_", "https://a.example/more b c"},
	{RST, "one_ `two  words`_ |three|_ snake_case __init__ x__ [1]_ *not_* ``no_`` `no_`", "one two words three"},
	{RST, "Title\n=====\n\ntitle_ _`here` here_ `x <y>`_ x_\n\n.. _alias: gone_", "y gone"},
	{RST, "a::\n\n  no_\n\n- b::\n\n    no_\n\n  yes_\n\n>>> no_\n\n.. no_\n   no_\n\n.. code:: c\n\n   no_", "yes"},
	{RST, ".. note:: one_\n\n   two_\n\n.. |b| image:: b.svg\n   :target: c", "one two b.svg c"},
	{RST, ":doc:`a` :ref:`t <b>` :ref:`!no` :class:`no` :std:term:`c`", "a b c"},
	{RST, ".. toctree::\n   :maxdepth: 1\n\n   self\n   T <a>\n   b\n\nc", "a b"},
	{RST, ".. raw:: html\n\n   <img src=\"a.png\">\n\n.. include:: <isonum.txt>", "a.png"},
	{RST, "+--------+\n| `a     |\n| <b>`_  |\n+--------+", ""},
	{RST, "{% for type_ in all %}\n", ""},
	{Markdown, "{doc}`a` [b](b) `{doc}`\n{ref}`t\n<c>`\n\n% {doc}`no`", "a b c"},
	{Markdown, "````{note}\n:class: x\n[a](a)\n```{code-block} md\n[no](no)\n```\n````\n[b](b)", "a b"},
	{Markdown, "```{figure} a.png\n---\ntarget: b\n---\n```\n:::{toctree}\nc\n:::\n```{eval-rst}\n:doc:`d`\n```", "a.png b c d"},
}

func TestRSTAndMySTLinks(t *testing.T) {
	for _, c := range rstCases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			d, err := Parse(c.format, []byte(strings.ReplaceAll(c.source, "\n", lineEnd)), Options{Reading: Reading{Features: Roles}})
			if err != nil {
				t.Fatal(err)
			}
			var hrefs []string
			for _, l := range d.Links {
				if hrefs = append(hrefs, l.Href); rstAddress(string(d.Source[l.Start:l.End])) != rstAddress(l.Href) {
					t.Errorf("%q: %q is not at %d", c.source, l.Href, l.Start)
				}
			}
			if got := strings.Join(hrefs, " "); got != c.want {
				t.Errorf("%q: got %q, want %q", c.source, got, c.want)
			}
		}
	}
}

func FuzzRSTAndMyST(f *testing.F) {
	for _, c := range rstCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		d, m := &Document{Format: RST, Source: []byte(source)}, &draft{text: []byte(source)}
		if err := parseRST(d, Options{Reading: Reading{Features: Roles}}); err != nil {
			t.Fatal(err)
		}
		if takeMyST(m); len(m.text) != len(source) || strings.Count(string(m.text), "\n") != strings.Count(source, "\n") {
			t.Errorf("the draft became %q", m.text)
		}
		for _, l := range append(d.Links, m.links...) {
			if l.Start < 0 || l.Start > l.End || int(l.End) > len(source) {
				t.Errorf("%q is at %d to %d", l.Href, l.Start, l.End)
			}
		}
	})
}
