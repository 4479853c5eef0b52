package rules

import (
	"regexp"
	"strings"

	"golang.org/x/crypto/ssh"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const longestNodeGroupName = 80

var (
	clusterNameFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9]([-\w]{0,61}[A-Za-z0-9])?$`),
		"up to 63 letters, digits, underscores and hyphens, with a letter or digit at each end",
	}
	dnsPrefixFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9]([-A-Za-z0-9]{0,52}[A-Za-z0-9])?$`),
		"up to 54 letters, digits and hyphens, with a letter or digit at each end",
	}
	versionFormat = format{regexp.MustCompile(`^v?1\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})$`), "a full Kubernetes version, such as v1.34.2"}
)

func checkControlPlane(findings *Findings, m render.Manifests) {
	s, spec := findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane), m.ControlPlane.Spec
	creates := spec.Management.EffectiveMode() == infrav1.ModeCreate

	s.checkDefaulted(specPath.Child("name"), spec.Name, m.ClusterName(), clusterNameFormat)
	s.checkFormat(specPath.Child("subscriptionID"), spec.SubscriptionID, guidFormat)
	s.checkFormat(specPath.Child("resourceGroupName"), spec.ResourceGroupName, groupFormat)
	s.checkFormat(specPath.Child("nodeResourceGroupName"), spec.NodeResourceGroupName, groupFormat)
	s.checkFormat(specPath.Child("location"), spec.Location, locationFormat)
	s.checkFormat(specPath.Child("version"), spec.Version, versionFormat)
	s.checkTags(specPath.Child("additionalTags"), spec.AdditionalTags)
	s.checkIdentityRef(specPath.Child("identityRef"), spec.IdentityRef)
	s.checkManagement(specPath.Child("management"), spec.Management)
	s.checkSSHKey(specPath.Child("sshPublicKey"), ptr.Deref(spec.SSHPublicKey, ""))
	if creates || spec.DNSPrefix != "" {
		s.checkDefaulted(specPath.Child("dnsPrefix"), spec.DNSPrefix, m.ClusterName(), dnsPrefixFormat)
	}
	if spec.Version == "" && spec.Management.EffectiveMode() != infrav1.ModeObserve {
		s.required(specPath.Child("version"), "set it to %s", versionFormat.wants)
	}
	s.checkPlacement(withCluster(m), creates)
}

func (s subject) checkPlacement(m render.Manifests, creates bool) {
	place := m.Placement()
	if place.Location == "" {
		s.required(specPath.Child("location"), "set it to %s", locationFormat.wants)
	}
	if place.SubscriptionID == "" {
		s.required(specPath.Child("subscriptionID"), "set it, or give the manager a default in AZURE_SUBSCRIPTION_ID")
	}
	if place.IdentityRef == nil {
		s.required(specPath.Child("identityRef"), "name the AzureClusterIdentity to sign in with")
	}
	path, nodeGroup := specPath.Child("nodeResourceGroupName"), m.NodeResourceGroup()
	if creates && len(nodeGroup) > longestNodeGroupName {
		s.invalid(path, nodeGroup, "AKS allows %d characters: set a shorter name", longestNodeGroupName)
	}
	if strings.EqualFold(nodeGroup, place.ResourceGroup) {
		s.invalid(path, nodeGroup, "AKS creates and deletes this group itself: use a name other than spec.resourceGroupName")
	}
}

func (s subject) checkIdentityRef(path *field.Path, ref *corev1.ObjectReference) {
	if ref == nil {
		return
	}
	if ref.Name == "" {
		s.required(path.Child("name"), "name the AzureClusterIdentity to sign in with")
	}
	if ref.Kind != "" && ref.Kind != infrav1.AzureClusterIdentityKind {
		s.invalid(path.Child("kind"), ref.Kind, "use %s", infrav1.AzureClusterIdentityKind)
	}
}

func (s subject) checkManagement(path *field.Path, management infrav1.Management) {
	if management.Mode == infrav1.ModeObserve && management.OnDelete != "" && management.OnDelete != infrav1.OnDeleteOrphan {
		s.invalid(path.Child("onDelete"), management.OnDelete, "what is only observed is always orphaned: remove this field, or use mode Adopt")
	}
}

// checkSSHKey never shows the value, which may be a private key pasted by mistake.
func (s subject) checkSSHKey(path *field.Path, encoded string) {
	if encoded == "" {
		return
	}
	key, err := render.SSHKey(encoded)
	if err == nil {
		_, _, _, _, err = ssh.ParseAuthorizedKey([]byte(key))
	}
	if err != nil {
		s.invalid(path, field.OmitValueType{}, "use a base64-encoded OpenSSH public key, as `base64 < ~/.ssh/id_rsa.pub` prints it")
	}
}
