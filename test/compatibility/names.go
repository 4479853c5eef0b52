package compatibility

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Names is what one cluster's manifests generate.
type Names struct {
	Azure []ResourceNames `json:"azure"`
	// Successors has, for each pool, the names of its first two replacements, and the first one's if that is taken.
	Successors map[string][]string `json:"successors,omitempty"`
	Secrets    []string            `json:"secrets"`
	// Leases are those of a manager with no limits, with the cluster's namespace, and with its name as the filter too.
	Leases []string `json:"leases"`
}

// ResourceNames are those of one Azure resource.
type ResourceNames struct {
	// ID lacks the subscription.
	ID string `json:"id"`
	// Object is the ASO object's name.
	Object string `json:"object"`
	// Within has the names, tags and labels in its spec, as path=value.
	Within []string `json:"within,omitempty"`
}

// NamesOf works out a file's names with today's code.
func NamesOf(manifests []byte) (Names, error) {
	m, err := manifestsOf(manifests)
	if err != nil {
		return Names{}, err
	}
	namespace := m.Cluster.Namespace
	names := Names{Successors: map[string][]string{}, Leases: []string{
		resource.LeaseName("", ""), resource.LeaseName(namespace, ""), resource.LeaseName(namespace, m.Cluster.Name),
	}}
	resources, err := resourcesOf(m)
	for _, r := range resources {
		var within []string
		for setting, value := range r.Layers(true).Without("/sku") {
			within = append(within, namesIn(setting, value)...)
		}
		slices.Sort(within)
		names.Azure = append(names.Azure, ResourceNames{strings.TrimPrefix(r.ID, azuresim.SubscriptionScope), r.Object.GetName(), within})
	}
	slices.SortStableFunc(names.Azure, func(a, b ResourceNames) int { return strings.Compare(a.ID, b.ID) })
	for _, pool := range m.Pools {
		free, original := func(string) bool { return false }, render.AgentPoolState{Name: pool.Name()}
		first := original.Successor(pool, free)
		instead := original.Successor(pool, func(name string) bool { return name == first.Name })
		names.Successors[pool.Name()] = []string{first.Name, first.Successor(pool, free).Name, instead.Name}
	}
	if m.Network != nil {
		names.Secrets = append(names.Secrets, identity.Request{Owner: m.Network, OwnerKind: infrav1.AzureClusterKind}.SecretName(azuresim.SubscriptionID))
	}
	if m.ControlPlane != nil {
		names.Secrets = append(names.Secrets, m.ExportSecretName(),
			identity.Request{Owner: m.ControlPlane, OwnerKind: infrav1.AzureManagedControlPlaneKind}.SecretName(azuresim.SubscriptionID))
	}
	return names, err
}

// resourcesOf renders a cluster that exists, as role assignments are named after principals that Azure chooses.
func resourcesOf(m render.Manifests) ([]resource.Resource, error) {
	var resources []resource.Resource
	if m.Network != nil {
		resources = render.AzureCluster(m)
	}
	if m.ControlPlane == nil {
		return resources, nil
	}
	cluster, err := render.ControlPlane(m, render.LiveCluster{
		PrincipalID: "aaaaaaaa-0000-4000-8000-000000000001",
		Karpenter:   render.LiveKarpenter{PrincipalID: "AAAAAAAA-0000-4000-8000-000000000002", NodeSubnetID: azuresim.SubnetID("shared", "vnet", "nodes")},
	})
	resources = append(resources, cluster...)
	for _, pool := range m.Pools {
		agentPool, poolErr := render.AgentPool(m, pool, render.LivePool{ControlPlaneVersion: m.ControlPlane.Spec.Version})
		resources, err = append(resources, agentPool), errors.Join(err, poolErr)
	}
	return resources, err
}

func namesIn(setting string, value any) []string {
	var names []string
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			names = append(names, namesIn(resource.Child(setting, key), inner)...)
		}
	case []any:
		for i, inner := range value {
			names = append(names, namesIn(resource.Child(setting, strconv.Itoa(i)), inner)...)
		}
	case string:
		if slices.Contains([]string{"name", "dnsPrefix", "domainNameLabel", "nodeResourceGroup", "adminUsername"}, path.Base(setting)) ||
			slices.Contains([]string{"tags", "nodeLabels"}, path.Base(path.Dir(setting))) {
			names = append(names, setting+"="+value)
		}
	}
	return names
}

// manifestsOf gives a pool the MachinePool that refers to it, or else an empty one.
func manifestsOf(text []byte) (render.Manifests, error) {
	m := render.Manifests{DefaultSubscriptionID: azuresim.SubscriptionID}
	documents, err := Objects(text)
	if err != nil {
		return m, err
	}
	machinePools := map[string]clusterv1.MachinePool{}
	for _, document := range documents {
		object, err := Typed(document)
		if err != nil {
			return m, err
		}
		switch object := object.(type) {
		case *clusterv1.Cluster:
			m.Cluster = object
		case *clusterv1.MachinePool:
			machinePools[object.Spec.Template.Spec.InfrastructureRef.Name] = *object
		case *infrav1.AzureCluster:
			m.Network = object
		case *infrav1.AzureManagedControlPlane:
			m.ControlPlane = object
		case *infrav1.AzureManagedMachinePool:
			m.Pools = append(m.Pools, render.Pool{Infra: object})
		}
	}
	for i, pool := range m.Pools {
		m.Pools[i].MachinePool = new(machinePools[pool.Infra.Name])
	}
	return m, nil
}

// Scheme has the kinds that the manager reads.
var Scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), clusterv1.AddToScheme(scheme), infrav1.AddToScheme(scheme), kinds.AddToScheme(scheme)); err != nil {
		panic(err)
	}
	return scheme
}()

// Typed decodes an object into today's Go type, and refuses a field that this lacks.
func Typed(document *unstructured.Unstructured) (runtime.Object, error) {
	object, err := Scheme.New(document.GroupVersionKind())
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(document.Object, object, true)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", document.GetKind(), document.GetName(), err)
	}
	return object, nil
}
