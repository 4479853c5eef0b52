package azuresim

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	azurecloud "github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
)

func (f *fixture) token(credential azcore.TokenCredential, audience string) (string, error) {
	token, err := credential.GetToken(f.ctx, policy.TokenRequestOptions{Scopes: []string{audience + "/.default"}})
	return token.Token, err
}

func TestEachKindOfCredential(t *testing.T) {
	f := newFixture(t)
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	f.Expect(err).NotTo(HaveOccurred())
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	f.Expect(err).NotTo(HaveOccurred())
	certificate, err := x509.ParseCertificate(der)
	f.Expect(err).NotTo(HaveOccurred())

	principal := NewPrincipal()
	principal.Certificate = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	stranger := principal
	stranger.Secret, stranger.Certificate, stranger.Federated = "rotated", "", false
	f.Expect(f.SetPrincipal(f.ctx, stranger)).To(Succeed())

	options := f.sdkOptions(azurecloud.AzurePublic)
	byCertificate, err := azidentity.NewClientCertificateCredential(TenantID, principal.ClientID, []*x509.Certificate{certificate}, key,
		&azidentity.ClientCertificateCredentialOptions{ClientOptions: options})
	f.Expect(err).NotTo(HaveOccurred())
	federated, err := azidentity.NewClientAssertionCredential(TenantID, principal.ClientID,
		func(context.Context) (string, error) { return f.azure.FederatedToken(), nil }, &azidentity.ClientAssertionCredentialOptions{ClientOptions: options})
	f.Expect(err).NotTo(HaveOccurred())
	credentials := map[string]azcore.TokenCredential{
		"AADSTS7000215": f.secretCredential(azurecloud.AzurePublic, principal.ClientID, principal.Secret), "AADSTS700027": byCertificate, "AADSTS70021": federated,
	}
	for code, credential := range credentials {
		f.Expect(f.token(credential, "https://management.azure.com")).Error().To(MatchError(ContainSubstring(code)))
	}

	f.Expect(f.SetPrincipal(f.ctx, principal)).To(Succeed())
	for _, credential := range credentials {
		f.Expect(f.programIn(azurecloud.AzurePublic, credential).status(http.MethodGet, testGroup, nil)).To(Equal(http.StatusOK))
	}
	f.Expect(f.SignIns(f.ctx, principal.ClientID)).To(ContainElements(
		HaveField("Credential", "secret"), HaveField("Credential", "certificate"), HaveField("Credential", "federated")))

	principal.TokenEpoch++
	f.Expect(f.SetPrincipal(f.ctx, principal)).To(Succeed())
	f.Expect(f.programIn(azurecloud.AzurePublic, federated).status(http.MethodGet, testGroup, nil)).To(Equal(http.StatusUnauthorized))
}

func TestEachCloudHasItsOwnHostsAndRegions(t *testing.T) {
	f := newFixture(t)
	custom := azurecloud.Configuration{
		ActiveDirectoryAuthorityHost: "https://" + CustomAuthorityHost + "/",
		Services: map[azurecloud.ServiceName]azurecloud.ServiceConfiguration{
			azurecloud.ResourceManager: {Endpoint: "https://" + CustomResourceManagerHost, Audience: "https://" + CustomResourceManagerHost},
		},
	}
	for region, cloud := range map[string]azurecloud.Configuration{"usgovvirginia": azurecloud.AzureGovernment, "chinanorth3": azurecloud.AzureChina, "eastus": custom} {
		p := f.programIn(cloud, f.secretCredential(cloud, ClientID, ClientSecret))
		f.Expect(p.status(http.MethodPut, GroupID(region), Object{"location": region})).To(Equal(http.StatusCreated), region)
	}
	f.Expect(f.programAs(ClientID, ClientSecret).status(http.MethodPut, GroupID("gov"), Object{"location": "usgovvirginia"})).To(Equal(http.StatusBadRequest))
}

func TestTheProxyServesOnlyItsOwnHostsAndARMWantsItsOwnTokens(t *testing.T) {
	f := newFixture(t)
	forAKS, err := f.token(f.secretCredential(azurecloud.AzurePublic, ClientID, ClientSecret), aksServerAppID)
	f.Expect(err).NotTo(HaveOccurred())
	get := func(url, token string) (string, error) {
		request, err := http.NewRequestWithContext(f.ctx, http.MethodGet, url, http.NoBody)
		f.Expect(err).NotTo(HaveOccurred())
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := f.proxied().Do(request)
		if err != nil {
			return "", err
		}
		return response.Status, response.Body.Close()
	}
	for _, token := range []string{"", "made-up", forAKS} {
		f.Expect(get("https://management.azure.com"+testGroup+"?api-version=1", token)).To(HavePrefix("401"))
	}
	f.Expect(get("https://unknown.invalid/", "")).Error().To(MatchError(ContainSubstring("Bad Gateway")))
	f.Expect(get("http://unknown.invalid/", "")).To(HavePrefix("502"))
}

func TestRoles(t *testing.T) {
	f := newFixture(t)
	mine := f.put(GroupID("mine"), located(nil)).ID()
	principal := NewPrincipal()
	principal.Grants, principal.Denied = []Grant{{Role: RoleContributor, Scope: mine}}, []string{typeRouteTable + "/write"}
	f.Expect(f.SetPrincipal(f.ctx, principal)).To(Succeed())
	p := f.programAs(principal.ClientID, principal.Secret)
	denied := MatchError(ContainSubstring("ERROR CODE: AuthorizationFailed"))

	f.Expect(p.status(http.MethodGet, testGroup, nil)).To(Equal(http.StatusForbidden))
	f.Expect(p.complete(http.MethodPut, ResourceID("mine", typeRouteTable, "rt"), located(nil))).To(denied)
	assignment := with(Object{"roleDefinitionId": RoleReader, "principalId": ObjectID})
	f.Expect(p.complete(http.MethodPut, idIn(mine, typeRoleAssignment, newGUID()), assignment)).To(denied)
	f.Expect(p.complete(http.MethodPut, ClusterID("mine", "aks"), clusterBody(nil))).To(MatchError(ContainSubstring("LinkedAuthorizationFailed")))

	joiner := f.put(idIn(SubscriptionScope, typeRoleDefinition, newGUID()), with(Object{"permissions": []Object{{"actions": []string{typeSubnet + "/join/action"}}}}))
	f.assign(testSubnet, joiner.Name(), principal.ObjectID)
	f.Expect(p.complete(http.MethodPut, ClusterID("mine", "aks"), clusterBody(nil))).To(Succeed())

	f.put(idIn(mine, typeRoleAssignment, newGUID()), assignment)
	f.Expect(f.try(idIn(mine, typeRoleAssignment, newGUID()), assignment)).To(Equal("RoleAssignmentExists"))
}

func TestWhoMayUseAnEntraOnlyCluster(t *testing.T) {
	f := newFixture(t)
	f.put(testCluster, clusterBody(nil))
	local := f.adminConfig()
	token, err := f.token(f.secretCredential(azurecloud.AzurePublic, ClientID, ClientSecret), aksServerAppID)
	f.Expect(err).NotTo(HaveOccurred())
	entra := rest.AnonymousClientConfig(local)
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusUnauthorized))
	entra.BearerToken = token
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusUnauthorized))

	f.Expect(f.edit(testCluster, Object{"aadProfile": Object{"managed": true, "enableAzureRBAC": true}, "disableLocalAccounts": true})).To(BeEmpty())
	f.Expect(f.AdminKubeconfig(f.ctx, testCluster)).Error().To(MatchError(ContainSubstring("disable local accounts")))
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusForbidden), "an Owner has no rights inside the cluster")
	f.assign(testCluster, RoleAKSRBACClusterAdmin, ObjectID)
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusOK))
	f.Expect(f.edit(testCluster, Object{"aadProfile.enableAzureRBAC": false})).To(BeEmpty())
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusForbidden))
	f.Expect(f.edit(testCluster, Object{"aadProfile.adminGroupObjectIDs": []string{AdminGroupID}})).To(BeEmpty())
	f.Expect(f.kubernetesStatus(entra)).To(Equal(http.StatusOK))

	f.Expect(f.kubernetesStatus(local)).To(Equal(http.StatusOK), "old credentials last until the certificates are rotated")
	f.Expect(f.Post(f.ctx, testCluster+"/rotateClusterCertificates")).Error().NotTo(HaveOccurred())
	f.Expect(f.kubernetesStatus(local)).To(BeElementOf(0, http.StatusUnauthorized))
}
