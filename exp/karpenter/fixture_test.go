package karpenter

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/rest"
	clocktesting "k8s.io/utils/clock/testing"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

const (
	nodeGroupID = "/subscriptions/sub/resourceGroups/nodes"
	vnetID      = nodeGroupID + "/providers/Microsoft.Network/virtualNetworks/aks-vnet-12345678"
	kubeletID   = nodeGroupID + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/shop-agentpool"

	// liveCluster has a network that AKS manages.
	liveCluster = `
name: shop
location: westeurope
properties:
  fqdn: shop.example.com
  nodeResourceGroup: nodes
  linuxProfile: {adminUsername: admin, ssh: {publicKeys: [{keyData: ssh-rsa CLUSTERS}]}}
  oidcIssuerProfile: {issuerURL: "https://issuer.example.com/"}
  agentPoolProfiles: [{name: system, mode: System}]
  networkProfile: {networkPlugin: azure, networkPolicy: none, networkDataplane: azure, dnsServiceIP: 192.168.0.10}
  identityProfile: {kubeletidentity: {resourceId: ` + kubeletID + `, clientId: kubelet-client}}`
)

// world stands in for the controller, Azure and the workload cluster.
type world struct {
	t         *testing.T
	clock     *clocktesting.FakePassiveClock
	feature   *Feature
	manifests render.Manifests
	aks       *containerservice.ManagedCluster_STATUS
	// azure holds ARM's answers, in YAML, by ID.
	azure       map[string]string
	azureReads  int
	workload    *fake.Clientset
	unreachable error
	// nodeClaims is a list in JSON, or empty while there is no such kind.
	nodeClaims string
	record     []byte
	// rendered is the latest reconcile's result.
	rendered *workload.KarpenterCluster
}

func newWorld(t *testing.T) *world {
	named := metav1.ObjectMeta{Namespace: "team", Name: "shop"}
	w := &world{
		t: t, clock: clocktesting.NewFakePassiveClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)), workload: fake.NewClientset(),
		manifests: render.Manifests{Cluster: &clusterv1.Cluster{ObjectMeta: named}, ControlPlane: &infrav1.AzureManagedControlPlane{
			ObjectMeta: named,
			Spec: infrav1.AzureManagedControlPlaneSpec{
				SubscriptionID: "sub", Karpenter: &infrav1.Karpenter{}, ControlPlaneEndpoint: infrav1.APIEndpoint{Host: "shop.example.com"},
			},
		}},
	}
	w.feature = New(true, w.clock)
	w.azure = map[string]string{
		w.manifests.ClusterID():        liveCluster,
		vnetID:                         "properties: {resourceGuid: vnet-guid}",
		vnetID + "/subnets/aks-subnet": "{}",
		nodeGroupID + "/providers/Microsoft.Network/networkSecurityGroups/aks-agentpool-12345678-nsg": "{}",
	}
	var err error
	w.aks, err = read[containerservice.ManagedCluster_STATUS](t.Context(), w, w.manifests.ClusterID(), "")
	assert.NilError(t, err)
	return w
}

func (w *world) spec() *infrav1.AzureManagedControlPlaneSpec { return &w.manifests.ControlPlane.Spec }

// reconcile returns the reason and message of what is pending, or "".
func (w *world) reconcile() string {
	w.t.Helper()
	m := w.manifests
	removed := m.ControlPlane.Spec.Karpenter == nil
	if removed && w.record == nil {
		return ""
	}
	if removed {
		m.ControlPlane = m.ControlPlane.DeepCopy()
		m.ControlPlane.Spec.Karpenter = w.feature.LastSpec(w.record)
	}
	w.rendered = &workload.KarpenterCluster{
		Karpenter:     plan.Karpenter{Manifests: m, Removed: removed, Cluster: w.aks, Identity: infrav1.ManagedIdentityStatus{PrincipalID: "principal", ClientID: "client"}},
		KarpenterHost: w, Record: w.record, Status: &w.manifests.ControlPlane.Status, Azure: w,
	}
	if result := w.feature.Reconcile(w.t.Context(), w.rendered); !result.IsReady() {
		return result.Reason + ": " + result.Message
	}
	return ""
}

// settle reconciles, and returns the settings.
func (w *world) settle() map[string]string {
	w.t.Helper()
	assert.Equal(w.t, w.reconcile(), "")
	return w.settings()
}

func (w *world) settings() map[string]string {
	w.t.Helper()
	namespace, name, _ := strings.Cut(w.rendered.Status.Karpenter.SettingsSecret, "/")
	secret, err := w.workload.CoreV1().Secrets(namespace).Get(w.t.Context(), name, metav1.GetOptions{})
	assert.NilError(w.t, err)
	settings := map[string]string{}
	for key, setting := range secret.Data {
		settings[key] = string(setting)
	}
	return settings
}

func (w *world) secrets() []corev1.Secret {
	w.t.Helper()
	list, err := w.workload.CoreV1().Secrets("").List(w.t.Context(), metav1.ListOptions{})
	assert.NilError(w.t, err)
	return list.Items
}

func (w *world) Workload(context.Context) (workload.Client, error) {
	api, err := discovery.NewDiscoveryClientForConfig(&rest.Config{Host: "localhost", Transport: w})
	return withKarpenterAPI{w.workload, api}, cmp.Or(w.unreachable, err)
}

// withKarpenterAPI adds the raw requests that the fake clientset cannot serve.
type withKarpenterAPI struct {
	kubernetes.Interface
	api *discovery.DiscoveryClient
}

func (c withKarpenterAPI) Discovery() discovery.DiscoveryInterfaces { return c.api }

func (w *world) RoundTrip(request *http.Request) (*http.Response, error) {
	if w.nodeClaims == "" || request.URL.Path != "/apis/karpenter.sh/v1/nodeclaims" {
		return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(w.nodeClaims))}, nil
}

func (w *world) Remember(_ context.Context, record []byte) error {
	w.record = record
	return nil
}

func (w *world) Get(_ context.Context, id, _ string) (*arm.Resource, error) {
	w.azureReads++
	if w.azure[id] == "" {
		return nil, nil
	}
	var body json.RawMessage
	err := yaml.Unmarshal([]byte(w.azure[id]), &body)
	return &arm.Resource{ID: id, JSON: body}, err
}

func (w *world) List(_ context.Context, path, _ string) ([]arm.Resource, error) {
	w.azureReads++
	var found []arm.Resource
	for id := range w.azure {
		if resource.Within(id, strings.TrimSuffix(path, "/resources")) {
			found = append(found, arm.Resource{ID: id})
		}
	}
	return found, nil
}
