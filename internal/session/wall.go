package session

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/uriresolve"
)

// A PageKind says how far a page is there to ask for a login.
type PageKind uint8

// The kinds.
const (
	NoLogin   PageKind = iota
	LoginBox           // a form beside the page's own content
	BareLogin          // a form, and no link that leads on; an empty page of a site with a box looks the same
	LoginPage          // it says so
)

// AsksForLogin reports whether the page has little else.
func (k PageKind) AsksForLogin() bool { return k == BareLogin || k == LoginPage }

// loginWords are written without spaces or hyphens.
const loginWords words.List = `login logon signin signon userlogin servicelogin authenticate authentication anmelden anmeldung einloggen
	connexion seconnecter identification iniciarsesión acceder acceso entrar accedi accesso inloggen aanmelden loggain logind logginn
	zaloguj logowanie přihlášení kirjaudu giriş вход войти ログイン 登录 登入 로그인`

// namesLogin reports whether a few words begin or end with a word for logging in.
func namesLogin(all []string) bool {
	n := len(all)
	return n > 0 && (loginWords.Has(all[0]) || n > 1 && loginWords.Has(all[0]+all[1]) ||
		n <= 3 && (loginWords.Has(all[n-1]) || n > 1 && loginWords.Has(all[n-2]+all[n-1])))
}

// KindOf looks at a page that came with this status.
func KindOf(u uriresolve.URL, status int, d *extract.Document) PageKind {
	form := d.LoginForm()
	if form == nil {
		return NoLogin
	}
	titles := strings.FieldsFunc(strings.ReplaceAll(extract.Text(d.Title), " - ", "|"), func(r rune) bool { return strings.ContainsRune("|–—·•:‹»[", r) })
	saysSo := slices.ContainsFunc(append(titles, form.Headings...), func(title string) bool { return namesLogin(words.Of(title)) })
	isBare := !slices.ContainsFunc(d.Links, leadsOn)
	switch {
	case form.Aside && (!saysSo || !isBare):
		return LoginBox
	case saysSo, IsLoginAddress(u), status == http.StatusUnauthorized, status == http.StatusForbidden:
		return LoginPage
	case isBare:
		return BareLogin
	}
	return LoginBox
}

const accountWords words.List = "forgot forgotten lost lostpassword password passwort reset register registration signup join help privacy terms"

// leadsOn reports whether a link is other than those that every login page has.
func leadsOn(l extract.Link) bool {
	all := words.OfName(l.Href)
	return l.Kind == extract.Get && !l.Signs.Has(extract.Loaded) && len(all) > 0 && l.Href[0] != '#' && !accountWords.HasAny(all) && !loginWords.HasAny(all)
}

// IsLoginAddress reports whether a URL is plainly that of a login page, here or at an identity provider.
func IsLoginAddress(u uriresolve.URL) bool {
	const hosts, endpoints words.List = "login signin sso auth accounts idp", "authorize sso saml saml2 oauth oauth2"
	isLogin := func(name string) bool {
		all := words.OfName(name)
		return len(all) <= 3 && namesLogin(all) && !strings.HasPrefix(all[len(all)-1], "authentic")
	}
	name := path.Base(uriresolve.Unescape(u.Path()))
	if name = strings.TrimSuffix(name, path.Ext(name)); isLogin(name) && (!isAmongArticles(segmentsOf(u)) || strings.Contains(name, ":")) ||
		strings.HasSuffix(u.Path(), "/session/new") || strings.HasSuffix(u.Path(), "/sessions/new") {
		return true
	}
	for parameter, value := range u.Parameters() {
		label, _, _ := strings.Cut(u.Host(), ".")
		if hosts.Has(label) || endpoints.Has(name) || parameter == "SAMLRequest" ||
			(commandParameters.Has(parameter) || parameter == "title" || parameter == "page" || parameter == "route") && isLogin(value) {
			return true
		}
	}
	return false
}

// MayBeGate reports whether a URL may be one where a reader is sent to log in or to agree to something. It errs towards yes.
func MayBeGate(u uriresolve.URL) bool {
	const gateWords words.List = "signup auth oauth oauth2 authorize sso saml session sessions consent accounts"
	all := words.Of(u.Host() + u.Path())
	for i, word := range all {
		if gateWords.Has(word) || loginWords.Has(word) || i > 0 && loginWords.Has(all[i-1]+word) {
			return true
		}
	}
	return false
}
