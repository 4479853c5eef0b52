// Package relay stands between a program and its Kubernetes API server. It shows a test each write once
// that has been applied, and can lose the reply or make watches lag.
package relay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
)

// Write is a change that an API server has accepted.
type Write struct {
	Verb string
	// Resource is a plural, with any subresource: "pods/eviction".
	Resource string
	// Name is empty for a creation.
	Name string
}

func (w Write) String() string { return w.Verb + " " + path.Join(w.Resource, w.Name) }

// Broken is a lag that ends a watch with its next event, and lets no other begin, nor any list.
const Broken time.Duration = -1

// Hooks decide what the program gets to see.
type Hooks struct {
	// Applied hears of each write before the program does. If it returns false, the reply is lost.
	// Leases do not count.
	Applied func(Write) (deliver bool)
	// Lag says how far the watches of a resource are now to be behind.
	Lag func(resource string) time.Duration
}

// Relay is a running relay.
type Relay struct {
	// URL is on loopback. Its callers need no credential.
	URL string

	hooks  Hooks
	server *httptest.Server
	proxy  httputil.ReverseProxy
	stop   context.CancelFunc
}

var (
	requestParser = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
	errLost       = errors.New("lost in the relay")
)

// Start relays to the server of config, as its user.
func Start(config *rest.Config, hooks Hooks) (*Relay, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, fmt.Errorf("the API server's address: %w", err)
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	r := &Relay{hooks: hooks}
	r.proxy = httputil.ReverseProxy{
		Transport:      transport,
		Rewrite:        func(request *httputil.ProxyRequest) { request.SetURL(target) },
		ModifyResponse: r.inspect,
		// The program is to see a broken connection, as it would without a relay.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
		ErrorLog:     log.New(io.Discard, "", 0),
	}
	var running context.Context
	running, r.stop = context.WithCancel(context.Background())
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		ctx, cancel := context.WithCancel(request.Context())
		defer cancel()
		defer context.AfterFunc(running, cancel)()
		r.proxy.ServeHTTP(w, request.WithContext(ctx))
	}))
	r.URL = r.server.URL
	return r, nil
}

// Close ends all connections.
func (r *Relay) Close() {
	r.stop()
	r.server.Close()
}

func (r *Relay) inspect(response *http.Response) error {
	info, err := requestParser.NewRequestInfo(response.Request)
	if err != nil {
		return err
	}
	if (info.Verb == "watch" || info.Verb == "list") && r.hooks.Lag(info.Resource) == Broken {
		// After a mere broken connection, client-go would go on trying to resume its watch, and never list again.
		_ = response.Body.Close()
		response.StatusCode, response.Header, response.Body, response.ContentLength = http.StatusServiceUnavailable, http.Header{}, http.NoBody, 0
		return nil
	}
	if info.Verb == "watch" {
		response.Body = delay(response.Request.Context(), response.Body, func() time.Duration { return r.hooks.Lag(info.Resource) })
	}
	if write, ok := writeOf(info, response.StatusCode); ok && !r.hooks.Applied(write) {
		return errLost
	}
	return nil
}

func writeOf(info *request.RequestInfo, status int) (Write, bool) {
	reads := info.Verb == "get" || info.Verb == "list" || info.Verb == "watch"
	return Write{Verb: info.Verb, Resource: path.Join(info.Resource, info.Subresource), Name: info.Name},
		info.IsResourceRequest && !reads && info.Resource != "leases" && status < http.StatusMultipleChoices
}
