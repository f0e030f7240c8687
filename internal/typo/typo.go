// Package typo measures how far one name is from another in slips of typing.
package typo

// Distance returns the number of bytes to insert, delete, replace or swap with
// a neighbour to turn a into b, or limit+1 if that is more than limit. It is
// meant for small limits.
func Distance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return min(len(a)+len(b), limit+1)
	}
	if limit == 0 || max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	rest := min(Distance(a[1:], b[1:], limit-1), Distance(a[1:], b, limit-1), Distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, Distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}
