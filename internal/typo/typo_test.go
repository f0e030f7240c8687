package typo

import "testing"

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		limit, want int
	}{
		{"http", "http", 2, 0},
		{"htp", "http", 2, 1},
		{"htpt", "http", 2, 1},
		{"hxxp", "http", 2, 2},
		{"hxxp", "http", 1, 2},
		{"", "http", 2, 3},
		{"kitten", "sitting", 3, 3},
	} {
		if got := Distance(c.a, c.b, c.limit); got != c.want {
			t.Errorf("Distance(%q, %q, %d) = %d, want %d", c.a, c.b, c.limit, got, c.want)
		}
	}
}
