package azuresim

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// version is Kubernetes 1.minor.patch.
type version struct{ minor, patch int }

// anyPatch is the patch of an alias such as "1.35".
const anyPatch = -1

// maxSkew is how many minor versions a pool may be behind its control plane.
const maxSkew = 3

var versionFormat = regexp.MustCompile(`^1\.(\d{1,3})(?:\.(\d{1,3}))?$`)

func (v version) String() string { return fmt.Sprintf("1.%d.%d", v.minor, v.patch) }

func (v version) before(other version) bool {
	return cmp.Or(v.minor-other.minor, v.patch-other.patch) < 0
}

// versionOf returns the zero version for text that is not one.
func versionOf(text string) version {
	parts := versionFormat.FindStringSubmatch(text)
	if parts == nil {
		return version{}
	}
	minor, _ := strconv.Atoi(parts[1]) // The pattern admits only numbers.
	patch, err := strconv.Atoi(parts[2])
	if err != nil {
		patch = anyPatch
	}
	return version{minor, patch}
}

// resolveVersion returns the version that a request selects. An alias of the running minor selects
// what is running, and any other alias the newest patch.
func resolveVersion(requested string, running version) (version, *Error) {
	v := versionOf(requested)
	switch {
	case v.minor < oldestMinor || v.minor > newestMinor || v.patch > newestPatch:
		return v, badRequest("K8sVersionNotSupported", "Version %s is not supported in this region. Supported are %s to %s.",
			requested, version{oldestMinor, 0}, version{newestMinor, newestPatch})
	case v.patch == anyPatch && v.minor == running.minor:
		return running, nil
	case v.patch == anyPatch:
		v.patch = newestPatch
	}
	return v, nil
}

func followsChannel(cluster Object) bool {
	return cluster.is("autoUpgradeProfile.upgradeChannel", "patch", "stable", "rapid")
}

func (w *write) admitClusterVersion() *Error {
	p := w.properties()
	p.fill(Object{"kubernetesVersion": w.cloud.defaultVersion})
	running := versionOf(w.oldProperties().Text("currentKubernetesVersion"))
	target, err := resolveVersion(p.Text("kubernetesVersion"), running)
	if err != nil {
		return err
	}
	p["currentKubernetesVersion"] = target.String()
	if w.creates() || target == running {
		return nil
	}
	w.state = "Upgrading"
	for _, pool := range w.target.childrenOf(typePool) {
		if v := versionOf(pool.properties().Text("currentOrchestratorVersion")); target.minor-v.minor > maxSkew {
			return incompatiblePool(pool.name, v, target)
		}
	}
	return cmp.Or(
		refuseIf(target.before(running), "OperationNotAllowed", "Downgrading Kubernetes from %s to %s is not allowed.", running, target),
		refuseIf(target.minor > running.minor+1 && !p.is("supportPlan", "AKSLongTermSupport"),
			"OperationNotAllowed", "Upgrading Kubernetes from %s to %s is not allowed: minor versions cannot be skipped.", running, target),
		w.admitListedVersions(target),
	)
}

// admitListedVersions applies the rule for the pools that are listed in a cluster's upgrade.
func (w *write) admitListedVersions(target version) *Error {
	const code = "NotAllAgentPoolOrchestratorVersionSpecifiedAndUnchanged"
	var unset, following int
	for _, pool := range w.inner {
		running := versionOf(pool.oldProperties().Text("currentOrchestratorVersion"))
		requested := pool.properties().Text("orchestratorVersion")
		if requested == "" {
			pool.properties()["orchestratorVersion"] = w.properties().Text("kubernetesVersion")
			unset++
			continue
		}
		switch v, err := resolveVersion(requested, running); {
		case err != nil:
			return err
		case v == target:
			following++
		case v != running:
			return badRequest(code, "Pool %s must keep its version or take the control plane's.", pool.target.name)
		}
	}
	return cmp.Or(
		refuseIf(unset > 0 && unset < len(w.inner), code, "Either all listed pools have an orchestratorVersion, or none has."),
		refuseIf(unset+following == 0 && followsChannel(w.properties()) && w.switchedOn(ChannelRefusesPartialUpgrade),
			code, "A cluster with an upgrade channel cannot upgrade only its control plane."),
	)
}

func (w *write) admitPoolVersion() *Error {
	p, cluster := w.properties(), w.parentBody().Object("properties")
	p.fill(Object{"orchestratorVersion": cluster.Text("kubernetesVersion")})
	controlPlane := versionOf(cluster.Text("currentKubernetesVersion"))
	running := versionOf(w.oldProperties().Text("currentOrchestratorVersion"))
	preferred := controlPlane
	if versionOf(p.Text("orchestratorVersion")).minor == running.minor {
		preferred = running
	}
	target, err := resolveVersion(p.Text("orchestratorVersion"), preferred)
	switch {
	case err != nil:
		return err
	case target.before(running):
		return badRequest("AgentPoolUpgradeVersionNotAllowed", "Pool %s cannot go from version %s back to %s.", w.target.name, running, target)
	case controlPlane.before(target), controlPlane.minor-target.minor > maxSkew, w.outer != nil && w.outer.creates() && target != controlPlane:
		return incompatiblePool(w.target.name, target, controlPlane)
	}
	p["currentOrchestratorVersion"] = target.String()
	return nil
}

func incompatiblePool(name string, pool, controlPlane version) *Error {
	return badRequest("NodePoolMcVersionIncompatible", "Node pool %s at version %s and control plane version %s are incompatible.", name, pool, controlPlane)
}
