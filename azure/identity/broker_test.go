package identity

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// No test here asks for a token, so nothing leaves the process.

const tenant, clientID = "tenant", "22222222-2222-2222-2222-222222222222"

type setting struct {
	*Broker
	identity *infrav1.AzureClusterIdentity
	secret   *corev1.Secret
	request  Request
	// dir is the folder that the identity's namespace may read.
	dir string
}

func newSetting(t *testing.T) *setting {
	root := t.TempDir()
	s := &setting{dir: filepath.Join(root, "home")}
	assert.NilError(t, os.Mkdir(s.dir, 0o700))
	t.Setenv("AZURE_FEDERATED_TOKEN_FILE", filepath.Join(root, "token"))
	scheme := runtime.NewScheme()
	assert.NilError(t, errors.Join(corev1.AddToScheme(scheme), infrav1.AddToScheme(scheme)))
	team := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "team", Labels: map[string]string{"tier": "gold"}}}
	c := fake.NewClientBuilder().WithScheme(scheme).WithObjects(team).WithIndex(&corev1.Secret{}, CredentialIndex, CredentialOwner).Build()
	s.Broker = NewBroker(c, c, -time.Second, Limits{Endpoints: []string{"https://arm.example"}, CredentialDirs: []string{filepath.Join(root, "{namespace}")}})

	meta := metav1.ObjectMeta{Namespace: "home", Name: "azure"}
	s.secret = &corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"clientSecret": []byte("password\n")}}
	s.identity = &infrav1.AzureClusterIdentity{ObjectMeta: meta, Spec: infrav1.AzureClusterIdentitySpec{
		Type: infrav1.ServicePrincipal, TenantID: tenant, ClientID: clientID,
		ClientSecret: corev1.SecretReference{Name: "azure"}, AllowedNamespaces: &infrav1.AllowedNamespaces{}, AllowCredentialCopies: true,
	}}
	s.request = Request{
		Owner: &infrav1.AzureManagedControlPlane{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "shop"}}, OwnerKind: infrav1.AzureManagedControlPlaneKind,
		Cluster: "shop", IdentityRef: &corev1.ObjectReference{Namespace: "home", Name: "azure"}, Subscriptions: []string{"subscription"},
	}
	return s
}

func (s *setting) write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(s.dir, name)
	assert.NilError(t, os.WriteFile(path, content, 0o600))
	return path
}

// signIn returns the credential that ASO is handed, which is nil if there is none.
func (s *setting) signIn(t *testing.T) (map[string]string, error) {
	assert.NilError(t, errors.Join(s.client.Create(t.Context(), s.secret), s.client.Create(t.Context(), s.identity)))
	_, err := s.SignIn(t.Context(), s.request)
	copies, listErr := s.stored(t.Context(), s.request.Owner.GetNamespace(), s.request.label())
	assert.NilError(t, listErr)
	if len(copies) == 0 {
		return nil, err
	}
	data := map[string]string{}
	for key, value := range copies[0].Data {
		data[key] = string(value)
	}
	return data, err
}

func certificateWithKey(t *testing.T) []byte {
	chain, key, err := cert.GenerateSelfSignedCertKey("test", nil, nil)
	assert.NilError(t, err)
	return append(chain, key...)
}

func TestCredentialOfEachType(t *testing.T) {
	certificate := certificateWithKey(t)
	type keys = map[string]string
	for name, arrange := range map[string]func(*testing.T, *setting) keys{
		"password": func(*testing.T, *setting) keys { return keys{"AZURE_CLIENT_SECRET": "password"} },
		"password in another namespace": func(_ *testing.T, s *setting) keys {
			s.identity.Spec.Type, s.secret.Namespace, s.identity.Spec.ClientSecret.Namespace = infrav1.ManualServicePrincipal, "vault", "vault"
			s.limits.CrossNamespaceSecrets = true
			return keys{"AZURE_CLIENT_SECRET": "password"}
		},
		"workload identity": func(_ *testing.T, s *setting) keys {
			s.identity.Spec.Type, s.identity.Spec.AllowCredentialCopies = infrav1.WorkloadIdentity, false
			s.identity.Spec.ClientSecret.Namespace, s.limits.ManagerIdentityNamespaces = "unread", []string{"home"}
			return keys{}
		},
		"password that stays in its namespace": func(_ *testing.T, s *setting) keys {
			s.identity.Spec.AllowCredentialCopies, s.identity.Spec.ClientSecret.Namespace = false, "home"
			s.request.Owner.SetNamespace("home")
			return keys{"AZURE_CLIENT_SECRET": "password"}
		},
		"certificate": func(_ *testing.T, s *setting) keys {
			s.identity.Spec.Type, s.secret.Data = infrav1.ServicePrincipalCertificate, map[string][]byte{"certificate": certificate}
			return keys{"AZURE_CLIENT_CERTIFICATE": string(certificate)}
		},
		"certificate file": func(t *testing.T, s *setting) keys {
			s.identity.Spec.Type, s.identity.Spec.CertPath = infrav1.ServicePrincipalCertificate, s.write(t, "azure.pem", certificate)
			return keys{"AZURE_CLIENT_CERTIFICATE": string(certificate)}
		},
		"credentials file": func(t *testing.T, s *setting) keys {
			path := s.write(t, "azure.json", fmt.Appendf(nil, `{"client_id": %q, "tenant_id": %q, "client_secret": %q, "authentication_endpoint": "https://entra.example/"}`,
				clientID, tenant, base64.StdEncoding.EncodeToString(certificate)))
			s.identity.Spec.Type, s.identity.Spec.UserAssignedIdentityCredentialsPath = infrav1.UserAssignedIdentityCredential, path
			return keys{"AZURE_USER_ASSIGNED_IDENTITY_CREDENTIALS": path}
		},
		"the public cloud spelled out": func(_ *testing.T, s *setting) keys {
			s.request.Cloud = Cloud{}.With(&infrav1.CloudEndpoints{ResourceManager: "https://management.azure.com/", Authority: "https://login.microsoftonline.com"})
			return keys{"AZURE_CLIENT_SECRET": "password"}
		},
		"an allowed endpoint in a sovereign cloud": func(_ *testing.T, s *setting) keys {
			s.limits.OtherClouds = true
			china, _ := CloudNamed(infrav1.AzureChinaCloud)
			s.request.Cloud = china.With(&infrav1.CloudEndpoints{ResourceManager: "https://arm.example/"})
			return keys{
				"AZURE_CLIENT_SECRET": "password", "AZURE_RESOURCE_MANAGER_ENDPOINT": "https://arm.example",
				"AZURE_RESOURCE_MANAGER_AUDIENCE": "https://management.core.chinacloudapi.cn/", "AZURE_AUTHORITY_HOST": "https://login.chinacloudapi.cn/",
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSetting(t)
			want := keys{"AZURE_TENANT_ID": tenant, "AZURE_CLIENT_ID": clientID, "AZURE_SUBSCRIPTION_ID": "subscription"}
			maps.Copy(want, arrange(t, s))
			got, err := s.signIn(t)
			assert.NilError(t, err)
			assert.DeepEqual(t, got, want)
		})
	}
}

// This stops short of a session, whose tokens would come from the machine's own metadata service.
func TestCredentialOfManagedIdentity(t *testing.T) {
	s := newSetting(t)
	s.identity.Spec.Type = infrav1.UserAssignedMSI
	got, err := s.credentialOf(t.Context(), s.identity)
	assert.NilError(t, err)
	assert.DeepEqual(t, got, credential{"AZURE_TENANT_ID": []byte(tenant), "AZURE_CLIENT_ID": []byte(clientID), "AUTH_MODE": []byte("podidentity")})
}

func TestNothingIsHandedOnBeyondTheLimits(t *testing.T) {
	certificate := certificateWithKey(t)
	useFile := func(s *setting, path string) {
		s.identity.Spec.Type, s.identity.Spec.CertPath = infrav1.ServicePrincipalCertificate, path
	}
	for message, arrange := range map[string]func(*testing.T, *setting){
		"--allowed-azure-endpoints": func(_ *testing.T, s *setting) {
			s.request.Cloud = Cloud{}.With(&infrav1.CloudEndpoints{Authority: "https://entra.example"})
		},
		"--allow-other-clouds": func(_ *testing.T, s *setting) { s.request.Cloud, _ = CloudNamed(infrav1.AzureChinaCloud) },
		"--allow-cross-namespace-secrets": func(_ *testing.T, s *setting) {
			s.secret.Namespace, s.identity.Spec.ClientSecret.Namespace = "vault", "vault"
		},
		"--workload-identity-namespaces": func(_ *testing.T, s *setting) {
			s.identity.Spec.Type, s.limits.ManagerIdentityNamespaces = infrav1.WorkloadIdentity, []string{"platform"}
		},
		"--allowed-credential-dirs": func(t *testing.T, s *setting) {
			s.write(t, "../theirs.pem", certificate)
			useFile(s, s.dir+"/../theirs.pem")
		},
		"escapes": func(t *testing.T, s *setting) {
			assert.NilError(t, os.Symlink(s.write(t, "../theirs.pem", certificate), s.dir+"/link"))
			useFile(s, s.dir+"/link")
		},
		"PKCS #12": func(t *testing.T, s *setting) { useFile(s, s.write(t, "notes", []byte("no certificate"))) },
		"credentials file of spec.clientID": func(t *testing.T, s *setting) {
			s.identity.Spec.Type = infrav1.UserAssignedIdentityCredential
			s.identity.Spec.UserAssignedIdentityCredentialsPath = s.write(t, "azure.json", []byte(`{"client_id": "another"}`))
		},
		"has no key clientSecret": func(_ *testing.T, s *setting) { s.secret.Data = nil },
	} {
		t.Run(message, func(t *testing.T) {
			s := newSetting(t)
			arrange(t, s)
			stored, err := s.signIn(t)
			assert.ErrorContains(t, err, message)
			assert.Assert(t, stored == nil)
		})
	}
}

func TestNoSecretLeavesItsNamespaceUnlessCopiesAreAllowed(t *testing.T) {
	certificate := certificateWithKey(t)
	for name, arrange := range map[string]func(*testing.T, *setting){
		"password": func(*testing.T, *setting) {},
		"certificate": func(_ *testing.T, s *setting) {
			s.identity.Spec.Type, s.secret.Data = infrav1.ServicePrincipalCertificate, map[string][]byte{"certificate": certificate}
		},
		"certificate file": func(t *testing.T, s *setting) {
			s.identity.Spec.Type, s.identity.Spec.CertPath = infrav1.ServicePrincipalCertificate, s.write(t, "azure.pem", certificate)
		},
		"to the namespace of the identity": func(_ *testing.T, s *setting) {
			s.secret.Namespace, s.identity.Spec.ClientSecret.Namespace, s.limits.CrossNamespaceSecrets = "vault", "vault", true
			s.request.Owner.SetNamespace("home")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSetting(t)
			arrange(t, s)
			s.identity.Spec.AllowCredentialCopies = false
			stored, err := s.signIn(t)
			assert.ErrorContains(t, err, "spec.allowCredentialCopies")
			assert.Assert(t, stored == nil)
		})
	}
}

func TestACopyThatIsNoLongerAllowedServesNoDeletion(t *testing.T) {
	s := newSetting(t)
	_, err := s.signIn(t)
	s.identity.Spec.AllowCredentialCopies = false
	assert.NilError(t, errors.Join(err, s.client.Update(t.Context(), s.identity), s.client.Delete(t.Context(), s.secret)))
	_, err = s.SignInToDelete(t.Context(), s.request)
	unusable, ok := errors.AsType[*Unusable](err)
	assert.Assert(t, ok && unusable.Revoked, "%v", err)
	refused, err := s.Refuses(t.Context(), s.request)
	assert.NilError(t, err)
	assert.Assert(t, refused)
}

func TestAllowedNamespaces(t *testing.T) {
	selecting := func(tier string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{"tier": tier}}
	}
	for name, c := range map[string]struct {
		allowed *infrav1.AllowedNamespaces
		want    bool
	}{
		"left out":          {nil, false},
		"empty":             {&infrav1.AllowedNamespaces{}, true},
		"an empty list":     {&infrav1.AllowedNamespaces{NamespaceList: []string{}}, false},
		"an empty selector": {&infrav1.AllowedNamespaces{Selector: &metav1.LabelSelector{}}, false},
		"listed":            {&infrav1.AllowedNamespaces{NamespaceList: []string{"team"}, Selector: selecting("tin")}, true},
		"selected":          {&infrav1.AllowedNamespaces{NamespaceList: []string{"other"}, Selector: selecting("gold")}, true},
		"neither":           {&infrav1.AllowedNamespaces{NamespaceList: []string{"other"}, Selector: selecting("tin")}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSetting(t)
			s.identity.Spec.AllowedNamespaces = c.allowed
			got, err := s.Allows(t.Context(), s.identity, "team")
			assert.NilError(t, err)
			assert.Equal(t, got, c.want)
		})
	}
}

func TestDeletionTrustsOnlyACopyWithAPassword(t *testing.T) {
	s := newSetting(t)
	_, err := s.signIn(t)
	assert.NilError(t, errors.Join(err, s.client.Delete(t.Context(), s.identity)))
	_, err = s.SignIn(t.Context(), s.request)
	assert.ErrorContains(t, err, "does not exist")
	_, err = s.SignInToDelete(t.Context(), s.request)
	assert.NilError(t, errors.Join(err, s.CheckToken(t.Context(), s.request)))

	stored := &corev1.Secret{}
	assert.NilError(t, s.client.Get(t.Context(), client.ObjectKey{Namespace: "team", Name: s.request.SecretName("subscription")}, stored))
	delete(stored.Data, "AZURE_CLIENT_SECRET")
	assert.NilError(t, s.client.Update(t.Context(), stored))
	_, err = s.SignInToDelete(t.Context(), s.request)
	assert.ErrorContains(t, err, "does not exist")
	assert.ErrorContains(t, s.CheckToken(t.Context(), s.request), "does not exist")
}

func TestACopyDoesNotOutliveAChangeOfIdentity(t *testing.T) {
	s := newSetting(t)
	other := s.identity.DeepCopy()
	other.Name, other.Spec.ClientSecret.Name = "other", "absent"
	_, err := s.signIn(t)
	assert.NilError(t, errors.Join(err, s.client.Create(t.Context(), other)))
	s.request.IdentityRef.Name = other.Name
	_, err = s.SignInToDelete(t.Context(), s.request)
	unusable, ok := errors.AsType[*Unusable](err)
	assert.Assert(t, ok && unusable.Revoked, "%v", err)
}

func TestRotationReachesEveryCopy(t *testing.T) {
	s := newSetting(t)
	_, err := s.signIn(t)
	s.secret.Data["clientSecret"], s.request.Subscriptions = []byte("rotated"), []string{"another"}
	assert.NilError(t, errors.Join(err, s.client.Update(t.Context(), s.secret)))
	_, err = s.SignIn(t.Context(), s.request)
	copies, listErr := s.stored(t.Context(), s.request.Owner.GetNamespace(), s.request.label())
	assert.NilError(t, errors.Join(err, listErr))
	assert.Equal(t, len(copies), 2)
	for _, stored := range copies {
		assert.Equal(t, string(stored.Data["AZURE_CLIENT_SECRET"]), "rotated")
	}
}
