package manifest

import (
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// Check applies the provider's rules, and those that only a view of all the files allows.
func (s *Set) Check() Findings {
	return s.CheckWith(s.Clusters())
}

// CheckWith is Check for a caller that has the set's clusters, and knows more about them than the files say.
func (s *Set) CheckWith(clusters []*Cluster) Findings {
	findings := Findings{}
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
		alone := NewCluster(Key{}, []*Object{o}, s.Environment)
		findings.AddRules(alone, rules.Check(alone.Manifests))
		findings.add(o, o.Problemf("", "nothing in these files refers to it, so it is checked alone").AsWarning())
	}
	for _, o := range s.Objects() {
		findings.AddRules(&Cluster{Members: []*Object{o}}, checkAlone(o))
		findings.AddUnlessKnown(o, o.Refusals)
	}
	s.checkReferences(findings, clusters)
	checkClashes(findings, clusters)
	s.checkSelections(findings, clusters)
	return findings
}

// CheckEditAlone returns what admission says of an edit to an object that belongs to no one cluster.
func CheckEditAlone(earlier, edited *Object) input.Problems {
	findings := Findings{}
	findings.AddRules(&Cluster{Members: []*Object{edited}}, checkAlone(edited).Since(checkAlone(earlier)))
	return findings.All()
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
	case *infrav1.AzureRollout:
		return rules.CheckRollout(typed)
	default:
		return nil
	}
}

// requiredOfMachinePool are the fields of whose absence checkMachinePool says more than a schema can.
var requiredOfMachinePool = []string{"spec.clusterName", "spec.template.spec.clusterName", "spec.template.spec.bootstrap"}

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
	if c.Cluster == nil || c.ControlPlane == nil || c.ControlPlane.Spec.Management.EffectiveMode() != infrav1.ModeCreate || c.HasSystemPool() || c.HostsSystemNodes() {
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
