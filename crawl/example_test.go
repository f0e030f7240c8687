package crawl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/linkvet/linkvet/crawl"
)

func ExampleRun() {
	r, err := crawl.Run(context.Background(), crawl.Options{Inputs: []string{"../testdata/site"}, Offline: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range r.Findings {
		if f.Status.Fails(false) {
			fmt.Println(f.Sources[0].Place(), f.Sources[0].Href, f.Reason)
		}
	}
	// Output:
	// ../testdata/site/index.html:9:21 guide/#instalation missing-fragment
	// ../testdata/site/about.html:10:18 /privacy.html not-found
	// ../testdata/site/about.html:8:22 mailto:sales.example.com invalid-mailto
}
