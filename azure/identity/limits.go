package identity

import (
	"errors"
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
	// OtherClouds is set if ASO takes endpoints from a credential Secret, as any cloud but the public one needs.
	OtherClouds bool
	// CrossNamespaceSecrets lets an identity name a Secret in another namespace.
	CrossNamespaceSecrets bool
	// ManagerIdentityNamespaces, unless empty, are the only ones whose identities may sign in on the strength of the
	// manager's service account or node.
	ManagerIdentityNamespaces []string
}

// CheckCloud refuses a cloud with an endpoint that is not allowed.
func (l Limits) CheckCloud(cloud Cloud) error {
	for _, endpoint := range cloud.spelledOut().endpoints() {
		if !isKnownEndpoint(endpoint) && !slices.ContainsFunc(l.Endpoints, func(allowed string) bool { return sameEndpoint(allowed, endpoint) }) {
			return fmt.Errorf("%s is no known cloud's endpoint, so it is sent no credential: add it to the manager's --allowed-azure-endpoints", endpoint)
		}
	}
	if !cloud.isPublic() && !l.OtherClouds {
		return errors.New("only Azure's public cloud is allowed: install the provider with CAPAKS_ALLOW_OTHER_CLOUDS=true, " +
			"which sets the manager's --allow-other-clouds and ASO's ALLOW_MULTI_ENV_MANAGEMENT")
	}
	return nil
}

// CheckIdentity refuses an identity that reaches for a credential that is not its own, and names the field at fault.
func (l Limits) CheckIdentity(identity *infrav1.AzureClusterIdentity) (specField string, _ error) {
	if secret, reads := SecretOf(identity); reads && secret.Namespace != identity.Namespace && !l.CrossNamespaceSecrets {
		return "clientSecret.namespace", fmt.Errorf("an identity may not read the Secrets of another namespace: put Secret %s in namespace %s, "+
			"or give the manager --allow-cross-namespace-secrets", secret.Name, identity.Namespace)
	}
	asManager := identity.Spec.Type == infrav1.WorkloadIdentity || identity.Spec.Type == infrav1.UserAssignedMSI
	if asManager && len(l.ManagerIdentityNamespaces) > 0 && !slices.Contains(l.ManagerIdentityNamespaces, identity.Namespace) {
		return "type", fmt.Errorf("namespace %s may not have an identity of type %s: use another type, or add the namespace to the manager's "+
			"--workload-identity-namespaces", identity.Namespace, identity.Spec.Type)
	}
	return "", nil
}

// allow is CheckIdentity for a reconcile, which also meets the identities that admission did not see.
func (l Limits) allow(identity *infrav1.AzureClusterIdentity) error {
	if field, err := l.CheckIdentity(identity); err != nil {
		return notAllowed("AzureClusterIdentity %s/%s: spec.%s: %s", identity.Namespace, identity.Name, field, err)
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
