package output_test

import (
	"context"
	"log"
	"os"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/output"
)

func ExampleWrite() {
	r, err := crawl.Run(context.Background(), crawl.Options{Inputs: []string{"../testdata/site"}, Offline: true, SiteURL: "https://example.com/"})
	if err != nil {
		log.Fatal(err)
	}
	if err := output.Write(os.Stdout, r, output.URLs, output.Style{Quiet: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// https://example.com/guide/#instalation
	// https://example.com/privacy.html
	// mailto:sales.example.com
}
