package uriresolve

import (
	"net/mail"
	"strings"
	"unicode"
)

// judgeMailto follows RFC 6068 §2. It is lenient about header fields, as mail
// programs are.
func judgeMailto(u URL) *Flaw {
	if strings.HasPrefix(string(u), "mailto:/") {
		return &Flaw{InvalidMailto, "mailto: takes no slashes before the address"}
	}
	to := strings.TrimSpace(Unescape(u.Path()))
	if to == "" {
		if query, _ := u.Query(); query == "" {
			return &Flaw{InvalidMailto, "the link has no address"}
		}
		return nil
	}
	if !strings.Contains(to, "@") {
		return &Flaw{InvalidMailto, "the address has no @"}
	}
	addresses, err := mail.ParseAddressList(to)
	if err != nil {
		return &Flaw{InvalidMailto, "the address is not of the form name@example.com, with commas between several"}
	}
	for _, a := range addresses {
		domain := a.Address[strings.LastIndexByte(a.Address, '@')+1:]
		if !strings.HasPrefix(domain, "[") && strings.ContainsFunc(domain, notInDomain) {
			return &Flaw{InvalidMailto, "what follows the @ is not a domain name; a subject starts with ?"}
		}
	}
	return nil
}

func notInDomain(r rune) bool {
	return r <= unicode.MaxASCII && !isLetter(byte(r)) && !isDigit(byte(r)) && r != '.' && r != '-' && r != '_'
}
