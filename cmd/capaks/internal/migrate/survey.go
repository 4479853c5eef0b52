package migrate

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

const (
	// ourProvider is the value of the label cluster.x-k8s.io/provider on our components.
	ourProvider    = "infrastructure-aks"
	deploymentKind = "Deployment"
	crdKind        = "CustomResourceDefinition"
	// asoGroups ends the name of each of ASO's API groups.
	asoGroups = ".azure.com"
)

// componentKinds are those of a provider's components that act, or that reach beyond its namespace, in the order in which
// they are created. Its Secrets are never read or removed.
var componentKinds = []schema.GroupVersionKind{
	rbacv1.SchemeGroupVersion.WithKind("ClusterRole"),
	rbacv1.SchemeGroupVersion.WithKind("ClusterRoleBinding"),
	appsv1.SchemeGroupVersion.WithKind(deploymentKind),
	admissionv1.SchemeGroupVersion.WithKind("MutatingWebhookConfiguration"),
	admissionv1.SchemeGroupVersion.WithKind("ValidatingWebhookConfiguration"),
	clusterctlv1.GroupVersion.WithKind("Provider"),
}

// survey is what a management cluster holds at one moment.
type survey struct {
	// capz and ours are the two providers' components.
	capz, ours []object
	// providerCRDs are those of either provider's own kinds, and asoCRDs those of any ASO.
	providerCRDs, asoCRDs []object
	// objects are the Clusters, the MachinePools, and the objects of the kinds that both providers have.
	objects []object
	// unsupported are the objects of the kinds that only CAPZ has.
	unsupported []object
	// asoObjects are in their storage versions, which can be read while no ASO runs.
	asoObjects []object
}

// surveyor remembers the CRDs that it has read, as ASO's are large.
type surveyor struct {
	client client.Reader
	crds   map[string]object
}

func (r *surveyor) read(ctx context.Context) (*survey, error) {
	s := &survey{}
	for provider, into := range map[string]*[]object{resource.CAPZProvider: &s.capz, ourProvider: &s.ours} {
		for _, kind := range componentKinds {
			found, err := list(ctx, r.client, kind, client.MatchingLabels{clusterv1.ProviderNameLabel: provider})
			if err != nil && !meta.IsNoMatchError(err) { // Only clusterctl brings the kind Provider.
				return nil, err
			}
			*into = append(*into, found...)
		}
	}
	for _, kind := range []string{rules.ClusterKind, rules.MachinePoolKind} {
		found, err := list(ctx, r.client, manifest.Kinds[kind])
		if meta.IsNoMatchError(err) {
			return nil, refusef("this cluster does not serve %s: name a management cluster, and first upgrade its Cluster API to v1.14", clusterv1.GroupVersion)
		} else if err != nil {
			return nil, err
		}
		s.objects = append(s.objects, found...)
	}
	crds, err := r.readCRDs(ctx)
	if err != nil {
		return nil, err
	}
	for _, crd := range crds {
		kind := storedKind(crd)
		found, err := list(ctx, r.client, kind)
		switch {
		case err != nil:
			return nil, err
		case strings.HasSuffix(kind.Group, asoGroups):
			s.asoCRDs, s.asoObjects = append(s.asoCRDs, crd), append(s.asoObjects, found...)
		case isOurKind(kind.Kind):
			s.providerCRDs, s.objects = append(s.providerCRDs, crd), append(s.objects, found...)
		default:
			s.providerCRDs, s.unsupported = append(s.providerCRDs, crd), append(s.unsupported, found...)
		}
	}
	return s, nil
}

func (r *surveyor) readCRDs(ctx context.Context) ([]object, error) {
	all := &metav1.PartialObjectMetadataList{}
	all.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind(crdKind + "List"))
	if err := r.client.List(ctx, all); err != nil {
		return nil, err
	}
	var crds []object
	known := map[string]object{}
	for _, item := range all.Items {
		plural, group, _ := strings.Cut(item.Name, ".")
		ofProvider := group == infrav1.GroupVersion.Group && strings.HasPrefix(plural, "azure") && !strings.HasPrefix(plural, "azurestackhci")
		if !ofProvider && !strings.HasSuffix(group, asoGroups) {
			continue
		}
		crd := r.crds[item.Name]
		if crd == nil || crd.GetUID() != item.UID || crd.GetResourceVersion() != item.ResourceVersion {
			crd = &unstructured.Unstructured{}
			crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind(crdKind))
			if err := r.client.Get(ctx, client.ObjectKey{Name: item.Name}, crd); apierrors.IsNotFound(err) {
				continue
			} else if err != nil {
				return nil, err
			}
		}
		// AKS's add-ons have groups under azure.com too.
		if known[item.Name] = crd; ofProvider || crd.GetLabels()["app.kubernetes.io/name"] == "azure-service-operator" || hasCAPZLabel(crd) {
			crds = append(crds, crd)
		}
	}
	r.crds = known
	return crds, nil
}

func storedKind(crd object) schema.GroupVersionKind {
	kind := schema.GroupVersionKind{Group: text(crd, "spec", "group"), Kind: text(crd, "spec", "names", "kind")}
	raw, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	versions, _ := raw.([]any)
	for _, item := range versions {
		if version, _ := item.(fields); version["storage"] == true {
			kind.Version, _ = version["name"].(string)
		}
	}
	return kind
}

func isOurKind(kind string) bool {
	return manifest.Scheme.Recognizes(infrav1.GroupVersion.WithKind(kind))
}

func hasCAPZLabel(o object) bool {
	return o.GetLabels()[clusterv1.ProviderNameLabel] == resource.CAPZProvider
}

// converterOf returns the Service of the ASO that serves a CRD.
func converterOf(crd object) client.ObjectKey {
	service, _, _ := unstructured.NestedMap(crd.Object, "spec", "conversion", "webhook", "clientConfig", "service")
	namespace, _ := service["namespace"].(string)
	name, _ := service["name"].(string)
	return client.ObjectKey{Namespace: namespace, Name: name}
}

func isOfOurASO(crd object) bool {
	return converterOf(crd).Name == aso.BundledService
}

// isCAPZNamespace also works once CAPZ's Deployments have gone.
func (s *survey) isCAPZNamespace(namespace string) bool {
	return namespace == "capz-system" || namespace != "" && (slices.ContainsFunc(s.capz, func(o object) bool { return o.GetNamespace() == namespace }) ||
		slices.ContainsFunc(s.asoCRDs, func(crd object) bool {
			return hasCAPZLabel(crd) && converterOf(crd).Namespace == namespace
		}))
}

// capzASOCRDs returns the CRDs that CAPZ's ASO serves, also those that it was asked to install besides CAPZ's own.
func (s *survey) capzASOCRDs() []object {
	return where(s.asoCRDs, func(crd object) bool {
		return !isOfOurASO(crd) && (hasCAPZLabel(crd) || s.isCAPZNamespace(converterOf(crd).Namespace))
	})
}

// holderOf returns the provider's object that an ASO object belongs to. Its name is empty if there is none.
func holderOf(o object) manifest.Key {
	for _, owner := range o.GetOwnerReferences() {
		if strings.HasPrefix(owner.APIVersion, infrav1.GroupVersion.Group+"/") && strings.HasPrefix(owner.Kind, "Azure") {
			return manifest.Key{Kind: owner.Kind, Namespace: o.GetNamespace(), Name: owner.Name}
		}
	}
	return manifest.Key{}
}

func isOurASOObject(o object) bool {
	return o.GetLabels()[aso.OwnerLabel] != ""
}

// capzASOObjects returns the ASO objects that CAPZ has made.
func (s *survey) capzASOObjects() []object {
	return where(s.asoObjects, func(o object) bool { return holderOf(o).Name != "" && !isOurASOObject(o) })
}

// hasCAPZ is true where CAPZ is installed, or has left objects behind.
func (s *survey) hasCAPZ() bool {
	return len(ofKind(s.capz, deploymentKind))+len(s.capzASOObjects())+len(s.unsupported) > 0 ||
		slices.ContainsFunc(s.objects, hasCAPZFinalizer)
}

// hasCAPZFinalizer is false of nil.
func hasCAPZFinalizer(o object) bool {
	return o != nil && slices.ContainsFunc(o.GetFinalizers(), resource.IsCAPZFinalizer)
}

func keyOf(o object) manifest.Key {
	return manifest.Key{Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
}

// documentOf has problems name an object's namespace where they would name its file. It copies the object, as decoding drops
// what does not fit.
func documentOf(o object) *input.Document {
	d := input.DocumentOf(o.DeepCopy().Object)
	d.File = "namespace " + o.GetNamespace()
	return d
}

// typed returns the objects as the provider would read them.
func (s *survey) typed(ctx context.Context) *manifest.Set {
	set := &manifest.Set{}
	for _, o := range where(s.objects, func(o object) bool { return manifest.Kinds[o.GetKind()].Kind != "" }) {
		if decoded, _ := manifest.Decode(ctx, documentOf(o), ""); decoded != nil {
			decoded.Unfilled = false // What looks like a template's variable is only text by now.
			set.Put(decoded)
		}
	}
	return set
}

// cluster is a Cluster that refers to the provider's kinds.
type cluster struct {
	object object
	// members are its MachinePools and the provider's objects.
	members []object
}

func (s *survey) clusters(ctx context.Context) []cluster {
	byKey := map[manifest.Key]object{}
	for _, o := range s.objects {
		byKey[keyOf(o)] = o
	}
	var clusters []cluster
	for _, typed := range s.typed(ctx).Clusters() {
		if typed.Cluster == nil {
			continue
		}
		c := cluster{object: byKey[typed.Key]}
		for _, member := range typed.Members {
			if member.Key != typed.Key {
				c.members = append(c.members, byKey[member.Key])
			}
		}
		clusters = append(clusters, c)
	}
	return clusters
}
