package controllers

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	provisioningCreating  = "Creating"
	provisioningDeleting  = "Deleting"
	provisioningFailed    = "Failed"
	provisioningSucceeded = "Succeeded"
)

// sightings holds the latest read of each AKS cluster. ASO refreshes its status only when it writes, hourly, and
// AKS upgrades, scales and fails by itself. One read covers the cluster and all its pools.
type sightings struct {
	byCluster sync.Map
}

type sighting struct {
	// at is when Azure was read, and next when it will be again.
	at, next time.Time
	// cluster is nil if Azure had none, or has not been asked.
	cluster *containerservice.ManagedCluster_STATUS
	// versions holds the resource version that each ASO object had just before the read, by canonical ID. The
	// read is newer than ASO's account for as long as that stands.
	versions map[string]string
}

func (s *sightings) of(cluster client.ObjectKey) sighting {
	stored, _ := s.byCluster.Load(cluster)
	seen, _ := stored.(sighting)
	return seen
}

// look reads the cluster if it is time to. It returns the time until the next read.
func (p *provider) look(ctx context.Context, cluster client.ObjectKey, azure arm.Reader, held resource.Object) (time.Duration, error) {
	const jitter = 0.1
	before := p.sightings.of(cluster)
	if remaining := time.Until(before.next); remaining > 0 {
		return remaining, nil
	}
	interval := wait.Jitter(p.PollInterval, jitter)
	after := before
	var err error
	if before.next.IsZero() {
		interval = wait.Jitter(p.PollInterval/2, 1) // Spreads a fleet's reads after a restart.
	} else if after, err = p.sight(ctx, cluster, azure, held); err != nil {
		after = before
	}
	after.next = time.Now().Add(interval)
	p.sightings.byCluster.Store(cluster, after)
	if !reflect.DeepEqual(before.cluster, after.cluster) || !reflect.DeepEqual(before.versions, after.versions) {
		p.wakePools(ctx, cluster, "")
	}
	return interval, err
}

func (p *provider) sight(ctx context.Context, cluster client.ObjectKey, azure arm.Reader, held resource.Object) (sighting, error) {
	pools, err := p.heldPools(ctx, cluster)
	if err != nil {
		return sighting{}, err
	}
	seen := sighting{at: time.Now(), versions: map[string]string{resource.Canonical(aso.IDOf(held)): held.GetResourceVersion()}}
	for _, pool := range pools {
		seen.versions[resource.Canonical(aso.IDOf(pool))] = pool.GetResourceVersion()
	}
	seen.cluster, err = readCluster(ctx, azure, aso.IDOf(held))
	return seen, err
}

// readCluster returns nil if Azure has no such cluster.
func readCluster(ctx context.Context, azure arm.Reader, id string) (*containerservice.ManagedCluster_STATUS, error) {
	live, err := azure.Get(ctx, id, string(containerservice.APIVersion_Value))
	if live == nil {
		return nil, err
	}
	status := &containerservice.ManagedCluster_STATUS{}
	return status, live.Decode(status)
}

// supersedes reports whether the sighting is newer than what ASO says about held.
func (s sighting) supersedes(held resource.Object) bool {
	return s.versions[resource.Canonical(aso.IDOf(held))] == held.GetResourceVersion()
}

// pool returns nil if the sighting has no such pool.
func (s sighting) pool(name string) *containerservice.ManagedClusterAgentPoolProfile_STATUS {
	if s.cluster == nil {
		return nil
	}
	for i, pool := range s.cluster.AgentPoolProfiles {
		if strings.EqualFold(ptr.Deref(pool.Name, ""), name) {
			return &s.cluster.AgentPoolProfiles[i]
		}
	}
	return nil
}

// drift says what is wrong with a cluster or pool that ASO believes to be Ready.
func (s sighting) drift(held resource.Object) string {
	const missing = " has gone missing from Azure"
	if !s.supersedes(held) {
		return ""
	}
	if _, isCluster := held.(*containerservice.ManagedCluster); isCluster {
		if s.cluster == nil {
			return missing
		}
		return failure(s.cluster.ProvisioningState, ptr.Deref(s.cluster.Status, containerservice.ManagedClusterStatus_STATUS{}).ProvisioningError)
	}
	pool := s.pool(held.AzureName())
	if pool == nil {
		return missing
	}
	return failure(pool.ProvisioningState, ptr.Deref(pool.Status, containerservice.AgentPoolStatus_STATUS{}).ProvisioningError)
}

func failure(state *string, detail *containerservice.ErrorDetail_STATUS) string {
	switch {
	case ptr.Deref(state, "") != provisioningFailed:
		return ""
	case detail == nil:
		return " has provisioningState Failed"
	}
	return fmt.Sprintf(" has provisioningState Failed: %s: %s", ptr.Deref(detail.Code, ""), ptr.Deref(detail.Message, ""))
}

// clusterStatus returns the latest account of a cluster that exists, or nil.
func (s sighting) clusterStatus(held *containerservice.ManagedCluster) *containerservice.ManagedCluster_STATUS {
	switch {
	case held == nil:
		return nil
	case s.supersedes(held):
		return s.cluster
	case held.Status.Id == nil:
		return nil
	}
	return &held.Status
}
