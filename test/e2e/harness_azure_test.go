package e2e

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/types"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// inAzure returns a resource that must exist.
func inAzure(id string) azuresim.Object {
	GinkgoHelper()
	resource, err := azure.Get(ctx, id)
	Expect(err).NotTo(HaveOccurred())
	return resource
}

func existsInAzure(id string) bool {
	GinkgoHelper()
	exists, err := azure.Exists(ctx, id)
	Expect(err).NotTo(HaveOccurred())
	return exists
}

// awaitInAzure waits until a resource satisfies all matchers, with no operation running or failed.
func awaitInAzure(id string, matchers ...types.GomegaMatcher) {
	GinkgoHelper()
	settled := haveAt("properties.provisioningState", Or(Equal("Succeeded"), BeNil()))
	Eventually(azure.Get).WithArguments(ctx, id).Should(And(append(matchers, settled)...), id)
}

func awaitGoneFromAzure(id string) {
	GinkgoHelper()
	Eventually(existsInAzure).WithArguments(id).Should(BeFalse(), "%s should go", id)
}

// haveAt matches a resource or a request's body by what is at a dotted path. want is a matcher, or a
// value to compare as JSON; nil stands for absent.
func haveAt(path string, want any) types.GomegaMatcher {
	if matcher, ok := want.(types.GomegaMatcher); ok {
		return WithTransform(func(object azuresim.Object) any { return object.Get(path) }, matcher)
	}
	return WithTransform(func(object azuresim.Object) string { return asJSON(object.Get(path)) },
		gcustom.MakeMatcher(MatchJSON(asJSON(want)).Match).
			WithTemplate("Expected {{.Data.Path}} {{.To}} be {{.Data.Want}}, and it is {{.Actual}}", map[string]string{"Path": path, "Want": asJSON(want)}))
}

// beID matches an Azure ID, whose case means nothing.
func beID(id string) types.GomegaMatcher {
	return WithTransform(strings.ToLower, Equal(strings.ToLower(id)))
}

func asJSON(value any) string {
	GinkgoHelper()
	text, err := json.Marshal(value)
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

// inject puts a fault in force until the spec ends, or until the returned function is called.
// Its path must lie in the spec's own resource groups.
func inject(fault azuresim.Fault) (lift func()) {
	GinkgoHelper()
	return lifter(azure.Inject(ctx, fault))
}

// keepBusy runs an operation on a resource until the spec ends, or until the returned function is called.
func keepBusy(id string) (finish func()) {
	GinkgoHelper()
	return lifter(azure.KeepBusy(ctx, id))
}

func lifter(injection *azuresim.Injection, err error) func() {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	lift := func() { Expect(injection.Remove(ctx)).To(Succeed()) }
	DeferCleanup(lift)
	return lift
}

// SlowDown makes operations in the cluster's group take seconds, where the suite's take no time. Use it
// where their order matters: only then can a request find a resource busy.
func (c *fixture) SlowDown() {
	GinkgoHelper()
	Expect(azure.SetSpeed(ctx, c.GroupID(), azuresim.Brisk)).To(Succeed())
}

// NewGroup makes a resource group that is someone else's, and returns its name. Requests includes it.
func (c *fixture) NewGroup() string {
	GinkgoHelper()
	name := fmt.Sprintf("%s-other%d", c.Name, len(c.otherGroups))
	c.otherGroups = append(c.otherGroups, name)
	putGroup(name)
	return name
}

// putInAzure creates or replaces a resource as a person in the portal does.
func putInAzure(id string, body azuresim.Object) azuresim.Object {
	GinkgoHelper()
	resource, err := azure.Put(ctx, id, body)
	Expect(err).NotTo(HaveOccurred())
	return resource
}

// editInAzure changes a resource as a person in the portal does.
func editInAzure(id string, change func(azuresim.Object)) {
	GinkgoHelper()
	_, err := azure.Mutate(ctx, id, change)
	Expect(err).NotTo(HaveOccurred())
}

// actInAzure calls an action of a resource, such as "stop", as a person in the portal does.
func actInAzure(id, action string) {
	GinkgoHelper()
	// Azure refuses it while an operation runs.
	Eventually(func() error {
		_, err := azure.Post(ctx, id+"/"+action)
		return err
	}).Should(Succeed())
}

func putGroup(name string) {
	GinkgoHelper()
	putInAzure(azuresim.GroupID(name), azuresim.Object{"location": azuresim.Location})
}

func putVnet(id, cidr string) {
	GinkgoHelper()
	putInAzure(id, azuresim.Object{
		"location":   azuresim.Location,
		"properties": azuresim.Object{"addressSpace": azuresim.Object{"addressPrefixes": []string{cidr}}},
	})
}

func putSubnet(id, cidr string) {
	GinkgoHelper()
	putInAzure(id, azuresim.Object{"properties": azuresim.Object{"addressPrefix": cidr}})
}

// putAKS creates a cluster at initialVersion, with a System pool of one Node named "system", and returns its ID.
func putAKS(group, name string) string {
	GinkgoHelper()
	id := azuresim.ClusterID(group, name)
	putInAzure(id, azuresim.Object{
		"location": azuresim.Location,
		"identity": azuresim.Object{"type": "SystemAssigned"},
		"properties": azuresim.Object{
			"dnsPrefix":         name,
			"kubernetesVersion": bare(initialVersion),
			"agentPoolProfiles": []azuresim.Object{{"name": "system", "mode": "System", "count": 1, "vmSize": azuresim.VMSize}},
		},
	})
	return id
}

// bare spells a Kubernetes version as Azure does.
func bare(version string) string { return version[len("v"):] }
