package report

import (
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
