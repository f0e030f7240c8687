package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// Status says whether a link works. A greater Status is a worse one.
type Status uint8

// The statuses, from best to worst.
const (
	OK         Status = iota // it works
	Skipped                  // it was not requested
	Unverified               // linkvet could not tell
	Warning                  // it works, or seems to, and wants attention
	Malformed                // a browser cannot parse it, or it breaks its scheme's grammar
	Broken                   // it fails for a reader
)

var statusNames = []string{"ok", "skipped", "unverified", "warning", "malformed", "broken"}

func (s Status) String() string { return statusNames[s] }

// MarshalText gives the name that reports use.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText accepts the name that reports use.
func (s *Status) UnmarshalText(text []byte) error {
	i := slices.Index(statusNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a status (%s)", text, strings.Join(statusNames, ", "))
	}
	*s = Status(i)
	return nil
}

// Fails reports whether the status fails a run. Under strict, all that is in
// doubt does.
func (s Status) Fails(strict bool) bool {
	return s >= Malformed || strict && s >= Unverified
}

// A Verdict is the answer for one link. The zero Verdict is ok.
type Verdict struct {
	Status  Status `json:"status"`
	Reason  Reason `json:"reason,omitempty"`
	Message string `json:"message,omitempty"` // plain words
}

// Because returns a verdict with this status.
func (s Status) Because(reason Reason, message string) Verdict {
	return Verdict{s, reason, message}
}

// Worse returns the worse of v and other, and v if they are level.
func (v Verdict) Worse(other Verdict) Verdict {
	if other.Status > v.Status {
		return other
	}
	return v
}

// Severity gives reasons another status.
type Severity map[Reason]Status

// Apply returns the verdict with the status that its reason is given, if any.
func (s Severity) Apply(v Verdict) Verdict {
	if len(s) > 0 {
		if status, ok := s[v.Reason]; ok {
			v.Status = status
		}
	}
	return v
}

// Listed reports whether a link with this verdict gets a finding by default, and is not only counted.
func (v Verdict) Listed() bool {
	return v.Status > Skipped || v.Status == Skipped && v.Reason != Offline && v.Reason != Excluded && v.Reason != Unchanged
}

var flawVerdicts = [...]Verdict{
	uriresolve.InvalidURL:         {Status: Malformed, Reason: InvalidURL},
	uriresolve.InvalidMailto:      {Status: Malformed, Reason: InvalidMailto},
	uriresolve.InvalidURN:         {Status: Malformed, Reason: InvalidURN},
	uriresolve.InvalidForScheme:   {Status: Malformed, Reason: InvalidForScheme},
	uriresolve.MisspeltScheme:     {Status: Malformed, Reason: MisspeltScheme},
	uriresolve.LocalPath:          {Status: Malformed, Reason: LocalPath},
	uriresolve.TooLong:            {Status: Unverified, Reason: TooLarge},
	uriresolve.PasswordInURL:      {Status: Warning, Reason: PasswordInURL},
	uriresolve.UnescapedCharacter: {Status: Warning, Reason: UnescapedCharacter},
	uriresolve.AboveRoot:          {Status: Warning, Reason: AboveRoot},
}

// JudgeForm returns the verdict that a resolved link gets for its form alone.
// It is ok if the link is well formed and of a scheme that is fetched.
func JudgeForm(u uriresolve.URL, flaw *uriresolve.Flaw) Verdict {
	if flaw != nil {
		v := flawVerdicts[flaw.Kind]
		v.Message = flaw.Message
		return v
	}
	if !u.Fetched() {
		return Skipped.Because(Scheme, u.Scheme()+" links are not fetched")
	}
	return Verdict{}
}
