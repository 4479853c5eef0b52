package sandbox

import (
	"bytes"
	"context"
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
	// proxy takes the API server's CONNECT requests, and hands their connections to front, which serves every Service.
	proxy   *httptest.Server
	front   *http.Server
	tunnels *tunnels
	// certificates maps a Service's "address:port" to its *tls.Certificate.
	certificates sync.Map
	// webhooks maps a Service's DNS name to the http.Handler that calls its program.
	webhooks sync.Map
}

// tunnels is a net.Listener for the connections that the proxy has taken over.
type tunnels struct {
	address     net.Addr
	connections chan net.Conn
	open        context.Context
	close       context.CancelFunc
}

func (t *tunnels) Addr() net.Addr { return t.address }
func (t *tunnels) Close() error   { t.close(); return nil }

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case connection := <-t.connections:
		return connection, nil
	case <-t.open.Done():
		return nil, net.ErrClosed
	}
}

func newServices(a *authority) *services {
	s := &services{authority: a, tunnels: &tunnels{connections: make(chan net.Conn)}}
	s.tunnels.open, s.tunnels.close = context.WithCancel(context.Background())
	s.front = &http.Server{Handler: http.HandlerFunc(s.call), ErrorLog: log.New(io.Discard, "", 0)}
	s.proxy = httptest.NewServer(http.HandlerFunc(s.connect))
	s.tunnels.address = s.proxy.Listener.Addr()
	go func() { _ = s.front.Serve(s.tunnels) }() // It ends when it is closed.
	return s
}

func (s *services) close() {
	s.proxy.Close()
	_ = s.front.Close()
}

// route leads a Service to a local port, where a program must show a certificate for the Service's name.
func (s *services) route(service *corev1.Service, port int) error {
	name := service.Name + "." + service.Namespace + ".svc"
	s.webhooks.Store(name, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "https", loopback(port) },
		Transport: &http.Transport{
			TLSClientConfig: s.authority.clientConfig(name), IdleConnTimeout: webhookIdleTimeout, MaxIdleConnsPerHost: 100, DisableCompression: true,
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
		ErrorLog: s.front.ErrorLog,
	})
	certificate, err := s.authority.sign(name)
	if err == nil {
		s.certificates.Store(fmt.Sprint(service.Spec.ClusterIP, ":", service.Spec.Ports[0].Port), certificate)
	}
	return err
}

func (s *services) connect(w http.ResponseWriter, r *http.Request) {
	certificate, ok := s.certificates.Load(r.Host)
	if !ok || r.Method != http.MethodConnect {
		http.Error(w, "no program in the sandbox serves "+r.Host, http.StatusBadGateway)
		return
	}
	caller, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(caller, "HTTP/1.1 200 OK\r\n\r\n") // If the caller has gone, the handshake fails too.
	select {
	case s.tunnels.connections <- tls.Server(caller, &tls.Config{Certificates: []tls.Certificate{*certificate.(*tls.Certificate)}}):
	case <-s.tunnels.open.Done():
		_ = caller.Close()
	}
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
