package azuresim

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
)

// tunnels hands the connections that the proxy accepts to the TLS server.
type tunnels struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func newTunnels(addr net.Addr) *tunnels {
	return &tunnels{addr: addr, conns: make(chan net.Conn), closed: make(chan struct{})}
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.conns:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error {
	t.once.Do(func() { close(t.closed) })
	return nil
}

func (t *tunnels) Addr() net.Addr { return t.addr }

// proxy accepts tunnels to the simulated hosts. It never dials anything.
func (c *cloud) proxy(t *tunnels) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower(r.URL.Hostname())
		var reachable bool
		c.locked(func() { reachable = environmentOfHost(host) != nil || c.reachable(host) != nil })
		if r.Method != http.MethodConnect || r.URL.Port() != "443" || !reachable {
			http.Error(w, "azuresim cannot reach that host, and forwards nothing", http.StatusBadGateway)
			return
		}
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if _, err := conn.Write([]byte("HTTP/1.1 200 Connection established\r\n\r\n")); err == nil {
			select {
			case t.conns <- conn:
				return
			case <-t.closed:
			}
		}
		_ = conn.Close() // The caller or the simulator has already gone.
	})
}

func (c *cloud) tlsConfig() *tls.Config {
	return &tls.Config{
		ClientAuth: tls.RequestClientCert,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			c.mu.Lock()
			defer c.mu.Unlock()
			host := strings.ToLower(hello.ServerName)
			if environmentOfHost(host) != nil {
				return c.ca.serverCertificate(host)
			}
			if server := c.reachable(host); server != nil {
				return server.ca.serverCertificate(host)
			}
			return nil, fmt.Errorf("host %q is not simulated", host)
		},
	}
}

func (c *cloud) serveHost(w http.ResponseWriter, r *http.Request) {
	host := strings.ToLower(r.TLS.ServerName)
	switch env := environmentOfHost(host); {
	case env == nil:
		c.serveKubernetes(w, r, host)
	case host == env.armHost:
		c.serveProgram(w, r, env)
	default:
		c.serveEntra(w, r, env)
	}
}
