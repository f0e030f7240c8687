package crawl

import (
	"slices"
	"testing"

	"github.com/linkvet/linkvet/extract"
)

func FuzzPlaces(f *testing.F) {
	f.Add("#a", "", uint32(300))
	f.Fuzz(func(t *testing.T, a, b string, n uint32) {
		want := []place{{1, int(n), 3, extract.Script, 9, 0, a, b, a}, {int(n), 2, 3, extract.Script, 9, 4, b, b, ""}, {0, 0, 0, 0, 9, 0, a, a, a}, {}}
		var packed places
		for _, p := range want {
			packed.add(p)
		}
		if got := slices.Collect(packed.all()); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
