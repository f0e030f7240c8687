package uriresolve

import (
	"fmt"
	"strings"

	"github.com/nlnwa/whatwg-url/errors"
)

// A Flaw is something wrong with the form of a link.
type Flaw struct {
	Kind    FlawKind
	Message string // plain words, with no password
}

// FlawKind is the kind of a [Flaw].
type FlawKind uint8

// The flaws up to TooLong stop a link from being followed.
const (
	InvalidURL       FlawKind = iota + 1 // a browser cannot parse it
	InvalidMailto                        // it breaks RFC 6068
	InvalidURN                           // it breaks RFC 8141, or its check digit is wrong
	InvalidForScheme                     // it breaks the grammar of another scheme
	MisspeltScheme                       // its scheme is one slip from a known one
	LocalPath                            // it is a Windows path
	TooLong                              // it is longer than maxLength

	PasswordInURL      // it shows a password to every reader
	UnescapedCharacter // a browser repairs a character in it
	AboveRoot          // it has more ".." than the path has segments
)

// Fatal reports whether the link cannot be followed. A nil flaw is not fatal.
func (f *Flaw) Fatal() bool { return f != nil && f.Kind <= TooLong }

var (
	windowsPath = &Flaw{LocalPath, "this is a path on a Windows computer, which readers cannot open"}
	password    = &Flaw{PasswordInURL, "the link shows a password to every reader"}
	aboveRoot   = &Flaw{AboveRoot, `the link has more ".." than there are folders to leave`}
)

// judge returns the worst flaw of a link that resolved to u.
func judge(ref string, base, u URL) *Flaw {
	if IsWindowsPath(ref) && base.Scheme() != "file" || isDrivePath(ref) {
		return windowsPath
	}
	scheme, known := schemes[u.Scheme()]
	var flaw *Flaw
	if !known {
		flaw = judgeUnknownScheme(u)
	} else if scheme.grammar != nil {
		flaw = scheme.grammar(u)
	}
	if flaw != nil {
		return flaw
	}
	if _, secret := u.Userinfo(); secret != "" {
		return password
	}
	if !known {
		return nil // other schemes, such as javascript:, have their own ideas of escaping
	}
	if flaw := repairedCharacter(ref); flaw != nil {
		return flaw
	}
	if u.Fetched() && ClimbsAboveRoot(ref, base) {
		return aboveRoot
	}
	return nil
}

func isDrivePath(ref string) bool {
	return len(ref) > 2 && isLetter(ref[0]) && ref[1] == ':' && (ref[2] == '/' || ref[2] == '\\')
}

// IsWindowsPath reports whether ref starts with a drive letter or is a UNC path.
func IsWindowsPath(ref string) bool { return isDrivePath(ref) || strings.HasPrefix(ref, `\\`) }

func repairedCharacter(ref string) *Flaw {
	for i := range len(ref) {
		var message string
		switch c := ref[i]; {
		case c == ' ':
			message = "the link has a space, which should be written %20"
		case c == '\n' || c == '\r':
			message = "the link has a line break in it"
		case c < ' ' || c == 0x7f:
			message = "the link has a control character in it"
		case c == '\\':
			message = "the link has a backslash, which should be / or %5C"
		case c == '%' && !isEscape(ref[i:]):
			message = "the link has a stray %, which should be written %25"
		case strings.IndexByte("\"<>{}|^`", c) >= 0:
			message = fmt.Sprintf("the link has a %c, which should be written %%%02X", c, c)
		default:
			continue
		}
		return &Flaw{UnescapedCharacter, message}
	}
	return nil
}

// ClimbsAboveRoot reports whether ref, resolved against base, has more ".."
// than there are segments to remove.
func ClimbsAboveRoot(ref string, base URL) bool {
	path := strings.ReplaceAll(Trim(ref), `\`, "/")
	if i := strings.IndexAny(path, "?#"); i >= 0 {
		path = path[:i]
	}
	if scheme := SchemeOf(path); scheme != "" {
		path = path[len(scheme)+1:]
	}
	depth := 0
	if after, ok := strings.CutPrefix(path, "//"); ok {
		_, path, _ = strings.Cut(after, "/")
	} else if path, ok = strings.CutPrefix(path, "/"); !ok {
		depth = strings.Count(base.Path(), "/") - 1
	}
	for segment := range strings.SplitSeq(path, "/") {
		switch Unescape(segment) {
		case "..":
			if depth--; depth < 0 {
				return true
			}
		case ".":
		default:
			depth++
		}
	}
	return false
}

// unparsable puts the parser's error in plain words.
func unparsable(ref string, err error) *Flaw {
	if IsWindowsPath(ref) {
		return windowsPath
	}
	message := "the host is not a valid name or address"
	switch errors.Type(err) {
	case errors.MissingSchemeNonRelativeURL:
		message = "the link has no scheme, such as https://, and no base to resolve against"
	case errors.HostMissing, errors.InvalidCredentials:
		message = "the link has no host"
	case errors.PortInvalid:
		message = "the port is not a number"
	case errors.PortOutOfRange:
		message = "the port is above 65535"
	case errors.DomainInvalidCodePoint, errors.HostInvalidCodePoint:
		message = "the host has a character that no host name can have"
	case errors.IPv6Unclosed:
		message = "the IPv6 address has no closing ]"
	}
	return &Flaw{InvalidURL, message}
}
