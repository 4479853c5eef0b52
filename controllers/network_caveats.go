package controllers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// caveats gathers what is amiss under one condition that holds nothing up.
type caveats struct {
	applies, unsettled bool
	notes              []string
}

func (c *caveats) count(state aso.State) {
	c.applies, c.unsettled = true, c.unsettled || state.Phase != aso.Ready
}

func (c *caveats) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

func (p *provider) publishCaveats(o object, declared []resource.Resource, report aso.Report) {
	var approvals, roles, foreign caveats
	for _, r := range declared {
		state := report.State(r.ID)
		switch wanted := r.Object.(type) {
		case *network.PrivateEndpoint:
			if len(wanted.Spec.ManualPrivateLinkServiceConnections) > 0 {
				approvals.count(state)
			}
			if held, ok := state.Object.(*network.PrivateEndpoint); ok && state.Caveat != "" {
				approvals.note("%s waits for approval by the owner of %s", aso.Describe(r.ID), connectionStates(held))
			}
		case *authorization.RoleAssignment:
			if roles.count(state); state.Caveat != "" && !strings.HasPrefix(state.Caveat, aso.AlreadyAssigned) {
				roles.note("run `az role assignment create --assignee-object-id %s --assignee-principal-type ServicePrincipal --role %s --scope '%s'` (%s)",
					*wanted.Spec.PrincipalId, path.Base(wanted.Spec.RoleDefinitionReference.ARMID),
					strings.ReplaceAll(wanted.Spec.Owner.ARMID, `'`, `'\''`), state.Caveat)
			}
		default:
			if unmet := unmetSettings(r, state); len(unmet) > 0 {
				foreign.note("%s", strings.Join(unmet, "; "))
			}
		}
	}
	p.publishCaveat(o, infrav1.PrivateEndpointsApprovedCondition, infrav1.WaitingForApprovalReason, "", approvals)
	p.publishCaveat(o, infrav1.RolesAssignedCondition, infrav1.RoleAssignmentRefusedReason,
		"Our identity may not assign roles. Have someone who may do so, and then set spec.roleAssignments to Manual: ", roles)
	p.publishCaveat(o, infrav1.NetworkAsDeclaredCondition, infrav1.NotOursReason,
		"What is not ours is never changed. Change it in Azure, remove the setting, or set spec.management.mode to Adopt: ", foreign)
}

func (p *provider) publishCaveat(o object, condition, reason, preface string, c caveats) {
	conditions := o.GetConditions()
	switch message := preface + strings.Join(c.notes, "; "); {
	case len(c.notes) > 0:
		if before := meta.FindStatusCondition(conditions, condition); before == nil || before.Reason != reason {
			p.event(o, corev1.EventTypeWarning, reason, message)
		}
		setCondition(o, condition, false, reason, message)
	case !c.applies:
		meta.RemoveStatusCondition(&conditions, condition)
		o.SetConditions(conditions)
	case !c.unsettled:
		setCondition(o, condition, true, infrav1.ReadyReason, "")
	}
}

func connectionStates(endpoint *network.PrivateEndpoint) string {
	var states []string
	for _, connection := range endpoint.Status.ManualPrivateLinkServiceConnections {
		state := ptr.Deref(connection.PrivateLinkServiceConnectionState, network.PrivateLinkServiceConnectionState_STATUS{})
		states = append(states, fmt.Sprintf("%s (%s)", ptr.Deref(connection.PrivateLinkServiceId, ""), ptr.Deref(state.Status, "")))
	}
	return strings.Join(states, ", ")
}

// unmetSettings says what the manifest declares of a resource, and does not get because it is someone else's.
func unmetSettings(r resource.Resource, state aso.State) []string {
	if state.Phase != aso.Ready || r.ReadOnly || r.Implied || state.Object != nil && aso.OriginOf(state.Object) != aso.Foreign {
		return nil
	}
	var lacks []string
	switch wanted := r.Object.(type) {
	case *network.NetworkSecurityGroupsSecurityRule, *network.RouteTablesRoute:
		return []string{fmt.Sprintf("%s is not written to %s", aso.Describe(r.ID), aso.Describe(r.For[0]))}
	case *network.VirtualNetwork:
		if held, ok := state.Object.(*network.VirtualNetwork); ok && wanted.Spec.AddressSpace != nil && held.Status.AddressSpace != nil {
			lacks = absentRanges(wanted.Spec.AddressSpace.AddressPrefixes, held.Status.AddressSpace.AddressPrefixes)
		}
	case *network.VirtualNetworksSubnet:
		if held, ok := state.Object.(*network.VirtualNetworksSubnet); ok {
			lacks = subnetLacks(wanted.Spec, held.Status)
		}
	}
	if len(lacks) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s lacks %s", aso.Describe(r.ID), strings.Join(lacks, ", "))}
}

func absentRanges(wanted, live []string) []string {
	var lacks []string
	for _, text := range wanted {
		if !slices.Contains(live, text) {
			lacks = append(lacks, "the range "+text)
		}
	}
	return lacks
}

func subnetLacks(wanted network.VirtualNetworksSubnet_Spec, live network.VirtualNetworksSubnet_STATUS) []string {
	lacks := absentRanges(subnetRanges(wanted.AddressPrefix, wanted.AddressPrefixes), subnetRanges(live.AddressPrefix, live.AddressPrefixes))
	attached := func(id string, has *string) {
		if !strings.EqualFold(id, ptr.Deref(has, "")) {
			lacks = append(lacks, aso.Describe(id))
		}
	}
	if group := wanted.NetworkSecurityGroup; group != nil {
		attached(group.Reference.ARMID, orEmpty(live.NetworkSecurityGroup).Id)
	}
	if table := wanted.RouteTable; table != nil {
		attached(table.Reference.ARMID, orEmpty(live.RouteTable).Id)
	}
	if gateway := wanted.NatGateway; gateway != nil {
		attached(gateway.Reference.ARMID, orEmpty(live.NatGateway).Id)
	}
	for _, endpoint := range wanted.ServiceEndpoints {
		if !slices.ContainsFunc(live.ServiceEndpoints, func(has network.ServiceEndpointPropertiesFormat_STATUS) bool {
			return strings.EqualFold(ptr.Deref(has.Service, ""), *endpoint.Service)
		}) {
			lacks = append(lacks, "the service endpoint "+*endpoint.Service)
		}
	}
	return lacks
}

func orEmpty[T any](block *T) T {
	var empty T
	return ptr.Deref(block, empty)
}
