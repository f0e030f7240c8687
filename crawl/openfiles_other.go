//go:build !unix

package crawl

import "math"

func maxOpenFiles() int { return math.MaxInt32 }
