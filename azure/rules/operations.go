package rules

import (
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

var powerPath = specPath.Child("powerState")

var nodeImageFormat = format{
	regexp.MustCompile(`^[A-Za-z][-\w.]*-\d+(\.\d+)+$`),
	"an image's full name, as in status.previousNodeImageVersion, such as AKSUbuntu-2204gen2containerd-202506.16.0. For the latest image, set upgradeAfter instead",
}

// TimeAnnotations are the annotations whose value is a time. config/webhook/conditions.yaml must name each, or the API server
// calls no webhook for an edit of it.
var TimeAnnotations = []string{infrav1.KeepRunningUntilAnnotation, infrav1.BypassUntilAnnotation}

// CheckAnnotations checks the form of an object's TimeAnnotations.
func CheckAnnotations(kind string, object metav1.Object) (findings Findings) {
	for _, key := range TimeAnnotations {
		if _, err := render.TimeIn(object.GetAnnotations(), key); err != nil {
			findings.about(kind, object).invalid(field.NewPath("metadata", "annotations").Key(key),
				object.GetAnnotations()[key], "must be a time with its offset, in the form 2030-01-31T22:00:00Z or 2030-01-31T23:00:00+01:00")
		}
	}
	return findings
}

// checkOperations checks what stops and starts a cluster or a pool, when it may be changed, and what changes a pool's image.
func checkOperations(findings *Findings, m render.Manifests) {
	if m.Cluster != nil {
		*findings = append(*findings, CheckAnnotations(ClusterKind, m.Cluster)...)
	}
	if cp := m.ControlPlane; cp != nil {
		*findings = append(*findings, CheckAnnotations(infrav1.AzureManagedControlPlaneKind, cp)...)
		if cp.Spec.PowerState != nil && cp.Spec.Management.Mode != infrav1.ModeObserve {
			findings.about(infrav1.AzureManagedControlPlaneKind, cp).checkClusterPower(m)
		}
		if cp.Spec.ChangeWindow != nil {
			findings.about(infrav1.AzureManagedControlPlaneKind, cp).checkChangeWindow(*cp.Spec.ChangeWindow)
		}
	}
	for _, pool := range m.Pools {
		if pool.Infra == nil {
			continue
		}
		*findings = append(*findings, CheckAnnotations(infrav1.AzureManagedMachinePoolKind, pool.Infra)...)
		s, spec := findings.about(infrav1.AzureManagedMachinePoolKind, pool.Infra), pool.Infra.Spec
		if spec.PowerState != nil {
			s.checkPowerState(infrav1.PowerState(*spec.PowerState))
		}
		image := ptr.Deref(spec.NodeImage, infrav1.PoolNodeImage{}).RollbackTo
		if s.checkFormat(specPath.Child("nodeImage", "rollbackTo"), image, nodeImageFormat); image != "" && m.ControlPlane != nil {
			s.warnOfImageChannel(m.ControlPlane.Spec)
		}
	}
}

func (s subject) checkClusterPower(m render.Manifests) {
	spec := m.ControlPlane.Spec
	if s.checkPowerState(*spec.PowerState); spec.PowerState.Code != infrav1.PowerStopped && spec.PowerState.Schedule == nil {
		return
	}
	if ptr.Deref(spec.NodeProvisioningProfile, infrav1.NodeProvisioningProfile{}).Mode == infrav1.NodeProvisioningAuto || ptr.Deref(spec.SKU, infrav1.AKSSku{}).Name == "Automatic" {
		s.forbidden(powerPath, "AKS cannot stop a cluster with node auto-provisioning, which an Automatic cluster has too: remove this")
	}
	if schedule := spec.PowerState.Schedule; schedule != nil && spec.ChangeWindow != nil && render.OpensOnlyWhileStopped(*spec.ChangeWindow, *schedule) {
		s.warn(specPath.Child("changeWindow"), "is open only while spec.powerState.schedule has the cluster stopped, so its upgrades would never begin: "+
			"open the window at a time when the cluster runs")
	}
	if spec.Karpenter != nil {
		s.warn(powerPath, "AKS stops only the Nodes of its own pools, so those that Karpenter has made go on running, and are billed")
	}
	if slices.ContainsFunc(m.Pools, func(pool render.Pool) bool {
		return pool.Infra != nil && pool.Infra.Spec.Type == infrav1.PoolTypeVirtualMachines
	}) {
		s.warn(powerPath, "AKS supports stopping only for clusters of scale sets, and may refuse it for one with a pool of type VirtualMachines")
	}
}

func (s subject) checkPowerState(state infrav1.PowerState) {
	schedule, path := state.Schedule, powerPath.Child("schedule")
	if schedule == nil {
		return
	}
	if state.Code != "" {
		s.forbidden(powerPath.Child("code"), "cannot stand beside a schedule: remove one of them. To keep running for a while, set the annotation %s", infrav1.KeepRunningUntilAnnotation)
	}
	s.checkCron(path.Child("stop"), schedule.Stop)
	s.checkCron(path.Child("start"), schedule.Start)
	if schedule.Stop != "" && slices.Equal(strings.Fields(schedule.Stop), strings.Fields(schedule.Start)) {
		s.invalid(path.Child("start"), schedule.Start, "is the same as stop, so nothing would ever be stopped: change one of them")
	}
	s.checkTimeZone(path.Child("timeZone"), schedule.TimeZone)
}

func (s subject) warnOfImageChannel(cluster infrav1.AzureManagedControlPlaneSpec) {
	channels := ptr.Deref(cluster.AutoUpgradeProfile, infrav1.AutoUpgradeProfile{})
	if os := channels.NodeOSUpgradeChannel; os != "None" && os != "Unmanaged" || channels.UpgradeChannel != "" && channels.UpgradeChannel != "none" {
		s.warn(specPath.Child("nodeImage", "rollbackTo"), "under an upgrade channel, AKS may refuse a rollback, or undo it: "+
			"first set the control plane's spec.autoUpgradeProfile to upgradeChannel none and nodeOSUpgradeChannel None")
	}
}
