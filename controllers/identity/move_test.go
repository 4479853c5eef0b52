package identity

import (
	"errors"
	"testing"

	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

func TestOnlyTheSecretThatAnIdentityReadsIsMovedWithIt(t *testing.T) {
	for name, c := range map[string]struct {
		kind      infrav1.IdentityType
		namespace string
		want      bool
	}{
		"its own":                         {infrav1.ServicePrincipal, "", true},
		"its own, spelled out":            {infrav1.ServicePrincipal, "home", true},
		"a namesake of its own":           {infrav1.ServicePrincipal, "vault", false},
		"one that its type does not read": {infrav1.WorkloadIdentity, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			scheme := runtime.NewScheme()
			assert.NilError(t, corev1.AddToScheme(scheme))
			meta := metav1.ObjectMeta{Namespace: "home", Name: "azure"}
			secret := &corev1.Secret{ObjectMeta: meta}
			stored := fake.NewClientBuilder().WithScheme(scheme).WithObjects(secret).Build()
			r := &Reconciler{Saver: objects.Saver{Client: stored}, Uncached: stored}
			err := r.labelForMove(t.Context(), &infrav1.AzureClusterIdentity{ObjectMeta: meta, Spec: infrav1.AzureClusterIdentitySpec{
				Type: c.kind, ClientSecret: corev1.SecretReference{Namespace: c.namespace, Name: secret.Name},
			}})
			assert.NilError(t, errors.Join(err, stored.Get(t.Context(), client.ObjectKeyFromObject(secret), secret)))
			assert.Equal(t, metav1.HasLabel(secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel), c.want)
		})
	}
}
