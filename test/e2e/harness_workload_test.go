package e2e

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// workloadCluster is a client of a simulated cluster's Kubernetes API.
type workloadCluster struct {
	client.Client
	Config *rest.Config
}

// Workload connects with the kubeconfig that the provider hands to Cluster API.
func (c *fixture) Workload() workloadCluster {
	GinkgoHelper()
	return connect(awaitObject(&corev1.Secret{ObjectMeta: c.Meta("-kubeconfig")}).Data["value"])
}

// TryKubeconfig lists the Nodes with the kubeconfig that the provider hands to Cluster API.
func (c *fixture) TryKubeconfig() error {
	GinkgoHelper()
	secret, err := fetch(&corev1.Secret{ObjectMeta: c.Meta("-kubeconfig")})
	if err != nil {
		return err
	}
	return connect(secret.Data["value"]).List(ctx, &corev1.NodeList{})
}

// workloadOf connects with the admin kubeconfig that Azure has for a cluster.
func workloadOf(clusterID string) workloadCluster {
	GinkgoHelper()
	kubeconfig, err := azure.AdminKubeconfig(ctx, clusterID)
	Expect(err).NotTo(HaveOccurred())
	return connect(kubeconfig)
}

func connect(kubeconfig []byte) workloadCluster {
	GinkgoHelper()
	config, err := box.WorkloadConfig(kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	workload, err := client.New(config, client.Options{})
	Expect(err).NotTo(HaveOccurred())
	return workloadCluster{Client: workload, Config: config}
}

// Nodes returns the Nodes of an agent pool, by its name in Azure.
func (w workloadCluster) Nodes(pool string) []corev1.Node {
	GinkgoHelper()
	var nodes corev1.NodeList
	Expect(w.List(ctx, &nodes, client.MatchingLabels{"kubernetes.azure.com/agentpool": pool})).To(Succeed())
	return nodes.Items
}

// ProviderIDs returns those of a pool's Nodes, sorted.
func (w workloadCluster) ProviderIDs(pool string) []string {
	GinkgoHelper()
	var ids []string
	for _, node := range w.Nodes(pool) {
		ids = append(ids, node.Spec.ProviderID)
	}
	slices.Sort(ids)
	return ids
}

// RunPod runs a Pod labelled with app on a Node, in the namespace "default", and waits until it is Running.
func (w workloadCluster) RunPod(app, node string) *corev1.Pod {
	GinkgoHelper()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: app + "-", Labels: map[string]string{"app": app}},
		Spec:       corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: app, Image: app}}},
	}
	Expect(w.Create(ctx, pod)).To(Succeed())
	Eventually(func() (corev1.PodPhase, error) {
		err := w.Get(ctx, client.ObjectKeyFromObject(pod), pod)
		return pod.Status.Phase, err
	}).Should(Equal(corev1.PodRunning))
	return pod
}

// Protect gives an app's Pods a disruption budget, and waits until it is in force.
func (w workloadCluster) Protect(app string, minAvailable int32) *policyv1.PodDisruptionBudget {
	GinkgoHelper()
	budget := &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: app},
		Spec: policyv1.PodDisruptionBudgetSpec{
			MinAvailable: new(intstr.FromInt32(minAvailable)),
			Selector:     &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}},
		},
	}
	Expect(w.Create(ctx, budget)).To(Succeed())
	Eventually(func() (int64, error) {
		err := w.Get(ctx, client.ObjectKeyFromObject(budget), budget)
		return budget.Status.ObservedGeneration, err
	}).Should(Equal(budget.Generation))
	return budget
}

// Pods returns the Pods of all namespaces.
func (w workloadCluster) Pods(options ...client.ListOption) []corev1.Pod {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(w.List(ctx, &pods, options...)).To(Succeed())
	return pods.Items
}
