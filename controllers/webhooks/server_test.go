package webhooks

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

func TestTheAPIServerGivesUpAnIdleConnectionBeforeWeDo(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(os.WriteFile(filepath.Join(dir, "tls.crt"), certificate, 0o600)).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, "tls.key"), key, 0o600)).To(gomega.Succeed())
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	// The API server's transports get these defaults.
	transport := utilnet.SetTransportDefaults(&http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, NextProtos: []string{"http/1.1"}}})

	free, err := net.Listen("tcp", "127.0.0.1:0")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(free.Close()).To(gomega.Succeed())
	s := NewServer(webhook.Options{Host: "127.0.0.1", Port: free.Addr().(*net.TCPAddr).Port, CertDir: dir})
	served := make(chan *http.Server, 1)
	s.Register("/validate", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		served <- r.Context().Value(http.ServerContextKey).(*http.Server)
	}))
	g.Expect(s.StartedChecker()(nil)).NotTo(gomega.Succeed())
	ended := make(chan error, 1)
	go func() { ended <- s.Start(t.Context()) }()
	t.Cleanup(func() { g.Expect(<-ended).To(gomega.Succeed()) })
	g.Eventually(func() error { return s.StartedChecker()(nil) }, "1m").Should(gomega.Succeed())

	g.Expect((&http.Client{Transport: transport}).Get("https://" + free.Addr().String() + "/validate")).To(gomega.HaveHTTPStatus(http.StatusOK))
	server := <-served
	g.Expect(server.IdleTimeout).To(gomega.BeNumerically(">", transport.IdleConnTimeout))
	g.Expect(server.ReadHeaderTimeout).To(gomega.BeNumerically(">", transport.IdleConnTimeout), "for a connection that has had no call")
}
