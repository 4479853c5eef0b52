package plan

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// withKarpenter adds what a self-hosted Karpenter's resources depend on, and returns the manifests to render.
func (c *controlPlane) withKarpenter(cluster *kinds.Live, live *render.LiveCluster) (render.Manifests, error) {
	m, removed := c.m, c.object.Spec.Karpenter == nil
	if removed && c.LastKarpenter == nil || c.object.Spec.Management.Mode == infrav1.ModeObserve {
		c.object.Status.Karpenter = nil
		return m, nil
	}
	if removed {
		// Karpenter deletes its nodes with its identity, so all goes on as it was last declared.
		m.ControlPlane = c.object.DeepCopy()
		m.ControlPlane.Spec.Karpenter, m.ControlPlane.Spec.NodeProvisioningProfile = c.LastKarpenter, nil
	}
	work := &Karpenter{Manifests: m, Removed: removed}
	var err error
	if work.Identity, err = c.ownIdentity(m.IdentityID(render.KarpenterIdentity)); err != nil {
		return m, err
	}
	if t := c.trackedCluster(); cluster != nil && t != nil && t.Record.Manages() && !t.Record.Creating() {
		work.Cluster = clusterStatus(cluster)
	}
	live.Karpenter = liveKarpenter(work.Cluster, work.Identity.PrincipalID)
	c.Karpenter = work
	return m, nil
}

// ReportKarpenter makes trouble with Karpenter's settings the Result, unless that tells of something more pressing. A wait for
// a change window or a rollout is not, and could hide the trouble for days.
func (u *Update) ReportKarpenter(result Result) {
	if !result.IsReady() && (u.Result.IsReady() || u.Result.awaitsWindowOrRollout()) {
		u.Result = result
	}
}
