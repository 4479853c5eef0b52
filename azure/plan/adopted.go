package plan

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// staysAdopted reports whether mode Adopt applies in place of a mode. Create would bring its defaults to a resource that
// was built without them. t may be nil.
func staysAdopted(mode infrav1.ManagementMode, t *lifecycle.Tracked) bool {
	return (mode == "" || mode == infrav1.ModeCreate) && t != nil && t.Record.Ours() && t.Record.Origin == lifecycle.Adopted
}

// InEffect returns manifests with the mode that applies to their AKS cluster: one that was adopted stays so.
func (r Records) InEffect(m render.Manifests) render.Manifests {
	if m.Cluster != nil && m.ControlPlane != nil && staysAdopted(m.ControlPlane.Spec.Management.Mode, r[resource.Canonical(m.ClusterID())]) {
		m.ControlPlane = m.ControlPlane.DeepCopy()
		m.ControlPlane.Spec.Management.Mode = infrav1.ModeAdopt
	}
	return m
}

// keepAdopted puts the pass's copies of the control plane and the pools in the modes that apply to them.
func (p *pass) keepAdopted() {
	for _, u := range p.plan.Updates {
		for _, t := range p.Tracked[RefTo(u.After)] {
			switch object := u.After.(type) {
			case *infrav1.AzureManagedControlPlane:
				if kinds.Of(t.Object) == kinds.Cluster && staysAdopted(object.Spec.Management.Mode, t) {
					p.applyAdopt(&object.Spec.Management.Mode)
				}
			case *infrav1.AzureManagedMachinePool:
				if p.ControlPlane != nil && staysAdopted(p.PoolManagement(render.Pool{Infra: object}).Mode, t) {
					p.applyAdopt(&object.Spec.Management.Mode)
				}
			}
		}
	}
}

// applyAdopt sets a mode to Adopt until restoreModes is called.
func (p *pass) applyAdopt(mode *infrav1.ManagementMode) {
	p.writtenModes[mode], *mode = *mode, infrav1.ModeAdopt
}

// restoreModes puts back what the user wrote, before the objects are saved.
func (p *pass) restoreModes() {
	for mode, written := range p.writtenModes {
		*mode = written
	}
}
