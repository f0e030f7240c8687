package testsite

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"testing"
	"time"
)

// Certificate makes a certificate for 127.0.0.1 that can sign others. It is
// self-signed if issuer is nil, and edit may change it before it is signed.
func Certificate(t testing.TB, issuer *tls.Certificate, edit func(*x509.Certificate)) *tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: rand.Text()},
		NotBefore: time.Now().AddDate(-1, 0, 0), NotAfter: time.Now().AddDate(1, 0, 0),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:        true, BasicConstraintsValid: true,
	}
	if edit != nil {
		edit(template)
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	must(t, err)
	leaf, err := x509.ParseCertificate(der)
	must(t, err)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

// Authority returns a root certificate and a pool that trusts it alone.
func Authority(t testing.TB) (*tls.Certificate, *x509.CertPool) {
	root, pool := Certificate(t, nil, nil), x509.NewCertPool()
	pool.AddCert(root.Leaf)
	return root, pool
}

// NewTLS starts a server that speaks HTTP/2 and HTTP/1.1.
func NewTLS(t testing.TB, certificate *tls.Certificate) *Server {
	s := unstarted(t)
	s.EnableHTTP2 = true
	s.TLS = &tls.Config{Certificates: []tls.Certificate{*certificate}, NextProtos: []string{"h2", "http/1.1"}}
	s.StartTLS()
	return s
}
