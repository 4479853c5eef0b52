package plan

import (
	"maps"
	"slices"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const outboundTypePath = "/networkProfile/outboundType"

// egressPaths are the settings of a subnet through which a cluster of each outboundType reaches the internet.
var egressPaths = map[string]string{infrav1.OutboundUserAssignedNATGateway: "/natGateway", infrav1.OutboundUserDefinedRouting: "/routeTable"}

// outboundTypeToLeave returns the outboundType that the AKS cluster still runs on, if the manifests ask for another.
func (n *azureCluster) outboundTypeToLeave() string {
	if n.m.ControlPlane == nil {
		return ""
	}
	t := n.trackedCluster()
	if t == nil || !t.Record.Manages() || t.Record.Applied == nil {
		return ""
	}
	running, _ := t.Record.Applied.Defaults.With(t.Record.Applied.Declared)[outboundTypePath].(string)
	if running == "" {
		running, _ = orEmpty(lastRead(t)).Settings[outboundTypePath].(string)
	}
	if running == n.m.OutboundType() {
		return ""
	}
	return running
}

// keepEgress keeps the gateway or the default route that a cluster runs on until Azure has moved it to another.
func (n *azureCluster) keepEgress(s *set) {
	leaving := n.outboundTypeToLeave()
	attachment, attached := egressPaths[leaving]
	if !attached {
		return
	}
	if n.m.ControlPlane.Spec.OutboundType != "" || n.trackedCluster().Record.Origin == lifecycle.Created {
		n.recheck(min(n.PollInterval, answerRecheck)) // Nothing else starts a pass once the cluster has moved.
	}
	for _, id := range n.m.ClusterNeeds() {
		key := resource.Canonical(id)
		if r, declared := s.declared[key]; declared && len(r.Declared().Only(attachment)) == 0 {
			r.Pinned = append(r.Pinned, attachment)
			s.declared[key] = r
		}
	}
	s.stillUsed = func(t *lifecycle.Tracked) bool {
		replaces := func(r resource.Resource) bool {
			return isDefaultRoute(r.Object) && resource.ParentOf(r.Object) == resource.ParentOf(t.Object)
		}
		return leaving == infrav1.OutboundUserDefinedRouting && isDefaultRoute(t.Object) && !slices.ContainsFunc(slices.Collect(maps.Values(s.declared)), replaces)
	}
}

func isDefaultRoute(object resource.Object) bool {
	route, ok := object.(*network.RouteTablesRoute)
	return ok && orEmpty(route.Spec.AddressPrefix) == "0.0.0.0/0"
}
