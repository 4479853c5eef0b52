package azuresim

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	azurecloud "github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// program calls ARM through the proxy with Azure's SDK, as ASO and the manager do.
type program struct {
	*fixture
	arm *arm.Client
}

func (f *fixture) proxied() *http.Client {
	proxy, err := url.Parse(f.azure.ProxyURL())
	f.Expect(err).NotTo(HaveOccurred())
	roots := x509.NewCertPool()
	f.Expect(roots.AppendCertsFromPEM(f.azure.CACert())).To(BeTrue())
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy), TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}}
}

func (f *fixture) sdkOptions(cloud azurecloud.Configuration) azcore.ClientOptions {
	return azcore.ClientOptions{Cloud: cloud, Transport: f.proxied(), Retry: policy.RetryOptions{MaxRetries: -1}}
}

func (f *fixture) secretCredential(cloud azurecloud.Configuration, clientID, secret string) azcore.TokenCredential {
	credential, err := azidentity.NewClientSecretCredential(TenantID, clientID, secret, &azidentity.ClientSecretCredentialOptions{ClientOptions: f.sdkOptions(cloud)})
	f.Expect(err).NotTo(HaveOccurred())
	return credential
}

func (f *fixture) programIn(cloud azurecloud.Configuration, credential azcore.TokenCredential) *program {
	client, err := arm.NewClient("test", "v1.0.0", credential, &arm.ClientOptions{ClientOptions: f.sdkOptions(cloud), DisableRPRegistration: true})
	f.Expect(err).NotTo(HaveOccurred())
	return &program{fixture: f, arm: client}
}

func (f *fixture) programAs(clientID, secret string) *program {
	return f.programIn(azurecloud.AzurePublic, f.secretCredential(azurecloud.AzurePublic, clientID, secret))
}

func (p *program) send(method, id string, body Object) *http.Response {
	request, err := runtime.NewRequest(p.ctx, method, p.arm.Endpoint()+id+"?api-version=2026-05-01")
	p.Expect(err).NotTo(HaveOccurred())
	if body != nil {
		p.Expect(runtime.MarshalAsJSON(request, body)).To(Succeed())
	}
	response, err := p.arm.Pipeline().Do(request)
	p.ExpectWithOffset(1, err).NotTo(HaveOccurred())
	return response
}

func (p *program) status(method, id string, body Object) int {
	response := p.send(method, id, body)
	p.Expect(response.Body.Close()).To(Succeed())
	return response.StatusCode
}

// complete sends a write and follows its operation to the end.
func (p *program) complete(method, id string, body Object) error {
	response := p.send(method, id, body)
	if response.StatusCode >= http.StatusBadRequest {
		return runtime.NewResponseError(response)
	}
	poller, err := runtime.NewPoller[Object](response, p.arm.Pipeline(), nil)
	if err == nil {
		_, err = poller.PollUntilDone(p.ctx, nil)
	}
	return err
}

func (f *fixture) restConfig(kubeconfig []byte) *rest.Config {
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	f.Expect(err).NotTo(HaveOccurred())
	f.Expect(config.Proxy).NotTo(BeNil(), "without its proxy, the test would dial a real host")
	return config
}

func (f *fixture) adminConfig() *rest.Config {
	kubeconfig, err := f.AdminKubeconfig(f.ctx, testCluster)
	f.Expect(err).NotTo(HaveOccurred())
	return f.restConfig(kubeconfig)
}

// kubernetesStatus returns 0 if the cluster cannot be reached.
func (f *fixture) kubernetesStatus(config *rest.Config) int {
	client, err := rest.HTTPClientFor(config)
	f.Expect(err).NotTo(HaveOccurred())
	response, err := client.Get(config.Host + "/version")
	if err != nil {
		return 0
	}
	_, err = io.Copy(io.Discard, response.Body)
	f.Expect(err).NotTo(HaveOccurred())
	f.Expect(response.Body.Close()).To(Succeed())
	return response.StatusCode
}

func TestAProgramTakesAClusterThroughItsLife(t *testing.T) {
	for _, speed := range []Speed{Instant, Brisk} {
		t.Run(string(speed), func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.Expect(f.SetSpeed(f.ctx, testGroup, speed)).To(Succeed())
			p := f.programAs(ClientID, ClientSecret)

			f.Expect(p.complete(http.MethodPut, testCluster, clusterBody(nil))).To(Succeed())
			f.Expect(p.complete(http.MethodPut, userPool, poolBody(Object{"count": 2}))).To(Succeed())
			f.Expect(f.clusters.pools(testCluster)).To(HaveExactElements(HaveField("Count", 1), HaveField("Count", 2)))
			f.Expect(f.get(testSubnet).Objects("properties.ipConfigurations")).To(HaveLen(3))
			f.Expect(f.get(testCluster).Text(kubeletIdentity + ".resourceId")).To(ContainSubstring("/MC_rg_aks_" + Location + "/"))
			config := f.adminConfig()
			f.Expect(config.Host).To(MatchRegexp(`^https://aks-\w{8}\.hcp\.westus2\.azmk8s\.io:443$`))
			f.Expect(f.kubernetesStatus(config)).To(Equal(http.StatusOK))

			f.Expect(p.complete(http.MethodDelete, testGroup, nil)).To(Succeed())
			f.Expect(f.clusters.pools(testCluster)).To(BeEmpty())
			f.Expect(f.kubernetesStatus(config)).To(BeZero())
			f.Expect(f.List(f.ctx, SubscriptionScope+"/resourceGroups")).To(BeEmpty())
			f.Expect(f.Writes(f.ctx, testGroup)).To(HaveExactElements(
				HaveField("Path", testCluster), HaveField("Body", HaveKey("properties")), HaveField("Method", http.MethodDelete)))
		})
	}
}
