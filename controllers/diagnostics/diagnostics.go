// Package diagnostics serves metrics and profiles, with the flags that Cluster API's providers have for that.
//
// Cluster API's own package for this links in the API server's libraries. Their use of templates keeps the linker
// from dropping any method, which adds a third to the manager's binary and to its resident memory.
package diagnostics

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/pprof"
	"strings"

	"github.com/spf13/pflag"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/logs"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Flags configure the diagnostics endpoint, and TLS there and in the webhook server.
type Flags struct {
	address    string
	insecure   bool
	minVersion string
	ciphers    []string
	curves     []int32
}

// AddTo declares the flags.
func (f *Flags) AddTo(fs *pflag.FlagSet) {
	fs.StringVar(&f.address, "diagnostics-address", ":8443", "Address at which authorized callers get metrics and profiles, and set the verbosity.")
	fs.BoolVar(&f.insecure, "insecure-diagnostics", false, "Serve only metrics there, over HTTP and to anyone.")
	fs.StringVar(&f.minVersion, "tls-min-version", "VersionTLS12", "Oldest TLS version to serve: "+strings.Join(cliflag.TLSPossibleVersions(), ", ")+".")
	fs.StringSliceVar(&f.ciphers, "tls-cipher-suites", nil, "Cipher suites to serve, in place of Go's: "+strings.Join(cliflag.PreferredTLSCipherNames(), ", ")+".")
	fs.Int32SliceVar(&f.curves, "tls-curve-preferences", nil, "Key exchanges to serve, in place of Go's, by their numbers in crypto/tls.")
}

// Server returns the endpoint's options. Their TLSOpts are for the webhook server too.
func (f *Flags) Server() (metricsserver.Options, error) {
	version, versionErr := cliflag.TLSVersion(f.minVersion)
	ciphers, cipherErr := cliflag.TLSCipherSuites(f.ciphers)
	curves, curveErr := cliflag.TLSCurvePreferences(f.curves)
	if err := errors.Join(versionErr, cipherErr, curveErr); err != nil {
		return metricsserver.Options{}, fmt.Errorf("reading the --tls flags, whose values --help lists: %w", err)
	}
	options := metricsserver.Options{BindAddress: f.address, TLSOpts: []func(*tls.Config){func(config *tls.Config) {
		config.MinVersion, config.CipherSuites, config.CurvePreferences = version, ciphers, curves
	}}}
	if f.insecure {
		return options, nil
	}
	options.SecureServing, options.FilterProvider = true, newGuard
	options.ExtraHandlers = map[string]http.Handler{
		"/debug/flags/v":       http.HandlerFunc(setVerbosity),
		"/debug/pprof/":        http.HandlerFunc(pprof.Index),
		"/debug/pprof/cmdline": http.HandlerFunc(pprof.Cmdline),
		"/debug/pprof/profile": http.HandlerFunc(pprof.Profile),
		"/debug/pprof/symbol":  http.HandlerFunc(pprof.Symbol),
		"/debug/pprof/trace":   http.HandlerFunc(pprof.Trace),
	}
	return options, nil
}

func setVerbosity(w http.ResponseWriter, r *http.Request) {
	const longestLevel = 16
	if r.Method != http.MethodPut {
		http.Error(w, "PUT a level, such as 4", http.StatusNotAcceptable)
		return
	}
	level, err := io.ReadAll(http.MaxBytesReader(w, r.Body, longestLevel))
	var done string
	if err == nil {
		done, err = logs.GlogSetter(string(level))
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = fmt.Fprintln(w, done) // It fails only if the caller has gone.
}
