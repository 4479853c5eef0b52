package e2e

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var _ = Describe("capaks, while a change waits for its window,", func() {
	It("plans from what Azure has", func() {
		c := newCluster()
		c.ControlPlane.Spec.ChangeWindow = closedWindow()
		c.System.Managed.Spec.Replacement.Strategy = infrav1.CreateBeforeDelete
		original, size := c.YAML(), c.System.Managed.Spec.SKU
		create(c.Secret, c.Identity)
		apply := func(manifests string) { kubectlWith(manifests, "apply", "--validate=false") }
		apply(original)
		c.AwaitReady()
		c.AwaitQuiet()
		larger, start := strings.Replace(original, size, largerSize, 1), time.Now()
		scaled := func(manifests string) string { return strings.Replace(manifests, "  replicas: 1", "  replicas: 2", 1) }
		system := strings.ToLower(c.System.ID())

		for _, held := range []struct{ manifests, action string }{
			{larger, "replace"},
			{strings.Replace(original, "mode: System", "mode: System\n  osSKU: AzureLinux", 1), "roll"},
			{strings.ReplaceAll(original, initialVersion, nextVersion), "roll"},
		} {
			apply(held.manifests)
			awaitNotReady(c.System.Managed, infrav1.WaitingForChangeWindowReason)
			Expect(planOf(scaled(held.manifests)).Actions()).To(HaveKeyWithValue(system, held.action))
			Expect(planOf(scaled(original)).Actions()).To(Equal(map[string]string{system: "update"}))
			Expect(planOf(original).ExitCode).To(BeZero())
			apply(original)
			c.AwaitReady()
		}
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
	})

	It("shows a mistake in a class's variable, and warns of no upgrade that only waits", func() {
		c := newCluster()
		create(c.Secret, c.Identity)
		window := resource.JSON(closedWindow())
		class := strings.Replace(c.Generate("testdata/plain-class.yaml"), "kind: ClusterClass\nmetadata:\n  name: plain\nspec:", windowClass, 1)
		clusterWith := func(version, window string) string {
			return fmt.Sprintf(topologyCluster, c.Name, version) + "    variables: [{name: window, value: " + window + "}]\n"
		}
		apply := func(manifests string) {
			kubectlWith(manifests, "apply", "--validate=false", "--namespace", c.Namespace)
		}
		apply(class + "\n---\n" + clusterWith(initialVersion, window))
		c.Follow(1)
		c.AwaitReady()

		for cause, broken := range map[string]string{
			`spec.changeWindow.timeZone: Invalid value: "Europe/Berln"`: strings.Replace(window, "Berlin", "Berln", 1),
			"spec.changeWindow.timezone: field not declared":            strings.Replace(window, "timeZone", "timezone", 1),
		} {
			apply(clusterWith(initialVersion, broken))
			Eventually(func() string { return capaks("describe", c.Name, "-n", c.Namespace) }).Should(ContainSubstring(cause))
			Expect(capaks("get", "clusters", "-n", c.Namespace)).To(ContainSubstring(cause))
		}

		upgraded := clusterWith(nextVersion, window)
		apply(upgraded)
		awaitNotReady(c.ControlPlane, infrav1.WaitingForChangeWindowReason)
		Eventually(func() []struct{ Message string } { return planOf(upgraded, "-n", c.Namespace).Problems }).
			ShouldNot(ContainElement(HaveField("Message", ContainSubstring("earlier edit"))))
	})
})

// windowClass begins a class that passes a variable on unchecked, as the class aks does.
const windowClass = `kind: ClusterClass
metadata:
  name: plain
spec:
  variables:
  - {name: window, required: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  patches:
  - name: window
    definitions:
    - selector: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlaneTemplate, matchResources: {controlPlane: true}}
      jsonPatches: [{op: add, path: /spec/template/spec/changeWindow, valueFrom: {variable: window}}]`
