package controllers

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

type agentPoolProfile = containerservice.ManagedClusterAgentPoolProfile_STATUS

// member is one agent pool that stands for a declared pool, with all that is known about it.
type member struct {
	render.Member
	// held is nil for an agent pool that has only been found in Azure.
	held *containerservice.ManagedClustersAgentPool
	// ours is false until a pool that someone else made has been taken over.
	ours bool

	state, version, image string
	fit                   render.Fit
	nodes                 []*nodes.Node
}

// heldMembers returns the members that have ASO objects, oldest first.
func heldMembers(ctx context.Context, objects *aso.Manager, m render.Manifests, pool render.Pool, owner aso.Owner) ([]*member, error) {
	held, err := objects.Held(ctx, owner)
	if err != nil {
		return nil, err
	}
	var members []*member
	for _, object := range slices.SortedFunc(maps.Values(held), func(a, b resource.Object) int { return older(a, b) }) {
		agentPool, ok := object.(*containerservice.ManagedClustersAgentPool)
		if !ok || !strings.EqualFold(aso.IDOf(agentPool), m.AgentPoolID(agentPool.AzureName())) ||
			tagOf(agentPool.Spec.Tags, resource.PoolTag) != pool.Name() {
			continue // The manifests have come to mean another resource, which aso reports.
		}
		found := &member{held: agentPool, Member: render.Member{Name: agentPool.AzureName(), Notes: render.NotesOn(agentPool)}}
		if found.ours = aso.OriginOf(agentPool) != aso.Foreign; aso.Manages(agentPool) {
			found.Sent, found.Baseline = resource.SettingsOf(agentPool), aso.Undeclared(agentPool)
		}
		if status := agentPool.Status; status.Id != nil {
			if err := found.learn(&status, status.ProvisioningState, status.CurrentOrchestratorVersion, status.NodeImageVersion); err != nil {
				return nil, err
			}
		}
		members = append(members, found)
	}
	return members, nil
}

// learn takes a newer account of the agent pool.
func (m *member) learn(status any, state, version, image *string) (err error) {
	m.state, m.image = ptr.Deref(state, ""), ptr.Deref(image, "")
	m.version = render.Newest(m.version, ptr.Deref(version, ""))
	m.Live, err = render.LiveSettings(status)
	return err
}

func (m *member) learnFrom(profile *agentPoolProfile) error {
	if profile == nil {
		return nil
	}
	return m.learn(profile, profile.ProvisioningState, profile.CurrentOrchestratorVersion, profile.NodeImageVersion)
}

// survey finds the pool's members. It asks Azure only if told to, or if there may be one that has no ASO object.
func (p *poolPass) survey(ctx context.Context, askAzure bool) error {
	var err error
	if p.members, err = heldMembers(ctx, p.aso, p.m, p.pool, p.owner); err != nil {
		return err
	}
	unmanaged := p.management.Mode != infrav1.ModeObserve && slices.ContainsFunc(p.members, func(m *member) bool { return m.Sent == nil })
	var fresh sighting
	if askAzure || unmanaged || len(p.members) == 0 || len(p.strays(p.seen.cluster)) > 0 {
		if fresh.cluster, err = p.readAKS(ctx); err != nil {
			return err
		}
		p.members = append(p.strays(fresh.cluster), p.members...)
	}
	for _, m := range p.members {
		if err := m.learnFrom(p.newerAccount(m, fresh)); err != nil {
			return err
		}
		// Versions only rise, but an older sighting may be of an earlier pool of this name.
		if profile := p.seen.pool(m.Name); profile != nil && m.held != nil && p.seen.at.After(m.held.CreationTimestamp.Add(time.Second)) {
			m.version = render.Newest(m.version, ptr.Deref(profile.CurrentOrchestratorVersion, ""))
		}
	}
	return nil
}

// newerAccount returns nil if the member's ASO object has the latest.
func (p *poolPass) newerAccount(m *member, fresh sighting) *agentPoolProfile {
	switch {
	case fresh.cluster != nil:
		return fresh.pool(m.Name)
	case m.held == nil:
		return nil
	case p.seen.supersedes(m.held):
		return p.seen.pool(m.Name)
	case m.Live == nil && m.Sent != nil && !aso.InCreation(m.held):
		return sighting{cluster: &p.aks.Status}.pool(m.Name) // It has just been taken on.
	}
	return nil
}

// strays returns the members that Azure has and that have no ASO object: after a lost management cluster, in an
// adoption, or when the cluster has just been created with its first pool.
func (p *poolPass) strays(cluster *containerservice.ManagedCluster_STATUS) []*member {
	if cluster == nil {
		return nil
	}
	var tagged, namesakes []*member
	// A pool that has a member takes on no other that is not provably its own: one of the two would be deleted.
	anyOwner := p.management.Mode != infrav1.ModeCreate && len(p.members) == 0
	for _, profile := range cluster.AgentPoolProfiles {
		name, owner := ptr.Deref(profile.Name, ""), tagOf(profile.Tags, resource.OwnerTag)
		ours := owner == p.cluster.Namespace+"/"+p.cluster.Name
		switch {
		case p.member(name) != nil:
		case tagOf(profile.Tags, resource.PoolTag) == p.pool.Name() && (ours || anyOwner):
			tagged = append(tagged, &member{Member: render.Member{Name: name}, ours: ours})
		case name == p.pool.Name() && (anyOwner || owner == "" && aso.OriginOf(p.aks) == aso.Inherited):
			namesakes = append(namesakes, &member{Member: render.Member{Name: name}})
		}
	}
	if len(tagged) > 0 || len(p.members) > 0 {
		return tagged
	}
	return namesakes
}

// readAKS asks Azure once in a pass. It returns nil if there is no such cluster.
func (p *poolPass) readAKS(ctx context.Context) (*containerservice.ManagedCluster_STATUS, error) {
	var err error
	if p.fresh == nil {
		p.fresh, err = readCluster(ctx, p.owner.Azure, p.m.ClusterID())
	}
	return p.fresh, err
}

// member returns nil if the pool has none of that name.
func (p *poolPass) member(name string) *member {
	if i := slices.IndexFunc(p.members, func(m *member) bool { return m.Name == name }); i >= 0 {
		return p.members[i]
	}
	return nil
}

// listNodes leaves the cause in nodesErr if the cluster does not answer.
func (p *poolPass) listNodes(ctx context.Context) {
	p.workloadCluster, p.nodesErr = p.workload(ctx, p.cluster)
	for _, m := range p.members {
		if p.nodesErr == nil {
			m.nodes, p.nodesErr = p.workloadCluster.Nodes(m.Name)
		}
	}
}

func (m *member) deleting() bool {
	return m.held != nil && m.held.DeletionTimestamp != nil || m.held == nil && m.state == provisioningDeleting
}

// created is false while the agent pool's creation runs, or after Azure has refused it.
func (m *member) created() bool {
	if m.Sent == nil {
		return m.Live != nil && m.state != provisioningCreating
	}
	return !aso.InCreation(m.held) || m.settled()
}

// settled is true when ASO has nothing left to do.
func (m *member) settled() bool {
	return m.held != nil && aso.StateOf(m.held).Phase == aso.Ready
}

// inService is also false for an agent pool that has failed and left no Node.
func (p *poolPass) inService(m *member) bool {
	return m.created() && (m.state != provisioningFailed || p.nodesErr != nil || len(m.nodes) > 0)
}

// running leaves out the Nodes of deallocated VMs, and those that the cloud controller has yet to identify.
func (m *member) running() (ids []string, ready int) {
	for _, node := range m.nodes {
		if node.ProviderID == "" || node.ShutDown {
			continue
		}
		ids = append(ids, node.ProviderID)
		if node.Ready {
			ready++
		}
	}
	return ids, ready
}
