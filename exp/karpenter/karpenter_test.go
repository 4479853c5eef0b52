package karpenter

import (
	"errors"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

const (
	day           = 24 * time.Hour
	tokenVariable = "KUBELET_BOOTSTRAP_TOKEN"
	cleared       = "Deleting: Karpenter's identity is being deleted"
)

// tokens returns those that the workload cluster holds, with their expiry.
func (w *world) tokens() map[string]string {
	tokens := map[string]string{}
	for _, secret := range w.secrets() {
		if secret.Type == corev1.SecretTypeBootstrapToken {
			tokens[string(secret.Data["token-id"])+"."+string(secret.Data["token-secret"])] = string(secret.Data["expiration"])
		}
	}
	return tokens
}

func (w *world) pass(d time.Duration) { w.clock.SetTime(w.clock.Now().Add(d)) }

func TestTokenIsRenewedBeforeItExpires(t *testing.T) {
	w := newWorld(t)
	first := w.settle()[tokenVariable]
	w.pass(7*day - time.Second)
	assert.Equal(t, w.settle()[tokenVariable], first)

	w.pass(time.Second)
	second := w.settle()[tokenVariable]
	assert.DeepEqual(t, w.tokens(), map[string]string{first: "2030-01-15T00:00:00Z", second: "2030-01-22T00:00:00Z"})
	assert.Equal(t, w.rendered.Status.Karpenter.BootstrapTokenExpiration.Format(time.DateOnly), "2030-01-22")

	w.pass(30 * day)
	third := w.settle()[tokenVariable]
	assert.DeepEqual(t, w.tokens(), map[string]string{third: "2030-02-21T00:00:00Z"})
}

func TestTokenIsRenewedWhileTheNetworkCannotBeRead(t *testing.T) {
	w := newWorld(t)
	before := w.settle()
	w.spec().Karpenter.SubnetID = vnetID + "/subnets/missing"
	w.pass(8 * day)
	assert.Check(t, cmp.Contains(w.reconcile(), "set spec.karpenter.subnetID"))

	after := w.settings()
	assert.Check(t, after[tokenVariable] != before[tokenVariable])
	after[tokenVariable] = before[tokenVariable]
	assert.DeepEqual(t, after, before)
}

func TestSpoiltTokenIsReplaced(t *testing.T) {
	for _, key := range []string{"token-id", "token-secret", "expiration", "usage-bootstrap-authentication"} {
		w := newWorld(t)
		first := w.settle()[tokenVariable]
		secrets := w.workload.CoreV1().Secrets("kube-system")
		secret, err := secrets.Get(t.Context(), "bootstrap-token-"+first[:6], metav1.GetOptions{})
		assert.NilError(t, err)
		secret.Data[key] = []byte("spoilt")
		_, err = secrets.Update(t.Context(), secret, metav1.UpdateOptions{})
		assert.NilError(t, err)

		second := w.settle()[tokenVariable]
		assert.Check(t, second != first, key)
		assert.DeepEqual(t, w.tokens(), map[string]string{second: "2030-01-15T00:00:00Z"})
	}
}

func TestOnlyReadersAreRestartedAndOnlyOnAChange(t *testing.T) {
	w := newWorld(t)
	ours := corev1.LocalObjectReference{Name: settingsName}
	for name, container := range map[string]corev1.Container{
		"whole": {EnvFrom: []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: ours}}}},
		"part":  {Env: []corev1.EnvVar{{ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: ours}}}}},
		"other": {EnvFrom: []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: ours}}}},
	} {
		deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: name}}
		deployment.Spec.Template.Spec.Containers = []corev1.Container{container}
		assert.NilError(t, w.workload.Tracker().Add(deployment))
	}
	writes := func() (all []string) {
		w.workload.ClearActions()
		w.settle()
		for _, action := range w.workload.Actions() {
			if verb := action.GetVerb(); verb != "get" && verb != "list" {
				all = append(all, verb+" "+action.GetResource().Resource)
			}
		}
		return all
	}
	writes()
	reads := w.azureReads
	assert.Check(t, cmp.Len(writes(), 0))
	assert.Equal(t, w.azureReads, reads)

	w.pass(8 * day)
	assert.DeepEqual(t, writes(), []string{"create secrets", "update secrets", "patch deployments", "patch deployments"})
	other, err := w.workload.AppsV1().Deployments("kube-system").Get(t.Context(), "other", metav1.GetOptions{})
	assert.NilError(t, err)
	assert.Check(t, cmp.Len(other.Spec.Template.Annotations, 0))
}

func TestOthersSecretsAreLeftAlone(t *testing.T) {
	w := newWorld(t)
	theirs := []corev1.Secret{
		{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "bootstrap-token-theirs"}, Type: corev1.SecretTypeBootstrapToken},
		{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: settingsName}},
	}
	for _, secret := range theirs {
		assert.NilError(t, w.workload.Tracker().Add(&secret))
	}
	assert.Check(t, cmp.Contains(w.reconcile(), "kube-system/karpenter-settings: someone else wrote it"))
	w.spec().Karpenter = nil
	assert.Equal(t, w.reconcile(), cleared)
	assert.DeepEqual(t, w.secrets(), theirs)
}

func TestSettingsFollowTheNamespace(t *testing.T) {
	w := newWorld(t)
	before := w.settle()
	w.spec().Karpenter.Namespace = "scaling"
	assert.DeepEqual(t, w.settle(), before)
	for _, secret := range w.secrets() {
		assert.Equal(t, secret.Namespace == "scaling", secret.Name == settingsName)
	}
}

func TestRemovalWaitsForNodes(t *testing.T) {
	w := newWorld(t)
	w.spec().Karpenter.ServiceAccountName = "scaler"
	first := w.settle()[tokenVariable]
	assert.NilError(t, w.workload.Tracker().Add(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "vm", Labels: map[string]string{workload.KarpenterLabel: "default"}}}))
	w.spec().Karpenter = nil

	w.pass(8 * day)
	assert.Check(t, cmp.Regexp(`^KarpenterNodesRemain: .*\(vm\)`, w.reconcile()))
	assert.Check(t, w.settings()[tokenVariable] != first, "the token is still renewed")
	assert.Equal(t, w.rendered.Manifests.ControlPlane.Spec.Karpenter.ServiceAccountName, "scaler")

	assert.NilError(t, w.workload.CoreV1().Nodes().Delete(t.Context(), "vm", metav1.DeleteOptions{}))
	w.nodeClaims = `{"items": [{"metadata": {"name": "booting"}}]}`
	assert.Check(t, cmp.Regexp(`^KarpenterNodesRemain: .*\(NodeClaim booting\)`, w.reconcile()))

	w.nodeClaims = `{"items": []}`
	w.unreachable = errors.New("no route")
	assert.Check(t, cmp.Contains(w.reconcile(), "no route. To skip that, delete Secret shop-karpenter"))

	w.unreachable = nil
	assert.Equal(t, w.reconcile(), cleared)
	assert.Check(t, cmp.Len(w.secrets(), 0))
	assert.Check(t, w.record == nil && w.rendered.Status.Karpenter == nil)
}

func TestGate(t *testing.T) {
	w := newWorld(t)
	assert.Check(t, cmp.Len(w.feature.Admit(w.manifests.ControlPlane), 0))
	w.settle()

	w.feature = New(false, w.clock)
	assert.Check(t, cmp.Contains(w.feature.Admit(w.manifests.ControlPlane).Errors().String(), "spec.karpenter: Forbidden: the feature gate Karpenter is off"))
	assert.Check(t, strings.Contains(w.reconcile(), "--feature-gates=Karpenter=true"))

	w.spec().Karpenter = nil
	assert.Check(t, cmp.Len(w.feature.Admit(w.manifests.ControlPlane), 0))
	assert.Equal(t, w.reconcile(), cleared)
	assert.Check(t, cmp.Len(w.secrets(), 0))
}
