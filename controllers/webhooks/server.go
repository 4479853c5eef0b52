package webhooks

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

// idleTimeout is how long a connection may wait for a call, be it the first or the next. It is longer than the 90 seconds for
// which the API server keeps one. The API server does not repeat a call that crosses our closing the connection: it refuses the edit.
const idleTimeout = 2 * time.Minute

// server is controller-runtime's webhook server with idleTimeout, for which that has no option.
type server struct {
	webhook.Server
	options   webhook.Options
	listening atomic.Bool
}

// NewServer returns the server for the webhooks. Of the options it takes Host, Port, CertDir and TLSOpts. A negative port turns it off.
func NewServer(options webhook.Options) webhook.Server {
	if options.Port < 0 {
		return webhook.NewServer(options)
	}
	options.Port, options.WebhookMux = cmp.Or(options.Port, webhook.DefaultPort), http.NewServeMux()
	return &server{Server: webhook.NewServer(options), options: options}
}

// Start implements webhook.Server.
func (s *server) Start(ctx context.Context) error {
	certificate, err := certwatcher.New(filepath.Join(s.options.CertDir, "tls.crt"), filepath.Join(s.options.CertDir, "tls.key"))
	if err != nil {
		return err
	}
	config := &tls.Config{GetCertificate: certificate.GetCertificate}
	for _, option := range s.options.TLSOpts {
		option(config)
	}
	listener, err := tls.Listen("tcp", net.JoinHostPort(s.options.Host, strconv.Itoa(s.options.Port)), config)
	if err != nil {
		return err
	}
	s.listening.Store(true)
	serving := &manager.Server{
		Name: "webhook", Listener: listener, ShutdownTimeout: new(time.Minute),
		Server: &http.Server{Handler: s.options.WebhookMux, IdleTimeout: idleTimeout, ReadHeaderTimeout: idleTimeout},
	}
	go func() {
		// The certificate that has been read still serves, so this must not end the manager.
		if err := certificate.Start(ctx); err != nil {
			log.FromContext(ctx).Error(err, "Cannot watch the webhook's certificate: restart the manager when it has been renewed")
		}
	}()
	return serving.Start(ctx)
}

// StartedChecker implements webhook.Server. A server that stops listening ends the manager, so the check need not connect to it.
func (s *server) StartedChecker() healthz.Checker {
	return func(*http.Request) error {
		if !s.listening.Load() {
			return errors.New("the webhook server has not started yet")
		}
		return nil
	}
}
