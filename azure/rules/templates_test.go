package rules_test

import (
	"testing"

	"github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func TestControlPlaneTemplateMayOmitWhatPatchesSupply(t *testing.T) {
	g := gomega.NewWithT(t)
	template := &infrav1.AzureManagedControlPlaneTemplate{}
	template.Name = "a.name.that.Azure.would.refuse"
	g.Expect(rules.CheckControlPlaneTemplate(template)).To(gomega.BeEmpty())

	template.Spec.Template.Spec.SubscriptionID = "mine"
	g.Expect(rules.CheckControlPlaneTemplate(template)).To(gomega.ConsistOf(gomega.And(
		gomega.HaveField("Kind", infrav1.AzureManagedControlPlaneTemplateKind),
		gomega.HaveField("Name", template.Name),
		gomega.HaveField("Problem.Field", "spec.template.spec.subscriptionID"))))
}

func TestPoolTemplateMayOmitWhatPatchesSupply(t *testing.T) {
	g := gomega.NewWithT(t)
	template := &infrav1.AzureManagedMachinePoolTemplate{}
	template.Name = "a-name-too-long-for-a-pool"
	template.Spec.Template.Spec.Mode = infrav1.PoolModeSystem
	g.Expect(rules.CheckPoolTemplate(template)).To(gomega.BeEmpty())

	template.Spec.Template.Spec.Name = "Pool-0"
	g.Expect(rules.CheckPoolTemplate(template)).To(gomega.ConsistOf(gomega.HaveField("Problem.Field", "spec.template.spec.name")))
}
