package controllers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// awaitedByNodeProvisioning says what a write that turns node auto-provisioning off waits for, as AKS refuses it
// while such nodes remain. Where the cluster cannot be asked, that is left to AKS.
func (p *provider) awaitedByNodeProvisioning(ctx context.Context, cluster client.ObjectKey, change aso.Change) string {
	mode := func(o resource.Object) any { return resource.SettingsOf(o)["/nodeProvisioningProfile/mode"] }
	if mode(change.From) != infrav1.NodeProvisioningAuto || mode(change.To) != infrav1.NodeProvisioningManual {
		return ""
	}
	var remaining string
	workload, err := p.workload(ctx, cluster)
	if err == nil {
		remaining, err = nodes.OfKarpenter(ctx, workload)
	}
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot tell whether auto-provisioned nodes remain")
	}
	if remaining == "" {
		return ""
	}
	return "Karpenter's nodes (" + remaining + ") to go, before node auto-provisioning is turned off: " +
		"set each NodePool's CPU limit to 0, and move their Pods to a pool"
}
