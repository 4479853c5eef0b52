package identity

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Limits are what the manager's operator lets the authors of manifests reach.
type Limits struct {
	// Endpoints may be sent credentials and tokens, besides those of the known clouds.
	Endpoints []string
	// CredentialDirs hold the files that identities may name. In each, {namespace} stands for the identity's own.
	CredentialDirs []string
}

// CheckCloud refuses a cloud with an endpoint that is not allowed.
func (l Limits) CheckCloud(cloud Cloud) error {
	for _, endpoint := range cloud.spelledOut().endpoints() {
		if !isKnownEndpoint(endpoint) && !slices.ContainsFunc(l.Endpoints, func(allowed string) bool { return sameEndpoint(allowed, endpoint) }) {
			return fmt.Errorf("%s is no known cloud's endpoint, so it is sent no credential: add it to the manager's --allowed-azure-endpoints", endpoint)
		}
	}
	return nil
}

// CheckFile refuses a path that an identity in namespace may not name.
func (l Limits) CheckFile(path, namespace string) error {
	_, _, err := l.locate(path, namespace)
	return err
}

func (l Limits) locate(path, namespace string) (dir, name string, err error) {
	for _, dir := range l.CredentialDirs {
		dir = strings.ReplaceAll(dir, "{namespace}", namespace)
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(dir) && filepath.IsLocal(name) {
			return dir, name, nil
		}
	}
	return "", "", fmt.Errorf("%s is in no folder that identities of namespace %s may read: add its folder to the manager's --allowed-credential-dirs", path, namespace)
}

// read follows no link out of the allowed folder.
func (l Limits) read(identity *infrav1.AzureClusterIdentity, path string) ([]byte, error) {
	dir, name, err := l.locate(path, identity.Namespace)
	if err != nil {
		return nil, notAllowed("AzureClusterIdentity %s: %s", identity.Name, err)
	}
	root, err := os.OpenRoot(dir)
	var content []byte
	if err == nil {
		content, err = root.ReadFile(name)
		_ = root.Close() // It was only read.
	}
	if err != nil {
		return nil, incomplete("AzureClusterIdentity %s names a file that the manager cannot read: %s", identity.Name, err)
	}
	return content, nil
}
