package fetch

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// classifyTLS returns nil for an error that is not about TLS.
func classifyTLS(err error) *Failure {
	if failed, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return classifyCertificate(failed)
	}
	if errors.As(err, new(tls.RecordHeaderError)) || errors.Is(err, http.ErrSchemeMismatch) {
		return broken(HostGone, report.TLS, "the server does not speak TLS on this port")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "remote error" && strings.Contains(op.Err.Error(), "certificate") {
		return unverified(HostGone, report.Blocked, "the server wants a client certificate")
	}
	if strings.Contains(err.Error(), "negative serial number") { // the command is built to accept one, and another program may not be
		return unverified(HostGone, report.TLS, "the certificate has a negative serial number, which browsers pass over")
	}
	if strings.Contains(err.Error(), "tls: ") {
		return broken(HostDown, report.TLS, "no secure connection could be agreed")
	}
	return nil
}

func classifyCertificate(err *tls.CertificateVerificationError) *Failure {
	chain := err.UnverifiedCertificates
	leaf, last := chain[0], chain[len(chain)-1]
	wrongName, _ := errors.AsType[x509.HostnameError](err.Err)
	var message string
	switch now := time.Now(); {
	case errors.As(err.Err, new(x509.SystemRootsError)):
		return unverified(HostGone, report.TLS, "this machine has no certificate authorities (--ca-file gives some)")
	case now.After(leaf.NotAfter):
		message = "the certificate expired on " + leaf.NotAfter.UTC().Format(time.DateOnly)
	case now.Before(leaf.NotBefore):
		message = "the certificate is not valid until " + leaf.NotBefore.UTC().Format(time.DateOnly)
	case wrongName.Host != "" && len(leaf.DNSNames) > 0:
		message = "the certificate is for " + leaf.DNSNames[0] + ", not for " + wrongName.Host
	case wrongName.Host != "":
		message = "the certificate is not for " + wrongName.Host
	case selfIssued(leaf):
		message = "the certificate is self-signed"
	case !errors.As(err.Err, new(x509.UnknownAuthorityError)):
		message = "the certificate is not valid"
	case len(last.IssuingCertificateURL) > 0 && !selfIssued(last):
		// Fetching the issuer did not help, but a browser may have it cached or built in.
		return unverified(HostGone, report.TLS, "the server omits an intermediate certificate, which could not be fetched")
	default:
		message = "the certificate is from an authority that is not trusted"
	}
	return broken(HostGone, report.TLS, message)
}

func selfIssued(c *x509.Certificate) bool { return bytes.Equal(c.RawIssuer, c.RawSubject) }

// completeChain fetches the intermediates that a server left out, as Chrome
// does (RFC 5280 §4.2.2.1). If they lead to a trusted root, it returns
// authorities that will do for this server.
func (n *Network) completeChain(ctx context.Context, err error, reach Zone) *x509.CertPool {
	failed, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || !errors.As(failed.Err, new(x509.UnknownAuthorityError)) {
		return nil
	}
	chain := failed.UnverifiedCertificates
	options := x509.VerifyOptions{Roots: n.config.RootCAs, Intermediates: x509.NewCertPool()}
	for _, c := range chain[1:] {
		options.Intermediates.AddCert(c)
	}
	// A server may also send an intermediate that is not its own.
	for _, c := range []*x509.Certificate{chain[0], chain[len(chain)-1]}[:min(len(chain), 2)] {
		for range 3 {
			if c = n.fetchIssuer(ctx, c, reach); c == nil {
				break
			}
			options.Intermediates.AddCert(c)
			if verified, err := chain[0].Verify(options); err == nil {
				issuer := x509.NewCertPool()
				issuer.AddCert(verified[0][1])
				return issuer
			}
		}
	}
	return nil
}

func (n *Network) fetchIssuer(ctx context.Context, c *x509.Certificate, reach Zone) *x509.Certificate {
	if len(c.IssuingCertificateURL) == 0 {
		return nil
	}
	u, _ := uriresolve.Parse(c.IssuingCertificateURL[0])
	if u.Scheme() != "http" {
		return nil
	}
	response := n.fetchHTTP(ctx, Request{URL: u, Reach: reach})
	defer response.Close()
	der, _ := response.Read()
	if block, _ := pem.Decode(der); block != nil {
		der = block.Bytes
	}
	issuer, _ := x509.ParseCertificate(bytes.Clone(der))
	return issuer
}

// Authorities returns the system's certificate authorities with those in PEM text, or nil for no text.
func Authorities(pem string) (*x509.CertPool, error) {
	if pem == "" {
		return nil, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool() // the text is then all that there is
	}
	if !pool.AppendCertsFromPEM([]byte(pem)) {
		return nil, errors.New("it holds no certificate in PEM form")
	}
	return pool, nil
}
