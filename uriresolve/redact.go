package uriresolve

import (
	"regexp"
	"strings"
	"sync"
)

const mask = "xxxxx"

// Redacted returns u with its password shown as xxxxx.
func (u URL) Redacted() string {
	if _, password := u.Userinfo(); password != "" {
		return strings.Replace(string(u), ":"+password+"@", ":"+mask+"@", 1)
	}
	return string(u)
}

// passwordPatterns capture what stands before a password.
var passwordPatterns = sync.OnceValue(func() []*regexp.Regexp {
	const start = `((?i:[/\\]{2}|\b(?:https?|ftp|telnet):[/\\]*)(?:[^/\\?#:\[\s][^/\\?#:]*)?:)`
	return []*regexp.Regexp{
		regexp.MustCompile(start + `[^/\\?#]+@`),
		// A password with a bare "/", "?" or "#" reads as a port that is no number.
		regexp.MustCompile(start + `\d*[^\d/\\?#@\s][^@\s]*@`),
	}
})

// Redact hides the passwords in text that need not parse as a URL, such as a
// link as it was written.
func Redact(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	// Most texts with an @ are mail addresses, which have one colon at most and no slash.
	if colons := strings.Count(text, ":"); colons == 0 || colons == 1 && !strings.ContainsAny(text, `/\`) {
		return text
	}
	for _, pattern := range passwordPatterns() {
		text = pattern.ReplaceAllString(text, "${1}"+mask+"@")
	}
	return text
}
