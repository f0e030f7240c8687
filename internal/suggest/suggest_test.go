package suggest

import (
	"slices"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/uriresolve"
)

// FuzzInStyle checks that a link in any style leads where it should.
func FuzzInStyle(f *testing.F) {
	f.Add("a/b/c.html", "../d", "a/é:f/")
	f.Add("", "./é", "")
	f.Add("a", "/", "/")
	f.Add("a/", "//example.com/x", "b?c")
	f.Fuzz(func(t *testing.T, page, href, target string) {
		base, _ := uriresolve.Parse("https://example.com/" + uriresolve.EscapePath(page))
		to, _ := uriresolve.Parse("https://example.com/" + uriresolve.EscapePath(target))
		from, flaw := uriresolve.NewBase(base, nil).Resolve(href)
		if base == "" || to == "" || flaw.Fatal() {
			return
		}
		link := InStyle(href, base, from, to)
		if got, _ := uriresolve.NewBase(base, nil).Resolve(link); got != to {
			t.Fatalf("%q on %s leads to %s, not %s", link, base, got, to)
		}
	})
}

// FuzzGuesses checks that whatever is guessed exists, and that each kind of guess finds what was planted for it.
func FuzzGuesses(f *testing.F) {
	f.Add("/a/index.html /a/page.html 1-intro", "/a/paeg")
	f.Add("", "")
	f.Fuzz(func(t *testing.T, list, missing string) {
		const page, anchor = "/planted/installation.html", "planted-heading"
		// A name like the planted ones would make a guess ambiguous.
		names := slices.DeleteFunc(strings.Fields(list), func(name string) bool {
			name = strings.ToLower(name)
			return strings.Contains(name, "planted") || strings.Contains(name, "installation")
		})
		names = append(names, page, anchor)
		paths := NewPaths(slices.Values(names))
		for kind, guesses := range map[string][]string{
			"Same": paths.Same("/Planted/Installation.md"), "Moved": paths.Moved("/old/installation.html"), "Near": paths.Near("/planted/instalaltion.html"),
		} {
			if !slices.Equal(guesses, []string{page}) {
				t.Fatalf("%s guesses %q, not %s", kind, guesses, page)
			}
		}
		if guess := Anchor("Planted-Heading", slices.Values(names)); guess != anchor {
			t.Fatalf("Anchor guesses %q, not %s", guess, anchor)
		}
		for _, guess := range slices.Concat(paths.Same(missing), paths.Moved(missing), paths.Near(missing), strings.Fields(Anchor(missing, slices.Values(names)))) {
			if !slices.Contains(names, guess) {
				t.Fatalf("%q is not among %q", guess, names)
			}
		}
		if escaped := Escaped(missing); Escaped(escaped) != escaped {
			t.Fatalf("%q is not escaped once and for all", missing)
		}
	})
}
