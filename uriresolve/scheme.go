package uriresolve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/linkvet/linkvet/internal/typo"
)

type scheme struct {
	port    int
	grammar func(URL) *Flaw // beyond what the URL Standard demands
}

var schemes = map[string]scheme{
	"http":     {80, nil},
	"https":    {443, nil},
	"ftp":      {21, judgeFTP},
	"file":     {0, nil},
	"mailto":   {0, judgeMailto},
	"news":     {119, judgeNews},
	"nntp":     {119, judgeNNTP},
	"telnet":   {23, judgeTelnet},
	"gopher":   {70, judgeServer},
	"wais":     {210, judgeServer},
	"prospero": {1525, judgeServer},
	"urn":      {0, judgeURN},
}

// likeliest orders the schemes, since "htp" is one slip from both http and ftp.
var likeliest = []string{"https", "http", "mailto", "ftp", "file", "news", "nntp", "telnet", "gopher", "wais", "prospero", "urn"}

// lookalikes are schemes in real use that are one slip from a known one.
var lookalikes = []string{
	"arn", "dntp", "ftps", "gophers", "mtp", "nntps", "ntp", "otp", "rtp", "sftp", "shttp", "snews", "telnets", "tftp", "turn",
}

// IntendedScheme returns the known scheme that name is one slip from, or "".
func IntendedScheme(name string) string {
	name = strings.ToLower(name)
	if slices.Contains(likeliest, name) || slices.Contains(lookalikes, name) {
		return ""
	}
	for _, known := range likeliest {
		if typo.Distance(name, known, 1) == 1 {
			return known
		}
	}
	return ""
}

func judgeUnknownScheme(u URL) *Flaw {
	name := u.Scheme()
	if known := IntendedScheme(name); known != "" {
		return &Flaw{MisspeltScheme, fmt.Sprintf("%s: looks like a slip for %s:", name, known)}
	}
	port, _, _ := strings.Cut(u.Path(), "/")
	if (name == "localhost" || strings.Contains(name, ".")) && isNumber(port) {
		return &Flaw{MisspeltScheme, fmt.Sprintf("a browser takes %s: for a scheme, since http:// is missing", name)}
	}
	return nil
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func invalid(message string) *Flaw { return &Flaw{InvalidForScheme, message} }

// CutFTPType splits the ";type=" of RFC 1738 §3.2.2 off an FTP path.
func CutFTPType(path string) (rest, code string, found bool) {
	const mark = ";type="
	i := strings.LastIndex(strings.ToLower(path), mark)
	if i < 0 || strings.Contains(path[i:], "/") {
		return path, "", false
	}
	return path[:i], strings.ToLower(path[i+len(mark):]), true
}

func judgeFTP(u URL) *Flaw {
	path, code, found := CutFTPType(u.Path())
	if found && code != "a" && code != "i" && code != "d" {
		return invalid("the ;type= of an FTP link must be a, i or d")
	}
	user, password := u.Userinfo()
	if strings.ContainsAny(Unescape(user+password+path), "\r\n\x00") {
		return invalid("an FTP link cannot hold a line break or a NUL")
	}
	return nil
}

func judgeServer(u URL) *Flaw {
	if u.Host() == "" {
		return invalid("the link has no host, as in " + u.Scheme() + "://example.com/")
	}
	return nil
}

// judgeTelnet follows RFC 4248.
func judgeTelnet(u URL) *Flaw {
	host, port := u.hostAndPort()
	if _, err := strconv.ParseUint(port, 10, 16); port != "" && err != nil {
		return invalid("the port is not a number up to 65535")
	}
	if strings.Contains(host, " ") || len(u.Path()) > 1 {
		return invalid("a telnet link has a host and a port, and nothing after them")
	}
	return judgeServer(u)
}

// judgeNews follows RFC 5538 §4.
func judgeNews(u URL) *Flaw {
	name := Unescape(strings.TrimPrefix(u.Path(), "/"))
	if name == "" && u.Host() != "" {
		return nil // all the groups of that server
	}
	return judgeArticle(name)
}

// judgeNNTP follows RFC 5538 §3.
func judgeNNTP(u URL) *Flaw {
	if flaw := judgeServer(u); flaw != nil {
		return flaw
	}
	return judgeArticle(Unescape(strings.TrimPrefix(u.Path(), "/")))
}

// judgeArticle accepts a message id, a group, or a group and an article number.
func judgeArticle(name string) *Flaw {
	if left, right, isID := strings.Cut(name, "@"); isID {
		if left == "" || right == "" || strings.ContainsAny(name, " <>") {
			return invalid("a message id is written as id@host, with no spaces or angle brackets")
		}
		return nil
	}
	group, number, _ := strings.Cut(name, "/")
	switch {
	case group == "":
		return invalid("the link names no newsgroup or article")
	case strings.Contains(group, "..") || strings.ContainsFunc(group, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+-_.*?", r)
	}):
		return invalid("that is not the name of a newsgroup")
	case number != "" && !isNumber(number):
		return invalid("the article number is not a number")
	}
	return nil
}
