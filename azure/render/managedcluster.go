package render

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// AdminKubeconfigKey is where ASO puts the administrator's kubeconfig in the Secret named by ExportSecretName.
const AdminKubeconfigKey = "admin"

// LiveCluster is all that rendering a cluster takes from Azure. It is empty before the cluster exists.
type LiveCluster struct {
	// Version is what the control plane runs. AKS can upgrade by itself, and refuses a downgrade.
	Version string
	// PrincipalID is the principal of the cluster's managed identity. A user-assigned identity's is known before the
	// cluster exists, and a system-assigned one's only after.
	PrincipalID string
	// NodeSubnetID is the subnet of the cluster's first System pool, or "" in a network that AKS manages.
	NodeSubnetID string
}

// ControlPlane renders the resources that the AzureManagedControlPlane holds, parents first.
func ControlPlane(m Manifests, live LiveCluster) ([]resource.Resource, error) {
	cluster, err := m.managedCluster(live)
	if err != nil {
		return nil, err
	}
	mode := m.ControlPlane.Spec.Management.EffectiveMode()
	if mode == infrav1.ModeObserve {
		return []resource.Resource{cluster}, nil
	}
	var resources []resource.Resource
	if place := m.Placement(); mode == infrav1.ModeCreate {
		resources = append(resources, m.resourceGroup(m.controlPlaneHolder(), place, place.ResourceGroup))
	}
	if m.declaresNetwork() {
		resources = append(resources, m.managedNetwork()...)
	}
	return distinct(append(resources, cluster)), nil
}

// ExportSecretName names the Secret that ASO writes the cluster's kubeconfigs to.
func (m Manifests) ExportSecretName() string {
	return resource.Name(m.ControlPlane.Name+"-aso-kubeconfig", m.ControlPlane.Name)
}

func (m Manifests) managedCluster(live LiveCluster) (resource.Resource, error) {
	spec, place, id := m.ControlPlane.Spec, m.Placement(), m.ClusterID()
	cluster := resource.Resource{
		ID: id, Permanent: true,
		Object: &containerservice.ManagedCluster{ObjectMeta: m.controlPlaneHolder().meta(id), Spec: containerservice.ManagedCluster_Spec{
			AzureName:         m.ClusterName(),
			Owner:             ownedBy(place.groupID(place.ResourceGroup)),
			Location:          new(Region(place.Location)),
			Tags:              m.tags(place.Tags),
			KubernetesVersion: optional[string](Newest(spec.Version, live.Version)),
			NodeResourceGroup: optional[string](spec.NodeResourceGroupName),
			DnsPrefix:         optional[string](spec.DNSPrefix),
			Sku:               sku(ptr.Deref(spec.SKU, infrav1.AKSSku{}).Tier),
			LinuxProfile:      linuxProfile(ptr.Deref(spec.SSHPublicKey, "")),
			OidcIssuerProfile: oidcIssuerProfile(spec.OIDCIssuerProfile),
			NetworkProfile:    m.networkProfile(),
			OperatorSpec:      m.exports(),
		}},
		Defaults: &containerservice.ManagedCluster{Spec: containerservice.ManagedCluster_Spec{
			NodeResourceGroup: new(m.NodeResourceGroup()),
			DnsPrefix:         new(m.ClusterName()),
			Sku:               sku("Free"),
			EnableRBAC:        new(true),
			Identity:          &containerservice.ManagedClusterIdentity{Type: new(containerservice.ResourceIdentityType_SystemAssigned)},
			NetworkProfile:    m.defaultNetworkProfile(),
		}},
	}
	if subnet := m.nodeSubnetID(); subnet != "" {
		cluster.After = []string{subnet}
	}
	applyMode(&cluster, spec.Management.EffectiveMode())
	if cluster.IfForeign == resource.Adopt {
		cluster.CannotCreate = "a cluster of that name to adopt; to have one created, set spec.management.mode to Create"
		return cluster, nil
	}
	return cluster, m.inlineFirstPool(&cluster)
}

func applyMode(r *resource.Resource, mode infrav1.ManagementMode) {
	r.ReadOnly = mode == infrav1.ModeObserve
	if mode == infrav1.ModeAdopt {
		r.IfForeign = resource.Adopt
	}
}

// inlineFirstPool adds the System pool without which AKS creates no cluster. It must not stay in the cluster's
// spec, which ASO would then send over the pool's own.
func (m Manifests) inlineFirstPool(cluster *resource.Resource) error {
	pool, ok := m.firstSystemPool()
	if !ok {
		cluster.CannotCreate = "a MachinePool whose AzureManagedMachinePool has mode System"
		return nil
	}
	version := m.ControlPlane.Spec.Version
	agentPool, err := AgentPool(m, pool, LivePool{ControlPlaneVersion: version, Version: version})
	if err != nil {
		return err
	}
	object, err := agentPool.FirstCreation()
	if err != nil {
		return err
	}
	// The two types share their JSON names, so no field of a pool can be forgotten here.
	encoded, err := json.Marshal(object.GetSpec())
	if err != nil {
		return err
	}
	profile := containerservice.ManagedClusterAgentPoolProfile{Name: new(object.AzureName())}
	if err := json.Unmarshal(encoded, &profile); err != nil {
		return err
	}
	cluster.AtCreation = &containerservice.ManagedCluster{Spec: containerservice.ManagedCluster_Spec{
		AgentPoolProfiles: []containerservice.ManagedClusterAgentPoolProfile{profile},
	}}
	return nil
}

func (m Manifests) exports() *containerservice.ManagedClusterOperatorSpec {
	return &containerservice.ManagedClusterOperatorSpec{Secrets: &containerservice.ManagedClusterOperatorSecrets{
		AdminCredentials: &genruntime.SecretDestination{
			Name:   m.ExportSecretName(),
			Key:    AdminKubeconfigKey,
			Labels: map[string]string{resource.SecretLabel: "true", clusterv1.ClusterNameLabel: m.Cluster.Name},
		},
	}}
}

func sku(tier string) *containerservice.ManagedClusterSKU {
	switch tier {
	case "":
		return nil
	case "Paid":
		tier = "Standard"
	}
	return &containerservice.ManagedClusterSKU{
		Name: new(containerservice.ManagedClusterSKUName_Base),
		Tier: new(containerservice.ManagedClusterSKUTier(tier)),
	}
}

// SSHKey decodes spec.sshPublicKey.
func SSHKey(encoded string) (string, error) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded))
	return strings.TrimSpace(string(key)), err
}

func linuxProfile(encodedKey string) *containerservice.ContainerServiceLinuxProfile {
	key, err := SSHKey(encodedKey)
	if err != nil || key == "" {
		return nil
	}
	return &containerservice.ContainerServiceLinuxProfile{
		AdminUsername: new("azureuser"),
		Ssh: &containerservice.ContainerServiceSshConfiguration{
			PublicKeys: []containerservice.ContainerServiceSshPublicKey{{KeyData: &key}},
		},
	}
}

func oidcIssuerProfile(profile *infrav1.OIDCIssuerProfile) *containerservice.ManagedClusterOIDCIssuerProfile {
	if profile == nil || profile.Enabled == nil {
		return nil
	}
	return &containerservice.ManagedClusterOIDCIssuerProfile{Enabled: profile.Enabled}
}
