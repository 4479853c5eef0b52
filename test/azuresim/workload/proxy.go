package workload

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httputil"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/endpoints/request"
)

var requestParser = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

// call is one request to a cluster's API.
type call struct {
	*request.RequestInfo
	tenant *tenant
}

func (c call) isFor(coreResource string) bool { return c.APIGroup == "" && c.Resource == coreResource }

func (c call) readsMany() bool { return c.Verb == "list" || c.Verb == "watch" }

// serve answers a request from the tenant's share of the backing server. It returns an error only
// before it has written anything.
func (c *Clusters) serve(t *tenant, w http.ResponseWriter, r *http.Request) error {
	if strings.TrimSuffix(r.URL.Path, "/") == "/version" {
		writeJSON(w, http.StatusOK, versionInfo(*t.version.Load()))
		return nil
	}
	info, err := requestParser.NewRequestInfo(r)
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(t.alive, cancel)()
	r = r.Clone(ctx)
	r.Header.Del("Authorization")   // or the transport would not add its own
	r.Header.Del("Accept-Encoding") // so that the transport decompresses

	proxy := httputil.ReverseProxy{
		Transport:    c.transport,
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(c.server) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { writeError(w, err) },
	}
	// Discovery, OpenAPI and health are the same for every cluster.
	if info.IsResourceRequest {
		current := call{RequestInfo: info, tenant: t}
		if err := c.prepare(ctx, current); err != nil {
			return err
		}
		if err := current.translateRequest(r); err != nil {
			return apierrors.NewBadRequest(err.Error())
		}
		proxy.ModifyResponse = current.translateResponse
	}
	proxy.ServeHTTP(w, r)
	return nil
}

// prepare refuses a call that would reach outside its cluster, and creates what the others expect
// a cluster to have.
func (c *Clusters) prepare(ctx context.Context, current call) error {
	resource := schema.GroupResource{Group: current.APIGroup, Resource: current.Resource}
	switch {
	case current.isFor("nodes"):
		if current.Name == "" || current.readsMany() {
			return nil
		}
		// A Node that does not exist is left to the server, as an apply may create it.
		node, err := c.core.Nodes().Get(ctx, current.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		if err == nil && node.Labels[tenantLabel] != current.tenant.key {
			return apierrors.NewNotFound(resource, current.Name)
		}
		return err
	case current.Namespace != "", current.readsMany(), current.isFor("namespaces") && current.Verb == "create":
		return c.ensureNamespaces(ctx, current.tenant)
	case current.Verb == "get":
		return apierrors.NewNotFound(resource, current.Name)
	default:
		return apierrors.NewForbidden(resource, current.Name, errors.New("a simulated cluster holds only Nodes, namespaces and what is in them"))
	}
}

func versionInfo(full string) version.Info {
	major, rest, _ := strings.Cut(full, ".")
	minor, _, _ := strings.Cut(rest, ".")
	return version.Info{Major: major, Minor: minor, GitVersion: "v" + full, Platform: "linux/amd64"}
}

func writeError(w http.ResponseWriter, err error) {
	known, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		known = apierrors.NewServiceUnavailable(err.Error())
	}
	status := known.Status()
	status.APIVersion, status.Kind = "v1", "Status"
	writeJSON(w, int(status.Code), status)
}

func writeJSON(w http.ResponseWriter, code int, body any) {
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}
