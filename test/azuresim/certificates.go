package azuresim

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"time"
)

// authority is a certificate authority: the simulator's own, or a cluster's.
type authority struct {
	*keyPair
	hosts map[string]*keyPair
}

type keyPair struct {
	tls.Certificate
	certPEM, keyPEM []byte
}

func newAuthority(name string) (*authority, error) {
	root, err := newKeyPair(&x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil)
	return &authority{keyPair: root, hosts: map[string]*keyPair{}}, err
}

func (p *Pod) authority() (*authority, error) {
	if p.CACert == nil {
		return newAuthority("azuresim")
	}
	root, err := tls.X509KeyPair(p.CACert, p.CAKey)
	return &authority{keyPair: &keyPair{Certificate: root, certPEM: p.CACert, keyPEM: p.CAKey}, hosts: map[string]*keyPair{}}, err
}

func (a *authority) serverCertificate(host string) (*tls.Certificate, error) {
	if a.hosts[host] == nil {
		pair, err := newKeyPair(&x509.Certificate{DNSNames: []string{host}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}, a.keyPair)
		if err != nil {
			return nil, err
		}
		a.hosts[host] = pair
	}
	return &a.hosts[host].Certificate, nil
}

// newKeyPair signs a new key with the issuer's, or with itself if there is no issuer.
func newKeyPair(template *x509.Certificate, issuer *keyPair) (*keyPair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("generating a key: %w", err)
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(2, 0, 0)
	template.KeyUsage |= x509.KeyUsageDigitalSignature
	parent, signer := template, any(key)
	if issuer != nil {
		parent, signer = issuer.Leaf, issuer.PrivateKey
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
	if err != nil {
		return nil, fmt.Errorf("signing a certificate: %w", err)
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, fmt.Errorf("encoding a key: %w", err)
	}
	pair := &keyPair{
		certPEM: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}),
		keyPEM:  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
	}
	pair.Certificate, err = tls.X509KeyPair(pair.certPEM, pair.keyPEM)
	return pair, err
}
