package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = It("Node pools: a drain follows Cluster API's rules, and its timeouts outlast the manager", Serial, func() {
	const evictingSince = "aks.infrastructure.cluster.x-k8s.io/evicting-since"
	c := newCluster()
	web := c.AddPool("web", 1)
	c.Apply()
	c.AwaitReady()
	w := c.Workload()
	node := &w.Nodes("web")[0]
	w.RunPod("plain", node.Name)
	agent, last, stubborn := w.RunPod("agent", node.Name), w.RunPod("last", node.Name), w.RunPod("stubborn", node.Name)
	w.Protect("stubborn", 1)
	before := copyOf(node)
	node.Status.VolumesAttached = []corev1.AttachedVolume{{Name: "kubernetes.io/csi/disk.csi.azure.com^data"}}
	Expect(w.Status().Patch(ctx, node, client.MergeFrom(before))).To(Succeed())
	labelled := func(key, value string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
	}
	for app, drain := range map[string]clusterv1.MachineDrainRuleDrainConfig{
		"agent": {Behavior: clusterv1.MachineDrainRuleDrainBehaviorSkip},
		"last":  {Behavior: clusterv1.MachineDrainRuleDrainBehaviorDrain, Order: new(int32(1))},
	} {
		create(&clusterv1.MachineDrainRule{ObjectMeta: c.Meta("-" + app), Spec: clusterv1.MachineDrainRuleSpec{
			Drain:    drain,
			Machines: []clusterv1.MachineDrainRuleMachineSelector{{Selector: labelled(clusterv1.MachinePoolNameLabel, web.MachinePool.Name)}},
			Pods: []clusterv1.MachineDrainRulePodSelector{{
				Selector: labelled("app", app), NamespaceSelector: labelled(corev1.LabelMetadataName, metav1.NamespaceDefault),
			}},
		}})
	}
	remaining := ConsistOf(HaveField("Name", agent.Name), HaveField("Name", last.Name), HaveField("Name", stubborn.Name))
	deletion := &web.MachinePool.Spec.Template.Spec.Deletion
	edit(web.MachinePool, func() { deletion.NodeDrainTimeoutSeconds = new(int32(3600)) })

	web.Resize(largerSize, infrav1.DeleteBeforeCreate)
	web.AwaitReplacing(infrav1.DrainBlockedReason, "default/stubborn-")
	Eventually(w.Pods).Should(remaining)

	By("letting the hour pass while the manager is down")
	programs.KillProgram(sandbox.Manager)
	node = &w.Nodes("web")[0]
	Expect(node.Annotations).To(HaveKey(evictingSince))
	before = copyOf(node)
	node.Annotations[evictingSince] = "2020-01-01T00:00:00Z"
	Expect(w.Patch(ctx, node, client.MergeFrom(before))).To(Succeed())
	Expect(programs.StartProgram(ctx, sandbox.Manager)).To(Succeed())
	awaitEvent(web.Managed, "DrainTimedOut", "nodeDrainTimeoutSeconds", node.Name, stubborn.Name)
	web.AwaitReplacing(infrav1.DrainingReason, "disk.csi.azure.com^data")
	Expect(w.Pods()).To(remaining)
	Expect(c.Requests().Deletes()).To(BeEmpty())

	edit(web.MachinePool, func() { deletion.NodeVolumeDetachTimeoutSeconds = new(int32(1)) })
	web.AwaitReplaced(haveSize(largerSize))
	Expect(c.Requests().Deletes()).To(HaveEach(HaveField("Query", HaveKey("ignore-pod-disruption-budget"))))
	awaitEvent(web.Managed, "DrainTimedOut", "nodeVolumeDetachTimeoutSeconds", "disk.csi.azure.com^data")
})
