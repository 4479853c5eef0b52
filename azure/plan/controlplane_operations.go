package plan

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const rotateOperation = "rotateClusterCertificates"

// operationsOf returns the operations of the AKS cluster, and nil for the control plane's other resources. cluster is nil
// if Azure has none.
func (c *controlPlane) operationsOf(s *set, key string, cluster *kinds.Live) *dueOperations {
	if key != resource.Canonical(c.ClusterID()) {
		return nil
	}
	spec := c.object.Spec
	spec.ControlPlaneEndpoint = infrav1.APIEndpoint{}
	return &dueOperations{
		upgrade: upgrade{
			aborts: c.m.AbortRequests(nil), manifests: spec, declared: spec.Version, reached: lastVersion(c.object), runningProperty: "currentKubernetesVersion",
		},
		requests: map[string]string{rotateOperation: render.Passed(spec.RotateCertificatesAfter, c.Now)},
		operate: func(aborted bool) (lifecycle.State, error) {
			rotating, err := s.operate(key, c.rotation(cluster, aborted))
			if hasFailed(err) {
				rotating = lifecycle.FailedState(c.ClusterID(), isTransientRead(err), ": the rotation of its certificates needs a read that has failed: %s", err)
			} else if err != nil {
				return rotating, err
			}
			power, err := c.keepPower(s, key, cluster, aborted)
			return worse(rotating, power), err
		},
	}
}

// rotation replaces the cluster's certificate authority, and with it every kubeconfig.
func (c *controlPlane) rotation(cluster *kinds.Live, aborted bool) operation {
	authority := func(*kinds.Live) (string, error) {
		read := Read{Signer: c.Signer, Path: c.ClusterID(), APIVersion: kinds.Cluster.Object.GetAPIVersion(), Source: ClusterAuthority}
		answer, err := c.pass.observe(read, true)
		return orEmpty(answer).Version, err
	}
	last, request := c.trackedCluster().Record.Operations[rotateOperation], c.requestAt(c.object.Spec.RotateCertificatesAfter, c.trackedCluster(), rotateOperation)
	return operation{
		name: rotateOperation, what: "the rotation of its certificates", request: request, shows: authority,
		// A try that was given up for lost may have arrived after all, or someone may have done it in Azure.
		unneeded: func(live *kinds.Live) (string, error) {
			if now, err := authority(live); err != nil || last.Request != request || last.Before == now {
				return "", err
			}
			return "they have been rotated since it was last tried", nil
		},
		awaited: func() string {
			switch {
			case c.stopped:
				return awaitedStart
			case aborted:
				return awaitedEdit
			}
			return c.awaitedOperation(cluster)
		},
	}
}

// hasOldAuthority is true while the kubeconfigs are still those that a rotation has ended.
func (p *pass) hasOldAuthority() bool {
	last := orEmpty(p.trackedCluster()).Record.Operations[rotateOperation]
	return last.State == lifecycle.OperationSucceeded && last.Before != "" && last.Before == p.Kubeconfig.Authority
}
