package dialect

import (
	"slices"
	"testing"
)

func FuzzAroundDefinitions(f *testing.F) {
	f.Add("a\nb\nc\n: d\n: e\nf\n\n> : g\nh\n\n\n: i\nj\r\n\r\n: k")
	f.Fuzz(func(t *testing.T, text string) {
		got := hugoSyntax().term.FindAllString(string(aroundDefinitions([]byte(text))), -1)
		if want := hugoSyntax().term.FindAllString(text, -1); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
