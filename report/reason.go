package report

import (
	"maps"
	"slices"
)

// A Reason is the stable name of why a link has its status.
type Reason string

// The reasons. [Reason.Meaning] says what each stands for.
const (
	NotFound        Reason = "not-found"
	MissingFragment Reason = "missing-fragment"
	WrongCase       Reason = "wrong-case"
	HTTPError       Reason = "http-error"
	RedirectLoop    Reason = "redirect-loop"
	DNS             Reason = "dns"
	Connection      Reason = "connection"
	Timeout         Reason = "timeout"
	TLS             Reason = "tls"
	FTPError        Reason = "ftp-error"

	InvalidURL       Reason = "invalid-url"
	InvalidMailto    Reason = "invalid-mailto"
	InvalidURN       Reason = "invalid-urn"
	InvalidForScheme Reason = "invalid-for-scheme"
	MisspeltScheme   Reason = "misspelt-scheme"
	LocalPath        Reason = "local-path"

	Moved              Reason = "moved"
	Soft404            Reason = "soft-404"
	UnescapedCharacter Reason = "unescaped-character"
	PasswordInURL      Reason = "password-in-url"
	AboveRoot          Reason = "above-root"
	Certificate        Reason = "certificate"
	Insecure           Reason = "insecure"

	Blocked     Reason = "blocked"
	RateLimited Reason = "rate-limited"
	TooLarge    Reason = "too-large"
	Unreadable  Reason = "unreadable"
	RemoteFile  Reason = "remote-file"
	OutsideSite Reason = "outside-site"
	NoNetwork   Reason = "no-network"
	Limit       Reason = "limit"

	Scheme   Reason = "scheme"
	Offline  Reason = "offline"
	Excluded Reason = "excluded"
	Robots   Reason = "robots"
	Unsafe   Reason = "unsafe"
	Post     Reason = "post"
)

var explanations = map[Reason]struct{ meaning, advice string }{
	NotFound:        {"The page or file does not exist.", "Correct the link, restore the page, or remove the link."},
	MissingFragment: {"The page exists, but not the part named after #.", "Use the anchor's present name, or drop the fragment."},
	WrongCase:       {"The file exists with other capital letters, which most servers treat as another name.", "Spell the link as the file is named."},
	HTTPError:       {"The server answers with an error.", "Open the link; if it still fails, replace or remove it."},
	RedirectLoop:    {"The redirects never reach a page.", "Mend the redirect rules, or link to the page itself."},
	DNS:             {"The host name does not resolve.", "Check the spelling; if the site is gone, replace the link."},
	Connection:      {"The server refuses or drops the connection.", "Check the host and port; if the site is gone, replace the link."},
	Timeout:         {"The server does not answer in time.", "Try again later, or raise --timeout."},
	TLS:             {"Browsers would refuse the secure connection.", "Tell the site's owner. For a private authority, give --ca-file."},
	FTPError:        {"The FTP server answers with an error.", "Check the path and the login."},

	InvalidURL:       {"A browser cannot parse the link.", "Rewrite it; linkvet explain takes it apart."},
	InvalidMailto:    {"The mail address is not well formed.", "Write it as mailto:name@example.com."},
	InvalidURN:       {"The URN is not well formed, or its check digit is wrong.", "Copy it again from its source."},
	InvalidForScheme: {"The link breaks the grammar of its scheme.", "Rewrite it as the message says."},
	MisspeltScheme:   {"The scheme looks like a slip of typing.", "Correct the part before the colon."},
	LocalPath:        {"The link is a path on a Windows computer.", "Publish the file and link to its web address."},

	Moved:              {"The page has moved for good.", "Link to the new address."},
	Soft404:            {"The server reports success, but shows a not-found page or its home page.", "Open the link; if the content is gone, replace it."},
	UnescapedCharacter: {"The link has a character that browsers repair and other programs may not.", "Escape or remove the character."},
	PasswordInURL:      {"The link shows a password to every reader.", "Remove the password, and change it."},
	AboveRoot:          {"The link has more .. than there are folders to leave.", "Remove the extra ../ parts."},
	Certificate:        {"The site's certificate expires within 14 days, or lacks an intermediate.", "Renew it, and serve the full chain."},
	Insecure:           {"The link uses http, and --require-https is set.", "Link to the https address."},

	Blocked:     {"The site turns robots away, or wants a login.", "Open the link in a browser, or --exclude the site."},
	RateLimited: {"The site kept asking for fewer requests.", "Try again later, or set --rate-limit."},
	TooLarge:    {"The page or link is past a size limit, so it was not read whole.", "Split the page, or check it by hand."},
	Unreadable:  {"The file could not be read or parsed, so its links were not checked.", "Mend the file or its permissions, or use --exclude-path."},
	RemoteFile:  {"The file is on another computer.", "Check it from that network, or publish it."},
	OutsideSite: {"The link leaves the path given by --site-url.", "Add the site's prefix to the link, or run without --offline."},
	NoNetwork:   {"This machine could not reach the network.", "Run again with a network, or use --offline."},
	Limit:       {"A limit or an interruption ended the run before this link.", "Raise the limit that the report names."},

	Scheme:   {"Links of this scheme are judged by their form and not fetched.", "Nothing."},
	Offline:  {"The link needs the network, and --offline is set.", "Nothing."},
	Excluded: {"A flag or a mark leaves the link out.", "Nothing."},
	Robots:   {"The site's robots.txt forbids the request.", "On your own site, use --ignore-robots."},
	Unsafe:   {"A remote page links to a local file or a more private address.", "Remove the link, or use --allow-private for addresses."},
	Post:     {"The address takes a POST, which linkvet never sends.", "Nothing."},
}

// Reasons returns every reason, sorted.
func Reasons() []Reason { return slices.Sorted(maps.Keys(explanations)) }

// Meaning says in a sentence what the reason stands for.
func (r Reason) Meaning() string { return explanations[r].meaning }

// Advice says in a sentence what to do about a link with this reason.
func (r Reason) Advice() string { return explanations[r].advice }
