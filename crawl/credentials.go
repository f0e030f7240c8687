package crawl

import "github.com/linkvet/linkvet/uriresolve"

var noHostOptions HostOptions

// optionsFor returns the settings of a URL's host.
func (o *Options) optionsFor(u uriresolve.URL) *HostOptions {
	if options, ok := o.Hosts[u.Origin()]; ok {
		return &options
	}
	options, ok := o.Hosts[u.HostPort()]
	if !ok {
		return &noHostOptions
	}
	if u.Scheme() != "https" && u.HostPort() == u.Host() {
		options.Header = nil // any page could link to http: and so bare the secret
	}
	return &options
}
