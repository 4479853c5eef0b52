package e2e

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox/relay"
)

// restingNote returns the record of a resource, unless a write of it is under way.
func restingNote(owner client.Object, kind, id string) string {
	GinkgoHelper()
	group := "network.azure.com"
	if kind == "ManagedCluster" {
		group = "containerservice.azure.com"
	}
	mapping, err := management.RESTMapper().RESTMapping(schema.GroupKind{Group: group, Kind: kind})
	Expect(err).NotTo(HaveOccurred())
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(mapping.GroupVersionKind)
	key := client.ObjectKey{Namespace: owner.GetNamespace(), Name: resource.ObjectName(kindOf(owner), owner.GetName(), id)}
	Expect(client.IgnoreNotFound(management.Get(ctx, key, object))).To(Succeed())
	if record := object.GetAnnotations()["aks.infrastructure.cluster.x-k8s.io/record"]; !strings.Contains(record, `"armed":true`) {
		return record
	}
	return ""
}

var _ = It("What its owner makes by hand while our creation is failing is neither written nor deleted", Label("chaos"), func() {
	c, _ := newManagedCluster()
	w := newWorld(c).withNetwork()
	spec := &w.network.Spec.NetworkSpec
	spec.Subnets[0].SecurityGroup.SecurityRules = nil
	_, reverse := w.peerings()
	group := w.NetworkID("networkSecurityGroups/nodes")
	spec.Subnets = append(spec.Subnets, infrav1.Subnet{Name: "tools", Role: infrav1.SubnetNode, CIDRBlocks: []string{"10.8.16.0/24"}})
	// Each is as we would have made it, and is needed by the next.
	byHand := []struct {
		kind, id string
		make     func(id string)
	}{
		{"NetworkSecurityGroup", group, func(id string) { putInAzure(id, azuresim.Object{"location": azuresim.Location}) }},
		{"VirtualNetworksSubnet", w.vnet() + "/subnets/tools", func(id string) { putSubnet(id, "10.8.16.0/24") }},
		{"VirtualNetworksVirtualNetworkPeering", reverse, func(id string) {
			putInAzure(id, azuresim.Object{"properties": azuresim.Object{"remoteVirtualNetwork": azuresim.Object{"id": w.vnet()}}})
		}},
	}
	var lifts []func()
	for _, theirs := range byHand {
		lifts = append(lifts, inject(azureFaults["denies permission"](http.MethodPut, theirs.id)))
	}
	create(w.Secret, w.Identity, w.Cluster, w.network)
	for i, theirs := range byHand {
		// A pause keeps this out of the moment between a look and a write, which nothing can guard.
		note := func() string { return restingNote(w.network, theirs.kind, theirs.id) }
		for paused := false; !paused; {
			Eventually(note).WithPolling(100 * time.Millisecond).Should(containAll("AuthorizationFailed", `"absent":true`))
			edit(w.Cluster, func() { w.Cluster.Spec.Paused = new(true) })
			awaitCondition(w.network, infrav1.PausedCondition, beTrue())
			if paused = strings.Contains(note(), `"absent":true`); paused {
				theirs.make(theirs.id)
				lifts[i]()
			}
			w.Unpause()
			awaitCondition(w.network, infrav1.PausedCondition, Not(beTrue()))
		}
	}
	awaitNotReady(w.network, infrav1.OwnershipConflictReason, "hub-To-spoke")

	By("deleting the cluster")
	remove(w.Cluster, w.network)
	awaitGone(w.Cluster, w.network)
	for _, theirs := range byHand {
		Expect(w.Requests().To(theirs.id).Writes()).To(HaveEach(HaveField("Status", http.StatusForbidden)))
		Expect(existsInAzure(theirs.id)).To(BeTrue(), theirs.id)
	}
	Expect(existsInAzure(w.nodeSubnet())).To(BeFalse())
})

var _ = It("What its owner makes by hand just before a deletion outlasts a crash in that deletion", Label("chaos"), func() {
	c, manager := newManagedCluster()
	w := newWorld(c).withNetwork()
	_, reverse := w.peerings()
	lift := inject(azureFaults["denies permission"](http.MethodPut, reverse))
	create(w.Secret, w.Identity, w.Cluster, w.network)
	By("stopping the manager between two attempts, with no write of its own still under way")
	stopped := false
	Eventually(func() bool {
		resting := strings.Contains(restingNote(w.network, "VirtualNetworksVirtualNetworkPeering", reverse), `"absent":true`)
		if resting && !stopped {
			manager.Stop()
		} else if stopped && !resting {
			manager.Start()
		}
		stopped = resting
		return resting
	}).MustPassRepeatedly(4).Should(BeTrue())
	putInAzure(reverse, azuresim.Object{"properties": azuresim.Object{"remoteVirtualNetwork": azuresim.Object{"id": w.vnet()}}})
	lift()

	remove(w.Cluster, w.network)
	crash := manager.KillAt(relay.Write{
		Verb: "delete", Resource: "virtualnetworksvirtualnetworkpeerings", Name: resource.ObjectName(infrav1.AzureClusterKind, w.network.Name, reverse),
	})
	manager.Start()
	awaitGone(w.Cluster, w.network)
	Expect(crash.Caught()).NotTo(BeNil())
	Expect(w.Requests().To(reverse).Writes()).To(HaveEach(HaveField("Status", http.StatusForbidden)))
	Expect(existsInAzure(reverse)).To(BeTrue())
})

var _ = It("A subnet whose creation keeps losing its reply is still deleted as ours", Label("chaos"), func() {
	w := newHastyWorld()
	// Azure fills in the endpoint's locations.
	w.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{Subnet: &infrav1.ManagedSubnet{
		SubnetEndpoints: infrav1.SubnetEndpoints{ServiceEndpoints: []infrav1.ServiceEndpoint{{Service: "Microsoft.Storage"}}},
	}}
	w.Inject(azuresim.LoseReply(http.MethodPut, w.SubnetID()))
	w.Start()
	awaitNotReady(w.ControlPlane, infrav1.AzureErrorReason, "GatewayTimeout")
	w.Check()
	w.End()
	w.Converge()
})

var _ = It("An adopted peering that loses its other direction is not made anew without its settings", Label("chaos"), func() {
	w := newHastyWorld().withNetwork()
	forward, reverse := w.peerings()
	putGroup(w.Group())
	putVnet(w.vnet(), "10.8.0.0/16")
	for id, remote := range map[string]string{forward: w.hub(), reverse: w.vnet()} {
		putInAzure(id, azuresim.Object{"properties": azuresim.Object{"remoteVirtualNetwork": azuresim.Object{"id": remote}, "allowForwardedTraffic": true}})
	}
	w.network.Spec.Management = infrav1.Management{Mode: infrav1.ModeAdopt, OnDelete: infrav1.OnDeleteOrphan}
	create(w.Secret, w.Identity, w.Cluster, w.network)
	awaitReady(w.network)

	Expect(azure.Delete(ctx, reverse)).To(Succeed())
	awaitNotReady(w.network, infrav1.AzureErrorReason, "spoke-To-hub", "would drop the settings", "(allowForwardedTraffic)")
	Expect(w.Requests().Deletes()).To(BeEmpty())
	Expect(inAzure(forward)).To(haveAt("properties.allowForwardedTraffic", true))

	By("declaring the setting")
	edit(w.network, func() {
		w.network.Spec.NetworkSpec.Vnet.Peerings[0].ForwardPeeringProperties.AllowForwardedTraffic = new(true)
	})
	for _, id := range []string{forward, reverse} {
		awaitInAzure(id, haveAt("properties.peeringState", "Connected"), haveAt("properties.allowForwardedTraffic", true))
	}
	awaitReady(w.network)
})
