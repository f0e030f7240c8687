package crawl_test

import (
	"maps"
	"os"
	"testing"
	"testing/fstest"

	"github.com/linkvet/linkvet/crawl"
)

func TestAFolderIsMissingIfNothingInItIsFound(t *testing.T) {
	dir := t.TempDir()
	page := `<a href="gone.html">a</a> <a href="old/deep/a.html#b/c">a</a> <img src="img/a.png"> <img src="img/b.png"> <img src="img/2020/c.png">`
	if err := os.CopyFS(dir, fstest.MapFS{"index.html": {Data: []byte(page)}, "img/a.png": {Data: []byte("picture")}}); err != nil {
		t.Fatal(err)
	}
	r, err := crawl.Run(t.Context(), crawl.Options{Inputs: []string{dir}, Offline: true, SiteURL: "https://example.com/"})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, f := range r.Findings {
		got[f.Sources[0].Href] = f.MissingFolder
	}
	want := map[string]string{"gone.html": "", "img/b.png": "", "old/deep/a.html#b/c": "https://example.com/old/", "img/2020/c.png": "https://example.com/img/2020/"}
	if !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
