package session

import (
	"net/http"
	"testing"

	"github.com/linkvet/linkvet/uriresolve"
)

func TestAHostsHeadersNeedHTTPSUnlessItIsSaidOtherwise(t *testing.T) {
	secret := Host{Header: http.Header{"X-Token": {"secret"}}}
	hosts := Hosts{"a.example": secret, "http://b.example": secret}
	for u, want := range map[uriresolve.URL]bool{
		"https://a.example/": true, "http://a.example/": false, "https://a.example:8443/": false, "https://sub.a.example/": false,
		"http://b.example/": true, "https://b.example/": false,
	} {
		if got := hosts.For(u).Header != nil; got != want {
			t.Errorf("%s: got %v", u, got)
		}
	}
}
