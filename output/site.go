package output

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

func isPath(input string) bool { return input != "-" && !strings.Contains(input, "://") }

// siteName says what was checked: the published address, or else the inputs.
func siteName(r *report.Report) string {
	const most = 3
	var names []string
	for _, input := range r.Inputs[:min(len(r.Inputs), most)] {
		if input == "-" {
			input = report.StandardInput
		} else if full, err := filepath.Abs(input); err == nil && isPath(input) && strings.Trim(input, `./\`) == "" {
			input = filepath.Base(full)
		}
		names = append(names, input)
	}
	if rest := len(r.Inputs) - most; rest > 0 {
		names = append(names, report.Number(rest)+" more")
	}
	return cmp.Or(r.SiteURL, sentenceList(names))
}

// siteOrigin returns the scheme and host of the site, or "" if it has no address or several.
func siteOrigin(r *report.Report) string {
	u, err := url.Parse(siteName(r))
	if err != nil || u.Host == "" || r.SiteURL == "" && len(r.Inputs) > 1 {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// homeTitle returns the title of the first page of a run's only input, if that was read.
func homeTitle(r *report.Report) string {
	if len(r.Inputs) != 1 {
		return ""
	}
	input := r.Inputs[0]
	return cmp.Or(r.Page(input), r.Page(input+"/"), r.Page(path.Join(filepath.ToSlash(input), "index.html")), &report.Page{}).Title
}

// A siteFolder holds all local inputs. Its own path means nothing to a report's reader, and would match every search.
type siteFolder string

func siteFolderOf(r *report.Report) siteFolder {
	top := ""
	for _, input := range r.Inputs {
		full, err := filepath.Abs(input)
		if err != nil || !isPath(input) {
			continue
		}
		for top = cmp.Or(top, full); top != filepath.Dir(top); top = filepath.Dir(top) {
			info, err := os.Stat(top)
			if _, holds := files.Below(top, full); holds && err == nil && info.IsDir() {
				break
			}
		}
	}
	return siteFolder(top)
}

// page returns the name of a page as a person reads it: from the site's folder, unless it is far from that.
func (top siteFolder) page(name string) string {
	if !(report.Source{Page: name}).OnDisk() {
		return top.address(name)
	}
	if full, err := filepath.Abs(name); err == nil {
		if short, err := filepath.Rel(string(top), full); err == nil && !strings.HasPrefix(filepath.ToSlash(short), "../../") {
			name = filepath.ToSlash(short)
		}
	}
	return report.Printable(name)
}

// address returns a URL as a person reads it: without escapes, and from the site's folder if it is a file.
func (top siteFolder) address(link string) string {
	if !strings.HasPrefix(link, "file:") {
		return unescape(link)
	}
	end := strings.IndexAny(link+"?", "?#")
	file, ok := fetch.FilePath(uriresolve.URL(link[:end]))
	if !ok {
		return unescape(link)
	}
	name := top.page(file)
	if strings.HasSuffix(link[:end], "/") {
		name += "/"
	}
	return name + unescape(link[end:])
}

func unescape(link string) string {
	if plain, err := url.PathUnescape(link); err == nil && utf8.ValidString(plain) {
		link = plain
	}
	return report.Printable(link)
}

// webURL returns the link if a report may offer to open it, and else "".
func webURL(link string) string {
	if scheme, _, _ := strings.Cut(link, "://"); scheme == "http" || scheme == "https" || scheme == "ftp" {
		return link
	}
	return ""
}
