package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// An Explanation is one link taken apart, with the verdict on its form.
type Explanation struct {
	URL      string `json:"url,omitempty"` // empty if the link does not parse
	Scheme   string `json:"scheme"`
	User     string `json:"user"`
	Host     string `json:"host"`
	Port     int    `json:"port,omitempty"`
	Path     string `json:"path"`
	Query    string `json:"query"`
	Fragment string `json:"fragment"`
	Status   Status `json:"status"`
	Reason   Reason `json:"reason"`
	Message  string `json:"message"`
}

// Explain resolves link against base, which may be empty.
func Explain(base uriresolve.URL, link string) Explanation {
	u, flaw := uriresolve.NewBase(base, nil).Resolve(link)
	v := JudgeForm(u, flaw)
	if v.Status == OK {
		v.Message = "the link is well formed"
	}
	user, _ := uriresolve.URL(u.Redacted()).Userinfo()
	query, _ := u.Query()
	_, fragment := u.CutFragment()
	return Explanation{
		u.Redacted(), u.Scheme(), user, u.Host(), u.Port(), u.Path(), query, strings.TrimPrefix(fragment, "#"),
		v.Status, v.Reason, v.Message,
	}
}

// Write writes the explanation as text or JSON.
func (e Explanation) Write(w io.Writer, format Format) error {
	if format == JSON {
		return newJSONEncoder(w).Encode(e)
	}
	var port string
	if e.Port != 0 {
		port = strconv.Itoa(e.Port)
	}
	verdict := e.Status.String()
	if e.Reason != "" {
		verdict += " (" + string(e.Reason) + ")"
	}
	var b strings.Builder
	for _, row := range [][2]string{
		{"url", e.URL}, {"scheme", e.Scheme}, {"user", e.User}, {"host", e.Host}, {"port", port},
		{"path", e.Path}, {"query", e.Query}, {"fragment", e.Fragment}, {"verdict", verdict + ": " + e.Message},
	} {
		if row[1] == "" {
			continue
		}
		if decoded := uriresolve.Unescape(row[1]); decoded != row[1] && row[0] != "url" && row[0] != "verdict" {
			row[1] += "  (" + decoded + ")"
		}
		fmt.Fprintf(&b, "%-9s %s\n", row[0], Printable(row[1]))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
