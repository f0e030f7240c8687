package crawl_test

import (
	"cmp"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/output"
)

// BenchmarkRun checks each input that LINKVET_BENCH lists, within its own
// site. Its CPU profile is the command's default.pgo.
func BenchmarkRun(b *testing.B) {
	for _, input := range strings.Fields(cmp.Or(os.Getenv("LINKVET_BENCH"), "../testdata/site")) {
		b.Run(input, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r, err := crawl.Run(b.Context(), crawl.Options{Inputs: []string{input}, NoExternal: true})
				if err == nil {
					err = output.Write(io.Discard, r, output.Text, output.Style{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
