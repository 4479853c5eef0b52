package manifest

import (
	"cmp"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// Findings holds problems by the object that they are about.
type Findings map[Key]input.Problems

// All returns every problem, in the order of the input.
func (fs Findings) All() input.Problems {
	var all input.Problems
	for _, problems := range fs {
		all = append(all, problems...)
	}
	return all.Sorted()
}

func (fs Findings) add(o *Object, problem input.Problem) {
	if !o.explains(problem.Field) {
		fs[o.Key] = append(fs[o.Key], problem)
	}
}

// AddRules files what the provider's rules found among a cluster's objects.
func (fs Findings) AddRules(c *Cluster, findings rules.Findings) {
	for _, finding := range findings {
		o := cmp.Or(c.Member(finding.Kind, finding.Name), c.Members[0])
		problem := o.Problemf(finding.Problem.Field, "%s", finding.Problem.ErrorBody())
		if finding.Warning {
			problem.Message, problem.Warning = finding.Problem.Detail, true
		}
		fs.add(o, problem)
	}
}

// Check applies the provider's rules, and those that only a view of all the files allows.
func (s *Set) Check() Findings {
	findings, clusters := Findings{}, s.Clusters()
	for _, c := range clusters {
		findings.AddRules(c, rules.Check(c.Manifests))
		s.checkIdentityUse(findings, c)
		for _, o := range c.Members {
			if pool, ok := o.Typed.(*clusterv1.MachinePool); ok {
				checkMachinePool(findings, o, pool)
			}
		}
	}
	for _, o := range s.Loose(clusters) {
		alone := NewCluster(Key{}, []*Object{o}, s.DefaultSubscriptionID)
		findings.AddRules(alone, rules.Check(alone.Manifests))
		findings.add(o, o.Problemf("", "nothing in these files refers to it, so it is checked alone").AsWarning())
	}
	for _, o := range s.Objects() {
		findings.AddRules(&Cluster{Members: []*Object{o}}, checkAlone(o))
	}
	s.checkReferences(findings, clusters)
	checkClashes(findings, clusters)
	return findings
}

// checkAlone applies the rules for the kinds that belong to no one cluster.
func checkAlone(o *Object) rules.Findings {
	switch typed := o.Typed.(type) {
	case *infrav1.AzureClusterIdentity:
		return rules.CheckIdentity(typed)
	case *infrav1.AzureClusterTemplate:
		return rules.CheckNetworkTemplate(typed)
	case *infrav1.AzureManagedControlPlaneTemplate:
		return rules.CheckControlPlaneTemplate(typed)
	case *infrav1.AzureManagedMachinePoolTemplate:
		return rules.CheckPoolTemplate(typed)
	default:
		return nil
	}
}

// Loose returns the objects that belong in a cluster, and that none of the clusters has.
func (s *Set) Loose(clusters []*Cluster) []*Object {
	used := map[Key]bool{}
	for _, c := range clusters {
		for _, o := range c.Members {
			used[o.Key] = true
		}
	}
	var loose []*Object
	for _, o := range s.Objects(infrav1.AzureManagedControlPlaneKind, infrav1.AzureManagedMachinePoolKind, infrav1.AzureClusterKind, infrav1.AzureManagedClusterKind) {
		if !used[o.Key] {
			loose = append(loose, o)
		}
	}
	return loose
}

// checkMachinePool covers what Cluster API itself would refuse.
func checkMachinePool(findings Findings, o *Object, pool *clusterv1.MachinePool) {
	template := pool.Spec.Template.Spec
	if pool.Spec.ClusterName == "" {
		findings.add(o, o.Problemf("spec.clusterName", "Required value: name the pool's Cluster"))
	}
	if template.ClusterName == "" {
		findings.add(o, o.Problemf("spec.template.spec.clusterName", "Required value: repeat spec.clusterName"))
	}
	if template.Bootstrap.DataSecretName == nil && !template.Bootstrap.ConfigRef.IsDefined() {
		findings.add(o, o.Problemf("spec.template.spec.bootstrap", `Required value: set dataSecretName to "", as AKS bootstraps its own nodes`))
	}
}

// CheckCreation finds what would keep a cluster that is declared in full from ever being created.
func (fs Findings) CheckCreation(c *Cluster) {
	if c.Cluster == nil || c.ControlPlane == nil || c.ControlPlane.Spec.Management.EffectiveMode() != infrav1.ModeCreate || c.HasSystemPool() {
		return
	}
	for _, o := range c.Members {
		if o.explains("spec.mode") {
			return
		}
	}
	o := c.ClusterObject()
	fs.add(o, o.Problemf("", "AKS needs a System pool: add a MachinePool whose AzureManagedMachinePool has spec.mode System"))
}
