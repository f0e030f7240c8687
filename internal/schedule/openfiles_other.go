//go:build !unix

package schedule

import "math"

func maxOpenFiles() int { return math.MaxInt32 }
