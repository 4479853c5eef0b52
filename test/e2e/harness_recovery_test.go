package e2e

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// markForRecovery writes the recover annotation into a manifest. Call it before Apply, or within edit.
func markForRecovery(object client.Object) {
	object.SetAnnotations(map[string]string{infrav1.RecoverAnnotation: "true"})
}

// awaitAskedToRecover waits until an object refuses what bears its Cluster's tag, and names the remedy.
func awaitAskedToRecover(object reporter, phrases ...string) {
	GinkgoHelper()
	awaitNotReady(object, infrav1.OwnershipConflictReason, append(phrases, infrav1.RecoverAnnotation)...)
}

// awaitLeftStanding waits for the Warning that an object has left something in Azure.
func awaitLeftStanding(object client.Object, phrases ...string) {
	GinkgoHelper()
	Eventually(eventsOf).WithArguments(object).Should(ContainElement(
		And(HaveField("Type", corev1.EventTypeWarning), explain(infrav1.LeftStandingReason, phrases...))), "Events of %s", nameOf(object))
}

// AwaitOwned waits until Cluster API has taken up the cluster's objects. Until then, deleting the Cluster leaves them.
func (c *fixture) AwaitOwned() {
	GinkgoHelper()
	awaitObject(c.Cluster, HaveField("Finalizers", ContainElement(clusterv1.ClusterFinalizer)))
	for _, object := range c.Objects()[1:] {
		awaitObject(object, HaveField("GetOwnerReferences()", Not(BeEmpty())))
	}
}

// AwaitDeletionWaiting waits until one of the cluster's objects says why it is not deleted yet. Which one does
// depends on how far Cluster API has come.
func (c *fixture) AwaitDeletionWaiting(phrases ...string) {
	GinkgoHelper()
	objects := []reporter{c.ControlPlane, c.Infrastructure}
	for _, p := range c.Pools {
		objects = append(objects, p.Managed)
	}
	Eventually(func() (messages []string) {
		for _, object := range objects {
			if current, err := fetch(object); err == nil {
				if deleting := meta.FindStatusCondition(current.GetConditions(), infrav1.DeletingCondition); deleting != nil {
					messages = append(messages, deleting.Message)
				}
			}
		}
		return messages
	}).Should(ContainElement(containAll(phrases...)), "the Deleting conditions")
}

// Creations keeps the PUTs that made a new resource.
func (l requestLog) Creations() requestLog {
	return l.Puts().Where(func(r azuresim.Request) bool { return r.Status == http.StatusCreated })
}

func expectInAzure(ids ...string) {
	GinkgoHelper()
	for _, id := range ids {
		Expect(existsInAzure(id)).To(BeTrue(), "%s should exist", id)
	}
}

func namespaceOf(c *fixture) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}
}

func removeInForeground(object client.Object) {
	GinkgoHelper()
	Expect(management.Delete(ctx, copyOf(object), client.PropagationPolicy(metav1.DeletePropagationForeground))).To(Succeed())
}

// removeByForce deletes objects and then strips their finalizers, which nobody can put back after that.
func removeByForce(objects ...client.Object) {
	GinkgoHelper()
	noFinalizers := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))
	for _, object := range objects {
		remove(object)
		Expect(client.IgnoreNotFound(management.Patch(ctx, copyOf(object), noFinalizers))).To(Succeed())
	}
}

// backUp returns a cluster's Secrets, ASO objects and own objects, less its identity and that one's Secret.
func backUp(c *fixture) []client.Object {
	GinkgoHelper()
	var backup []client.Object
	var secrets corev1.SecretList
	Expect(management.List(ctx, &secrets, client.InNamespace(c.Namespace))).To(Succeed())
	for _, secret := range secrets.Items {
		if secret.Name != c.Secret.Name {
			backup = append(backup, &secret)
		}
	}
	for _, object := range asoObjectsIn(c.Namespace) {
		unstructured.RemoveNestedField(object.Object, "status")
		backup = append(backup, object)
	}
	for _, object := range c.Objects() {
		backup = append(backup, live(object))
	}
	return backup
}

// restoreBackup creates a fixture's identity, and a backup in its namespace, as Velero does: with new UIDs, and with
// neither status nor owners.
func restoreBackup(into *fixture, backup []client.Object) {
	GinkgoHelper()
	create(into.Secret, into.Identity)
	for _, saved := range backup {
		object := copyOf(saved)
		object.SetNamespace(into.Namespace)
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetOwnerReferences(nil)
		object.SetManagedFields(nil)
		Expect(client.IgnoreAlreadyExists(management.Create(ctx, object))).To(Succeed())
	}
}
