package sandbox

import (
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// clusterHeader names the simulated cluster that a detoured request is for.
const clusterHeader = "Sandbox-Cluster"

// Detour sends the managers' requests to a simulated cluster, once they are authenticated, to a loopback URL.
// What listens there is to pass them on to Azure.DetourEnd.
func (h Handle) Detour(clusterID, to string) error {
	return writeFile(h.detourPath(clusterID), []byte(to))
}

func (h Handle) detourPath(clusterID string) string {
	return filepath.Join(h.Azure.DetourDir, strings.ToLower(clusterID), "url")
}

// detours is the simulated clusters, with the detours that any process has asked for.
type detours struct {
	azuresim.Clusters
	handle Handle
}

// Handler implements azuresim.Clusters.
func (d detours) Handler(id string) http.Handler {
	direct := d.Clusters.Handler(id)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		to, err := os.ReadFile(d.handle.detourPath(id))
		if err != nil || !strings.HasPrefix(r.UserAgent(), filepath.Base(d.handle.ManagerPath)+"/") {
			direct.ServeHTTP(w, r)
			return
		}
		proxy := httputil.ReverseProxy{
			Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(&url.URL{Scheme: "http", Host: strings.TrimPrefix(string(to), "http://")})
				r.Out.Header.Set(clusterHeader, id)
			},
			// A connection that breaks on the detour breaks for the manager too.
			ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
			ErrorLog:     log.New(io.Discard, "", 0),
		}
		proxy.ServeHTTP(w, r)
	})
}

// ServeHTTP is the end of every detour.
func (d detours) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.Clusters.Handler(r.Header.Get(clusterHeader)).ServeHTTP(w, r)
}
