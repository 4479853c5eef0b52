package sandbox

import (
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestACallerKeepsItsConnectionWhateverAWebhookDoesWithItsOwn(t *testing.T) {
	const name = "hooks.system.svc"
	g := gomega.NewWithT(t)
	a, err := newAuthority(filepath.Join(t.TempDir(), "ca.crt"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	s := newServices(a)
	t.Cleanup(s.close)

	// serve starts a webhook that echoes one call on each connection, and leads the Service to it.
	serve := func(certifiedName string) {
		cert, err := a.sign(certifiedName)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		webhook := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
		webhook.TLS, webhook.Config.ErrorLog = &tls.Config{Certificates: []tls.Certificate{*cert}}, log.New(io.Discard, "", 0)
		webhook.Config.SetKeepAlivesEnabled(false)
		webhook.StartTLS()
		t.Cleanup(webhook.Close)
		g.Expect(s.route(&corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "hooks"},
			Spec:       corev1.ServiceSpec{ClusterIP: "127.0.0.1", Ports: []corev1.ServicePort{{Port: 443}}},
		}, webhook.Listener.Addr().(*net.TCPAddr).Port)).To(gomega.Succeed())
	}
	var connections atomic.Int32
	config := a.clientConfig(name)
	config.VerifyConnection = func(tls.ConnectionState) error { connections.Add(1); return nil }
	caller := &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: s.proxy.Listener.Addr().String()}), TLSClientConfig: config, MaxConnsPerHost: 1,
	}}
	call := func() (*http.Response, error) {
		return caller.Post("https://127.0.0.1:443/validate", "text/plain", strings.NewReader("review"))
	}

	serve(name)
	g.Expect(call()).To(gomega.HaveHTTPBody("review"))
	g.Expect(call()).To(gomega.HaveHTTPBody("review"))
	g.Expect(connections.Load()).To(gomega.BeEquivalentTo(1))

	serve("other.system.svc")
	g.Expect(call()).To(gomega.And(gomega.HaveHTTPStatus(http.StatusBadGateway), gomega.HaveHTTPBody(gomega.ContainSubstring("not "+name))))
}
