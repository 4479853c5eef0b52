// Package rules says whether a cluster's manifests are sound, and what an edit to them would do. Admission, the
// controllers and offline checks all ask it, so they agree.
package rules

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// The kinds of Cluster API that findings can be about.
const (
	ClusterKind     = "Cluster"
	MachinePoolKind = "MachinePool"
)

// Finding is a problem with one field. Its detail says what to do about it.
type Finding struct {
	Kind, Name string
	Problem    *field.Error
	// Warning findings do not stop anything.
	Warning bool
}

func (f Finding) String() string {
	if f.Warning {
		return fmt.Sprintf("%s %s: %s: %s", f.Kind, f.Name, f.Problem.Field, f.Problem.Detail)
	}
	return fmt.Sprintf("%s %s: %s", f.Kind, f.Name, f.Problem)
}

// Findings is a list of findings.
type Findings []Finding

// Errors leaves out the warnings.
func (fs Findings) Errors() Findings {
	return fs.Where(func(f Finding) bool { return !f.Warning })
}

// Where returns the findings that keep accepts.
func (fs Findings) Where(keep func(Finding) bool) Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return !keep(f) })
}

// Since leaves out what was already wrong before, so that one old problem does not block every other edit.
func (fs Findings) Since(before Findings) Findings {
	return fs.Where(func(f Finding) bool {
		return !slices.ContainsFunc(before, func(old Finding) bool { return old.String() == f.String() })
	})
}

func (fs Findings) String() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.String()
	}
	return strings.Join(lines, "; ")
}

// Check applies every rule whose objects are present.
func Check(m render.Manifests) Findings {
	var findings Findings
	if m.Network != nil {
		checkAzureCluster(&findings, m)
	}
	if m.ControlPlane != nil {
		checkControlPlane(&findings, m)
		checkManagedNetwork(&findings, m)
	}
	checkPools(&findings, m)
	return findings
}

// PoolErrors returns Check's errors about one pool, which must have its MachinePool. It leaves out the siblings that
// cannot bear on those, or each of a hundred pools would check all the others.
func PoolErrors(m render.Manifests, pool render.Pool) Findings {
	if lasting := lastingPools(m); len(lasting) > 0 && len(m.Pools) <= mostPools && !hasPodSubnet(pool) {
		m.Pools = slices.DeleteFunc(slices.Clone(m.Pools), func(other render.Pool) bool {
			return other.Infra == nil || other.Infra != lasting[0].Infra && other.Name() != pool.Name()
		})
	}
	return Check(m).Errors().Where(func(f Finding) bool {
		return f.Kind == infrav1.AzureManagedMachinePoolKind && f.Name == pool.Infra.Name || f.Kind == MachinePoolKind && f.Name == pool.MachinePool.Name
	})
}

// CheckChange returns what is wrong after a change, and was not before.
func CheckChange(before, after render.Manifests) Findings {
	findings := Check(after)
	if len(findings) == 0 {
		return nil
	}
	return findings.Since(Check(before))
}

var specPath = field.NewPath("spec")

// subject files findings about one object.
type subject struct {
	findings   *Findings
	kind, name string
}

func (fs *Findings) about(kind string, object metav1.Object) subject {
	return subject{findings: fs, kind: kind, name: object.GetName()}
}

func (s subject) add(problem *field.Error, warning bool) {
	*s.findings = append(*s.findings, Finding{Kind: s.kind, Name: s.name, Problem: problem, Warning: warning})
}

func (s subject) invalid(path *field.Path, value any, format string, args ...any) {
	s.add(field.Invalid(path, value, fmt.Sprintf(format, args...)), false)
}

func (s subject) required(path *field.Path, format string, args ...any) {
	s.add(field.Required(path, fmt.Sprintf(format, args...)), false)
}

func (s subject) forbidden(path *field.Path, format string, args ...any) {
	s.add(field.Forbidden(path, fmt.Sprintf(format, args...)), false)
}

func (s subject) warn(path *field.Path, format string, args ...any) {
	s.add(field.Invalid(path, field.OmitValueType{}, fmt.Sprintf(format, args...)), true)
}
