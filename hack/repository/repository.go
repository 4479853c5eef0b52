// Package repository assembles clusterctl repositories: the provider's release, and Cluster API's own
// for a sandbox that has no network.
package repository

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// Version is the version that a release has unless it is given another.
const Version = "v0.1.0"

// The image names in config/.
const (
	managerImage = "localhost/capaks-manager"
	asoImage     = "mcr.microsoft.com/k8s/azureserviceoperator"
)

// Release says what to call a release and its images. Every field has a default.
type Release struct {
	Version  string
	Image    string
	ASOImage string
}

// Provider is a provider's entry in clusterctl's configuration file.
type Provider struct {
	Name string `json:"name"`
	Type string `json:"type"`
	URL  string `json:"url"`
}

// Pinned returns name:version, as "clusterctl init" takes it.
func (p Provider) Pinned() string {
	return p.Name + ":" + filepath.Base(filepath.Dir(p.URL))
}

// Write writes the release into base/infrastructure-aks/<version>, replacing what is there.
func (r Release) Write(ctx context.Context, tools *toolchain.Toolchain, base string) (Provider, error) {
	r.Version = cmp.Or(r.Version, Version)
	if err := checkSeries(filepath.Join(tools.Root, "metadata.yaml"), r.Version); err != nil {
		return Provider{}, err
	}
	components, err := r.components(ctx, tools)
	if err != nil {
		return Provider{}, err
	}
	templates, err := filepath.Glob(filepath.Join(tools.Root, "templates", "*.yaml"))
	if err != nil {
		return Provider{}, err
	}
	path := filepath.Join(base, "infrastructure-aks", r.Version, "infrastructure-components.yaml")
	err = writeFolder(path, components, append(templates, filepath.Join(tools.Root, "metadata.yaml")))
	return Provider{Name: "aks", Type: "InfrastructureProvider", URL: path}, err
}

func (r Release) components(ctx context.Context, tools *toolchain.Toolchain) ([]byte, error) {
	aso, err := tools.Module(ctx, toolchain.ASOModule)
	if err != nil {
		return nil, err
	}
	provider, err := kustomize(ctx, tools, filepath.Join(tools.Root, "config", "default"))
	if err != nil {
		return nil, err
	}
	if provider, err = setImage(provider, managerImage+":dev", cmp.Or(r.Image, managerImage+":"+r.Version)); err != nil {
		return nil, err
	}
	operator, err := kustomize(ctx, tools, filepath.Join(tools.Root, "config", "aso"))
	if err != nil {
		return nil, err
	}
	if operator, err = setImage(operator, asoImage, cmp.Or(r.ASOImage, asoImage+":"+aso.Version)); err != nil {
		return nil, err
	}
	generated, err := asoManifests(ctx, tools, aso)
	if err != nil {
		return nil, err
	}
	return slices.Concat(provider, []byte("---\n"), operator, generated), nil
}

// ClusterAPI returns a repository, in the cache, of the pinned version of Cluster API's core.
func ClusterAPI(ctx context.Context, tools *toolchain.Toolchain) (Provider, error) {
	module, err := tools.Module(ctx, toolchain.ClusterAPIModule)
	if err != nil {
		return Provider{}, err
	}
	path := filepath.Join("cluster-api", module.Version, "core-components.yaml")
	dir, err := tools.Cached(ctx, "cluster-api-repository", []string{path}, func(dir string) error {
		components, err := kustomize(ctx, tools, filepath.Join(module.Dir, "core", "config", "default"))
		if err != nil {
			return err
		}
		return writeFolder(filepath.Join(dir, path), components, []string{filepath.Join(module.Dir, "metadata.yaml")})
	})
	return Provider{Name: "cluster-api", Type: "CoreProvider", URL: filepath.Join(dir, path)}, err
}

func kustomize(ctx context.Context, tools *toolchain.Toolchain, dir string) ([]byte, error) {
	kubectl, err := tools.Build(ctx, toolchain.Kubectl)
	if err != nil {
		return nil, err
	}
	return toolchain.Run(ctx, dir, kubectl, "kustomize")
}

func setImage(manifests []byte, from, to string) ([]byte, error) {
	line := []byte("image: " + from + "\n")
	if !bytes.Contains(manifests, line) {
		return nil, fmt.Errorf("config/ no longer names the image %s: update hack/repository", from)
	}
	return bytes.ReplaceAll(manifests, line, fmt.Appendf(nil, "image: %q\n", to)), nil
}

// writeFolder writes the components file into an empty folder, with copies of other files beside it.
func writeFolder(path string, components []byte, others []string) error {
	dir := filepath.Dir(path)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, other := range others {
		content, err := os.ReadFile(other)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(other)), content, 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(path, components, 0o644)
}
