package words

import (
	"slices"
	"testing"
)

func TestOfName(t *testing.T) {
	if got := OfName("deleteItem_7-Zoë.PHP"); !slices.Equal(got, []string{"delete", "item", "7", "zoë", "php"}) {
		t.Errorf("got %q", got)
	}
}

func TestAListHasWholeWordsOnly(t *testing.T) {
	const list List = "undelete delete\n\tdel"
	for word, want := range map[string]bool{"undelete": true, "delete": true, "del": true, "dele": false, "un": false, "": false} {
		if list.Has(word) != want {
			t.Errorf("Has(%q) is not %v", word, want)
		}
	}
}
