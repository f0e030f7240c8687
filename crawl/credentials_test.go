package crawl

import (
	"net/http"
	"testing"

	"github.com/linkvet/linkvet/uriresolve"
)

func TestAHostsHeadersNeedHTTPSUnlessItIsSaidOtherwise(t *testing.T) {
	secret := HostOptions{Header: http.Header{"X-Token": {"secret"}}}
	o := Options{Hosts: map[string]HostOptions{"a.example": secret, "http://b.example": secret}}
	for u, want := range map[uriresolve.URL]bool{
		"https://a.example/": true, "http://a.example/": false, "https://a.example:8443/": false, "https://sub.a.example/": false,
		"http://b.example/": true, "https://b.example/": false,
	} {
		if got := o.optionsFor(u).Header != nil; got != want {
			t.Errorf("%s: got %v", u, got)
		}
	}
}
