package journal

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/visit"
)

func BenchmarkRecord(b *testing.B) {
	j, err := Open(filepath.Join(b.TempDir(), "journal"), someRun)
	if err != nil {
		b.Fatal(err)
	}
	defer j.Close()
	var page strings.Builder
	for i := range 21 {
		fmt.Fprintf(&page, "<a href=\"/p%d.html\">Section %d</a>\n", i*7919, i)
	}
	job, r := visit.Job{Want: visit.Links}, visit.Result{Format: extract.HTML}
	r.Parse(job, []byte(page.String()))
	for b.Loop() {
		j.record(keyOf(&job), &job, &r)
	}
}
