package sandbox

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// webhookIdleTimeout is how long a connection to a webhook is kept for the next call. It is well below the times after
// which controller-runtime's server closes one: 90 seconds since the last call, or 32 if there has been none.
const webhookIdleTimeout = 15 * time.Second

// services stands in for the cluster network. As the API server's HTTPS proxy it connects
// Services to local ports, so webhook configurations and CRDs stay exactly as they are shipped.
//
// It passes on calls, not bytes. The API server keeps an idle connection for as long as Cluster API and ASO do, and does
// not repeat a call that crosses their closing it. With a server in between, each connection is closed by its client.
type services struct {
	authority *authority
	// proxy takes the API server's CONNECT requests, and leads them to front, which serves every Service.
	proxy, front *httptest.Server
	// addresses has each Service's "address:port" as a key.
	addresses sync.Map
	// webhooks maps a Service's DNS name to the http.Handler that calls its program.
	webhooks sync.Map
}

func newServices(a *authority) *services {
	s := &services{authority: a}
	s.front = httptest.NewUnstartedServer(http.HandlerFunc(s.call))
	s.front.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.front.TLS = &tls.Config{GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) { return a.sign(hello.ServerName) }}
	s.front.StartTLS()
	s.proxy = httptest.NewServer(http.HandlerFunc(s.connect))
	return s
}

func (s *services) close() {
	s.proxy.Close()
	s.front.Close()
}

// route leads a Service to a local port, where a program must show a certificate for the Service's name.
func (s *services) route(service *corev1.Service, port int) {
	name := service.Name + "." + service.Namespace + ".svc"
	s.webhooks.Store(name, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "https", loopback(port) },
		Transport: &http.Transport{
			TLSClientConfig: s.authority.clientConfig(name), IdleConnTimeout: webhookIdleTimeout, MaxIdleConnsPerHost: 100, DisableCompression: true,
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
		ErrorLog: s.front.Config.ErrorLog,
	})
	s.addresses.Store(fmt.Sprint(service.Spec.ClusterIP, ":", service.Spec.Ports[0].Port), true)
}

func (s *services) connect(w http.ResponseWriter, r *http.Request) {
	if _, ok := s.addresses.Load(r.Host); !ok || r.Method != http.MethodConnect {
		http.Error(w, "no program in the sandbox serves "+r.Host, http.StatusBadGateway)
		return
	}
	front, err := net.Dial("tcp", s.front.Listener.Addr().String())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	caller, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = front.Close()
		return
	}
	// From here on, any error means that one side has gone, and the other is to learn of it.
	_, _ = io.WriteString(caller, "HTTP/1.1 200 OK\r\n\r\n")
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go relay(front, caller)
	relay(caller, front)
}

func (s *services) call(w http.ResponseWriter, r *http.Request) {
	webhook, ok := s.webhooks.Load(r.TLS.ServerName)
	if !ok {
		http.Error(w, "no program in the sandbox serves "+r.TLS.ServerName, http.StatusBadGateway)
		return
	}
	// Go's server closes a request's body once the answer begins. A transport that is still reading it would drop the answer.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	webhook.(http.Handler).ServeHTTP(w, r)
}
