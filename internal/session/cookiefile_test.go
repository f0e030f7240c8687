package session

import (
	"net/url"
	"strings"
	"testing"
)

func TestParseCookies(t *testing.T) {
	jar, err := ParseCookies("# Netscape HTTP Cookie File\r\n\r\n" +
		".a.test\tTRUE\t/\tFALSE\t0\twide\t1\r\n#HttpOnly_a.test\tFALSE\t/in\tTRUE\t4102444800\tnarrow\t2\r\na.test\tFALSE\t/\tFALSE\t1\told\t3\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]int{"https://a.test/in/": 2, "http://a.test/in/": 1, "https://www.a.test/in/": 1, "https://b.test/": 0} {
		if u, _ := url.Parse(address); len(jar.Cookies(u)) != want {
			t.Errorf("%s gets %v", address, jar.Cookies(u))
		}
	}
	if _, err := ParseCookies("#\nsession=secret"); err == nil || !strings.HasPrefix(err.Error(), "line 2") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
