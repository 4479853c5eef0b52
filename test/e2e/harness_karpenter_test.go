package e2e

import (
	"path"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

const managedIdentityType = "Microsoft.ManagedIdentity/userAssignedIdentities"

// rolesHeldBy returns the roles that a principal has above, on and below a scope.
func rolesHeldBy(principal, scope string) []string {
	GinkgoHelper()
	assignments, err := azure.List(ctx, scope+"/providers/Microsoft.Authorization/roleAssignments")
	Expect(err).NotTo(HaveOccurred())
	var roles []string
	for _, assignment := range assignments {
		if assignment.Text("properties.principalId") == principal {
			roles = append(roles, path.Base(assignment.Text("properties.roleDefinitionId")))
		}
	}
	return roles
}

// karpenterSite is a workload cluster as Karpenter, and the person who installs it, see it.
type karpenterSite struct {
	workloadCluster
	namespace, identityID string
}

func karpenterIn(c *fixture) karpenterSite {
	GinkgoHelper()
	return karpenterSite{c.Workload(), metav1.NamespaceSystem, azuresim.ResourceID(c.Group(), managedIdentityType, c.AKSName()+"-karpenter")}
}

// Settings is empty if there are none.
func (k karpenterSite) Settings() map[string]string {
	GinkgoHelper()
	var secret corev1.Secret
	Expect(client.IgnoreNotFound(k.Get(ctx, client.ObjectKey{Namespace: k.namespace, Name: "karpenter-settings"}, &secret))).To(Succeed())
	settings := map[string]string{}
	for name, value := range secret.Data {
		settings[name] = string(value)
	}
	return settings
}

// Values is empty if there are none.
func (k karpenterSite) Values() string {
	GinkgoHelper()
	var values corev1.ConfigMap
	Expect(client.IgnoreNotFound(k.Get(ctx, client.ObjectKey{Namespace: k.namespace, Name: "karpenter-helm-values"}, &values))).To(Succeed())
	return values.Data["values.yaml"]
}

// Tokens returns the Secret of each bootstrap token.
func (k karpenterSite) Tokens() map[string]*corev1.Secret {
	GinkgoHelper()
	var list corev1.SecretList
	Expect(k.List(ctx, &list, client.InNamespace(metav1.NamespaceSystem), client.MatchingFields{"type": "bootstrap.kubernetes.io/token"})).To(Succeed())
	tokens := map[string]*corev1.Secret{}
	for _, secret := range list.Items {
		tokens[string(secret.Data["token-id"])+"."+string(secret.Data["token-secret"])] = &secret
	}
	return tokens
}

// Install creates a Deployment from the values, as the chart would.
func (k karpenterSite) Install() *appsv1.Deployment {
	GinkgoHelper()
	var values struct {
		PodLabels  map[string]string
		Controller corev1.Container
	}
	Expect(yaml.Unmarshal([]byte(k.Values()), &values)).To(Succeed())
	values.Controller.Name, values.Controller.Image = "controller", "karpenter"
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: k.namespace, Name: "karpenter"}, Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: values.PodLabels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: values.PodLabels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{values.Controller}},
		},
	}}
	Expect(k.Create(ctx, deployment)).To(Succeed())
	return deployment
}

// AwaitRollout waits until the Pod template's annotations differ from before, and returns them.
func (k karpenterSite) AwaitRollout(deployment *appsv1.Deployment, before map[string]string) map[string]string {
	GinkgoHelper()
	var current appsv1.Deployment
	Eventually(func() (map[string]string, error) {
		err := k.Get(ctx, client.ObjectKeyFromObject(deployment), &current)
		return current.Spec.Template.Annotations, err
	}).Should(And(Not(BeEmpty()), Not(Equal(before))))
	return current.Spec.Template.Annotations
}

// AddNode registers a Node of Karpenter's that, to be mistaken for one more easily, also has a pool's label.
func (k karpenterSite) AddNode() *corev1.Node {
	GinkgoHelper()
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			GenerateName: "aks-default-", Labels: map[string]string{"karpenter.sh/nodepool": "default", "kubernetes.azure.com/agentpool": "system"},
		},
		Spec: corev1.NodeSpec{ProviderID: "azure://" + azuresim.ResourceID("nodes", "Microsoft.Compute/virtualMachines", "aks-default")},
	}
	Expect(k.Create(ctx, node)).To(Succeed())
	return node
}
