package rules

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const mostNodes = 1000

var (
	poolNameFormat = format{regexp.MustCompile(`^[a-z][a-z0-9]{0,11}$`), "up to 12 lower-case letters and digits, starting with a letter"}
	vmSizeFormat   = format{regexp.MustCompile(`^[A-Za-z]+_[-\w]+$`), "an Azure VM size, such as Standard_D4s_v5"}
)

func checkPools(findings *Findings, m render.Manifests) {
	declaredBy := map[string]string{}
	for _, pool := range m.Pools {
		if pool.Infra == nil {
			continue
		}
		s := findings.about(infrav1.AzureManagedMachinePoolKind, pool.Infra)
		s.checkPool(m, pool)
		if other, taken := declaredBy[pool.Name()]; taken {
			s.invalid(specPath.Child("name"), pool.Name(), "AzureManagedMachinePool %s of the same Cluster has this name too: use another", other)
		} else if pool.Infra.DeletionTimestamp == nil {
			declaredBy[pool.Name()] = pool.Infra.Name
		}
		if pool.MachinePool != nil {
			findings.about(MachinePoolKind, pool.MachinePool).checkMachinePool(pool)
		}
	}
}

func (s subject) checkPool(m render.Manifests, pool render.Pool) {
	spec := pool.Infra.Spec
	s.checkDefaulted(specPath.Child("name"), spec.Name, pool.Name(), poolNameFormat)
	s.checkFormat(specPath.Child("sku"), spec.SKU, vmSizeFormat)
	s.checkTags(specPath.Child("additionalTags"), spec.AdditionalTags)
	s.checkNodeLabels(specPath.Child("nodeLabels"), spec.NodeLabels)
	if spec.SKU == "" && m.ControlPlane != nil && m.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeCreate {
		s.required(specPath.Child("sku"), "set it to %s", vmSizeFormat.wants)
	}
}

func (s subject) checkNodeLabels(path *field.Path, labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if strings.HasPrefix(key, "kubernetes.azure.com/") || strings.HasPrefix(key, "kubernetes.io/") {
			s.forbidden(path.Key(key), "AKS reserves this prefix: use one of your own")
		}
		for _, problem := range validation.IsQualifiedName(key) {
			s.invalid(path.Key(key), key, "%s", problem)
		}
		for _, problem := range validation.IsValidLabelValue(labels[key]) {
			s.invalid(path.Key(key), labels[key], "%s", problem)
		}
	}
}

func (s subject) checkMachinePool(pool render.Pool) {
	path := specPath.Child("replicas")
	switch replicas := pool.Replicas(); {
	case replicas < 0 || replicas > mostNodes:
		s.invalid(path, replicas, "use 0 to %d, and add pools for more", mostNodes)
	case replicas == 0 && pool.Infra.Spec.Mode == infrav1.PoolModeSystem:
		s.invalid(path, replicas, "a System pool needs at least 1 node: raise this, or set spec.mode of AzureManagedMachinePool %s to User", pool.Infra.Name)
	}
	s.checkFormat(specPath.Child("template", "spec", "version"), pool.Version(), versionFormat)
}
