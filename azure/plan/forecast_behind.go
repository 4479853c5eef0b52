package plan

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// objectIn returns the object of some manifests that owns resources, and its policies. It is nil if they lack it.
func objectIn(m render.Manifests, owner Ref) (Object, infrav1.Management) {
	switch pool := m.PoolNamed(owner.Name); {
	case owner.Kind == infrav1.AzureClusterKind && m.Network != nil:
		return m.Network, m.Network.Spec.Management
	case owner.Kind == infrav1.AzureManagedControlPlaneKind && m.ControlPlane != nil:
		return m.ControlPlane, m.ControlPlane.Spec.Management
	case owner.Kind == infrav1.AzureManagedMachinePoolKind && m.ControlPlane != nil && pool != nil:
		return pool.Infra, m.PoolManagement(*pool)
	}
	return nil, infrav1.Management{}
}

// IsBehind reports whether Azure may lack some of what an object declared before the edit, as after edits during a
// pause or a stop. Its records then say what Azure has, and its earlier manifest does not.
func (f Forecast) IsBehind(owner Ref) bool {
	o, management := objectIn(f.Before, owner)
	if o == nil || f.Records == nil {
		return false
	}
	ready := readyOf(o)
	// A pool stays Ready while its replacement waits or runs, as the old agent pool still serves.
	replacing := meta.IsStatusConditionTrue(o.GetConditions(), infrav1.ReplacingCondition)
	isDone := ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == o.GetGeneration() && !replacing
	return management.Mode == infrav1.ModeObserve || meta.IsStatusConditionTrue(o.GetConditions(), infrav1.PausedCondition) ||
		ready.Status != "" && !isDone
}

// applied returns what Azure was last given for a resource whose object is behind, or else nil.
func (f Forecast) applied(owner Ref, key string) *lifecycle.Desired {
	if t := f.Records[key]; t != nil && t.Record.Ours() && f.IsBehind(owner) {
		return t.Record.Applied
	}
	return nil
}

// appliedTo returns what Azure was last given for a pool that is behind, or else nil.
func (f Forecast) appliedTo(pool *render.Pool) resource.Settings {
	if pool == nil || pool.Infra.Status.Name == "" || f.Before.ControlPlane == nil {
		return nil
	}
	return orEmpty(f.applied(RefTo(pool.Infra), resource.Canonical(f.Before.AgentPoolID(pool.Infra.Status.Name)))).Declared
}
