package rules

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/version"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// ControlPlaneEdits lists how m's control plane differs from before.
func ControlPlaneEdits(before *infrav1.AzureManagedControlPlane, m render.Manifests) []Edit {
	after := m.ControlPlane
	m = withCluster(m)
	return edits(&before.Spec, &after.Spec, func(spec *infrav1.AzureManagedControlPlaneSpec) any {
		m.ControlPlane = &infrav1.AzureManagedControlPlane{ObjectMeta: after.ObjectMeta, Spec: *spec}
		return meaningOf(render.ControlPlane(m, render.LiveCluster{}))
	})
}

// CheckControlPlaneUpdate refuses the edits that Azure cannot make.
func CheckControlPlaneUpdate(before *infrav1.AzureManagedControlPlane, m render.Manifests) Findings {
	if notCreated(before.Status.ResourceID, before.Status.Conditions) {
		return nil
	}
	var findings Findings
	s := findings.about(infrav1.AzureManagedControlPlaneKind, before)
	for _, edit := range ControlPlaneEdits(before, m) {
		s.refuseImpossible(edit, "create a new cluster")
	}
	s.checkUpgrade(before.Spec.Version, before.Status.Version, m.ControlPlane.Spec.Version)
	return findings
}

// checkUpgrade measures from the running version, so that an upgrade which Azure refused can be taken back.
func (s subject) checkUpgrade(declared, running, wanted string) {
	path := specPath.Child("version")
	from, errFrom := version.ParseGeneric(cmp.Or(running, declared))
	to, errTo := version.ParseGeneric(wanted)
	switch {
	case errFrom != nil || errTo != nil || render.Newest(declared) == render.Newest(wanted):
	case to.LessThan(from) && render.Newer(declared, wanted):
		s.invalid(path, wanted, "AKS cannot downgrade: use v%s or later", from)
	case to.Minor() > from.Minor()+1:
		s.invalid(path, wanted, "AKS upgrades one minor version at a time, and the cluster runs v%s: go to v1.%d first, and wait for it",
			from, from.Minor()+1)
	}
}
