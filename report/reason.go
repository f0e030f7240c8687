package report

import (
	"maps"
	"slices"
)

// A Reason is the stable name of why a link has its status.
type Reason string

// The reasons. [Reason.Meaning] says what each stands for.
const (
	NotFound         Reason = "not-found"
	MissingFragment  Reason = "missing-fragment"
	WrongCase        Reason = "wrong-case"
	HTTPError        Reason = "http-error"
	RedirectLoop     Reason = "redirect-loop"
	DNS              Reason = "dns"
	Connection       Reason = "connection"
	Timeout          Reason = "timeout"
	TLS              Reason = "tls"
	FTPError         Reason = "ftp-error"
	WrongType        Reason = "wrong-type"
	MixedContent     Reason = "mixed-content"
	WrongDestination Reason = "wrong-destination"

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
	Orphan             Reason = "orphan"
	Parked             Reason = "parked"
	RedirectChain      Reason = "redirect-chain"
	UndefinedReference Reason = "undefined-reference"

	Blocked     Reason = "blocked"
	RateLimited Reason = "rate-limited"
	TooLarge    Reason = "too-large"
	Unreadable  Reason = "unreadable"
	RemoteFile  Reason = "remote-file"
	OutsideSite Reason = "outside-site"
	NoNetwork   Reason = "no-network"
	Limit       Reason = "limit"
	Login       Reason = "login"
	Generated   Reason = "generated"

	Scheme     Reason = "scheme"
	Offline    Reason = "offline"
	Excluded   Reason = "excluded"
	Robots     Reason = "robots"
	Unsafe     Reason = "unsafe"
	Post       Reason = "post"
	InBaseline Reason = "baseline"
	Dump       Reason = "dump"
	Action     Reason = "action"
	View       Reason = "view"
	Trap       Reason = "trap"
	Template   Reason = "template"
	Example    Reason = "example"
	Unchanged  Reason = "unchanged"
)

var explanations = map[Reason]struct{ label, meaning, advice string }{
	NotFound:         {"Page or file not found", "The page or file does not exist.", "Correct the link, restore the page, or remove the link."},
	MissingFragment:  {"Missing section", "The page exists, but not the part named after #.", "Use the anchor's present name, or drop the fragment."},
	WrongCase:        {"Wrong capital letters", "The file exists with other capital letters, which most servers treat as another name.", "Spell the link as the file is named."},
	HTTPError:        {"Server error", "The server answers with an error.", "Open the link; if it still fails, replace or remove it."},
	RedirectLoop:     {"Endless redirects", "The redirects never reach a page.", "Mend the redirect rules, or link to the page itself."},
	DNS:              {"Unknown site", "The host name does not resolve.", "Check the spelling; if the site is gone, replace the link."},
	Connection:       {"No connection", "The server refuses or drops the connection.", "Check the host and port; if the site is gone, replace the link."},
	Timeout:          {"No answer", "The server does not answer in time.", "Try again later, or raise --timeout."},
	TLS:              {"Insecure connection", "Browsers would refuse the secure connection.", "Tell the site's owner. For a private authority, give --ca-file."},
	FTPError:         {"FTP error", "The FTP server answers with an error.", "Check the path and the login."},
	WrongType:        {"Wrong kind of file", "A picture, script or style sheet gets an answer that a browser would refuse.", "Correct the link, or restore the file."},
	MixedContent:     {"Blocked on https", "An https page asks over http for something that browsers block.", "Link to the https address."},
	WrongDestination: {"Wrong redirect", "An old URL leads elsewhere than the redirect map says.", "Mend the redirect rule, or the map."},

	InvalidURL:       {"Invalid address", "A browser cannot parse the link.", "Rewrite it; linkvet explain takes it apart."},
	InvalidMailto:    {"Invalid mail address", "The mail address is not well formed.", "Write it as mailto:name@example.com."},
	InvalidURN:       {"Invalid URN", "The URN is not well formed, or its check digit is wrong.", "Copy it again from its source."},
	InvalidForScheme: {"Invalid form", "The link breaks the grammar of its scheme.", "Rewrite it as the message says."},
	MisspeltScheme:   {"Misspelt address", "The scheme looks like a slip of typing.", "Correct the part before the colon."},
	LocalPath:        {"Path on a computer", "The link is a path on a Windows computer.", "Publish the file and link to its web address."},

	Moved:              {"Moved", "The page has moved for good.", "Link to the new address."},
	Soft404:            {"Probably gone", "The server reports success, but shows a not-found page or its home page.", "Open the link; if the content is gone, replace it."},
	UnescapedCharacter: {"Unusual character", "The link has a character that browsers repair and other programs may not.", "Escape or remove the character."},
	PasswordInURL:      {"Password in link", "The link shows a password to every reader.", "Remove the password, and change it."},
	AboveRoot:          {"Too many ../", "The link has more .. than there are folders to leave.", "Remove the extra ../ parts."},
	Certificate:        {"Certificate", "The site's certificate expires within 14 days, or lacks an intermediate.", "Renew it, and serve the full chain."},
	Insecure:           {"Not https", "The own site redirects from https to http, or the link uses http under --require-https.", "Link to the https address."},
	Orphan:             {"Page with no links to it", "No other page links to this page.", "Link to it, or remove it."},
	Parked:             {"Domain for sale", "The domain is for sale or has lapsed.", "Replace the link, or remove it."},
	RedirectChain:      {"Long redirect chain", "The own site redirects four times or more on the way.", "Link to the page itself, or shorten the chain."},
	UndefinedReference: {"Undefined reference", "A Markdown reference has no definition, so it shows as brackets.", "Define it, or correct its label."},

	Blocked:     {"Robots turned away", "The site turns robots away, or wants a login.", "Open the link in a browser, or --exclude the site."},
	RateLimited: {"Too many requests", "The site kept asking for fewer requests.", "Try again later, or set --rate-limit."},
	TooLarge:    {"Too large", "The page or link is past a size limit, so it was not read whole.", "Split the page, or check it by hand."},
	Unreadable:  {"Unreadable", "The file could not be read or parsed, so its links were not checked.", "Mend the file or its permissions, or use --exclude-path."},
	RemoteFile:  {"File elsewhere", "The file is on another computer.", "Check it from that network, or publish it."},
	OutsideSite: {"Outside the site", "The link leaves the path given by --site-url.", "Add the site's prefix to the link, or run without --offline."},
	NoNetwork:   {"No network", "This machine could not reach the network.", "Run again with a network, or use --offline."},
	Limit:       {"Not reached", "A limit or an interruption ended the run before this link.", "Raise the limit that the report names."},
	Login:       {"Login needed", "The link leads to a login page.", "On your own site, give --login or a fresh cookie."},
	Generated:   {"Made by the build", "Only the build makes the page or anchor.", "Check the built site too."},

	Scheme:     {"Not a web link", "Links of this scheme are judged by their form and not fetched.", "Nothing."},
	Offline:    {"Needs the network", "The link needs the network, and --offline is set.", "Nothing."},
	Excluded:   {"Left out", "A flag or a mark leaves the link out.", "Nothing."},
	Robots:     {"Forbidden by robots.txt", "The site's robots.txt forbids the request.", "On your own site, use --ignore-robots."},
	Unsafe:     {"Unsafe to request", "A remote page links to a local file or a more private address.", "Remove the link, or use --allow-private for addresses."},
	Post:       {"Form", "The address takes a POST, which linkvet never sends.", "Nothing."},
	InBaseline: {"Already known", "The link fails, and the baseline knows of it.", "Mend it when you can, then run with --update-baseline."},
	Dump:       {"Only listed", "The link was listed and not checked, since --dump is set.", "Nothing."},
	Action:     {"May change something", "Requesting it may change something.", "If it only shows a page, use --allow-action."},
	View:       {"View of a page", "It shows another page again: sorted, filtered, in print or as it once was.", "Nothing."},
	Trap:       {"Endless series", "It is one of an endless series of pages with nothing new.", "Nothing."},
	Template:   {"Placeholder", "The link is a placeholder that a program fills in, or the file is a template, a bundler's input or a test fixture.", "To check such a file, name it as an input."},
	Example:    {"Example address", "A source shows an address for examples, or one on the reader's own computer.", "To check it, use --include."},
	Unchanged:  {"Not part of the change", "The link was there, and no better, before the change that --since looks at.", "Nothing."},
}

// Reasons returns every reason, sorted.
func Reasons() []Reason { return slices.Sorted(maps.Keys(explanations)) }

// Label is the reason as a heading of a few words.
func (r Reason) Label() string { return explanations[r].label }

// Meaning says in a sentence what the reason stands for.
func (r Reason) Meaning() string { return explanations[r].meaning }

// Advice says in a sentence what to do about a link with this reason.
func (r Reason) Advice() string { return explanations[r].advice }
