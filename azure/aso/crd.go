package aso

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// slimCRD is a CustomResourceDefinition without its schemas. Those are nearly all of it, and decoding them would raise the
// manager's peak memory at each start.
type slimCRD struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Versions   []crdVersion                              `json:"versions"`
		Conversion *apiextensionsv1.CustomResourceConversion `json:"conversion"`
	} `json:"spec"`
	Status struct {
		StoredVersions []string `json:"storedVersions"`
	} `json:"status"`
}

type crdVersion struct {
	Name    string `json:"name"`
	Storage bool   `json:"storage"`
}

// DeepCopyObject implements runtime.Object.
func (c *slimCRD) DeepCopyObject() runtime.Object {
	copied := *c
	copied.ObjectMeta, copied.Spec.Conversion = *c.DeepCopy(), c.Spec.Conversion.DeepCopy()
	copied.Spec.Versions, copied.Status.StoredVersions = slices.Clone(c.Spec.Versions), slices.Clone(c.Status.StoredVersions)
	return &copied
}

// MigrationScheme returns the scheme for the client of MigrateStorage.
func MigrationScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"), &slimCRD{})
	metav1.AddToGroupVersion(scheme, apiextensionsv1.SchemeGroupVersion)
	return scheme
}
