package rules

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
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
	// Passing is set on an error that a rename goes through. Admission only warns of it, as the old object would be
	// pruned with no successor.
	Passing bool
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
