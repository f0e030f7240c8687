package session

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// ParseCookies reads a cookie file in the Netscape format, as curl and browser
// extensions write it. An error never quotes the file.
func ParseCookies(text string) (http.CookieJar, error) {
	jar, _ := cookiejar.New(nil) // it never fails
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimPrefix(strings.TrimLeft(strings.TrimSuffix(line, "\r"), " \t"), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < 6 {
			return nil, fmt.Errorf("line %d does not have the seven tab-separated fields of a Netscape cookie file", i+1)
		}
		fields = append(fields, "") // an empty value may have lost its tab
		expires, err := strconv.ParseFloat(fields[4], 64)
		if err != nil && fields[4] != "" {
			return nil, fmt.Errorf("line %d has an expiry that is not a number", i+1)
		}
		host := strings.TrimPrefix(fields[0], ".")
		cookie := &http.Cookie{Path: fields[2], Secure: strings.EqualFold(fields[3], "true"), Name: fields[5], Value: strings.TrimSpace(fields[6])}
		if strings.EqualFold(fields[1], "true") {
			cookie.Domain = host
		}
		if expires > 0 {
			cookie.Expires = time.Unix(int64(expires), 0)
		}
		jar.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{cookie})
	}
	return jar, nil
}
