package plan

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// staysAdopted reports whether mode Adopt applies in place of a mode. Create would bring its defaults to a resource that
// was built without them. t may be nil.
func staysAdopted(mode infrav1.ManagementMode, t *lifecycle.Tracked) bool {
	return (mode == "" || mode == infrav1.ModeCreate) && t != nil && t.Record.Origin == lifecycle.Adopted
}

// InEffect returns manifests with the mode that applies to their AKS cluster: one that was adopted stays so.
func (r Records) InEffect(m render.Manifests) render.Manifests {
	if m.Cluster != nil && m.ControlPlane != nil && staysAdopted(m.ControlPlane.Spec.Management.Mode, r[resource.Canonical(m.ClusterID())]) {
		m.ControlPlane = m.ControlPlane.DeepCopy()
		m.ControlPlane.Spec.Management.Mode = infrav1.ModeAdopt
	}
	return m
}
