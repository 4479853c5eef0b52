package e2e

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// azureAccount is where fixtures go in Azure.
type azureAccount struct {
	subscriptionID, tenantID, location, vmSize string
	// principal is a user's own. On the simulator, each fixture gets a new one.
	principal *azuresim.Principal
}

var account = azureAccount{subscriptionID: azuresim.SubscriptionID, tenantID: azuresim.TenantID, location: azuresim.Location, vmSize: azuresim.VMSize}

func (a azureAccount) newPrincipal() azuresim.Principal {
	GinkgoHelper()
	if a.principal != nil {
		return *a.principal
	}
	principal := azuresim.NewPrincipal()
	Expect(azure.SetPrincipal(ctx, principal)).To(Succeed())
	return principal
}

// id moves one of the simulator's IDs into the account's subscription.
func (a azureAccount) id(simulated string) string {
	return strings.Replace(simulated, azuresim.SubscriptionID, a.subscriptionID, 1)
}

// onSimulator holds the steps of a lifecycle spec that need the simulator's controls or its request log.
func onSimulator(steps func()) {
	if box.Simulated() {
		steps()
	}
}

// useRealAzure points the suite at the account that the environment names.
func useRealAzure() {
	required := func(name string) string {
		Expect(os.Getenv(name)).NotTo(BeEmpty(), "the real Azure needs the variable %s", name)
		return os.Getenv(name)
	}
	// The defaults of these two may not be on offer.
	required("CAPAKS_INITIAL_VERSION")
	required("CAPAKS_NEXT_VERSION")
	account = azureAccount{
		subscriptionID: required("AZURE_SUBSCRIPTION_ID"),
		tenantID:       required("AZURE_TENANT_ID"),
		location:       required("AZURE_LOCATION"),
		vmSize:         required("AZURE_NODE_MACHINE_TYPE"),
		principal:      &azuresim.Principal{ClientID: required("AZURE_CLIENT_ID"), Secret: required("AZURE_CLIENT_SECRET")},
	}
	azure = account.reader(http.DefaultTransport)
	SetDefaultEventuallyTimeout(45 * time.Minute)
	SetDefaultEventuallyPollingInterval(10 * time.Second)
}

// reader returns a client that reads Azure Resource Manager as the account's principal, and cannot write.
func (a azureAccount) reader(transport http.RoundTripper) *azuresim.Client {
	GinkgoHelper()
	credential, err := azidentity.NewClientSecretCredential(a.tenantID, a.principal.ClientID, a.principal.Secret,
		&azidentity.ClientSecretCredentialOptions{ClientOptions: azcore.ClientOptions{Transport: &http.Client{Transport: transport}}})
	Expect(err).NotTo(HaveOccurred())
	arm := &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "https", Host: "management.azure.com"})
		_, provider, _ := strings.Cut(r.In.URL.Path, "/providers/")
		provider, _, _ = strings.Cut(provider, "/")
		versions := map[string]string{"Microsoft.ContainerService": "2026-05-01", "Microsoft.Network": "2025-03-01"}
		r.Out.URL.RawQuery = "api-version=" + cmp.Or(versions[provider], "2020-06-01")
	}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /subscriptions/", func(w http.ResponseWriter, r *http.Request) {
		token, err := credential.GetToken(r.Context(), policy.TokenRequestOptions{Scopes: []string{"https://management.azure.com/.default"}})
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnauthorized)
			return
		}
		r.Header.Set("Authorization", "Bearer "+token.Token)
		arm.ServeHTTP(w, r)
	})
	server := httptest.NewServer(routes)
	DeferCleanup(server.Close)
	return azuresim.NewClient(server.URL)
}
