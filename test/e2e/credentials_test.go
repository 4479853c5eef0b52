package e2e

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("A cluster's kubeconfig is renewed, with no wait for ASO's resync,", Ordered, ContinueOnFailure, func() {
	var c *fixture
	BeforeAll(func() {
		c = newCluster()
		c.Apply()
		c.AwaitReady()
	})

	// Each resync exports the kubeconfig anew, which would hide a manager that does nothing. So the harm must be
	// mended before the resync that follows the last export can come. A busy machine may need another try.
	expectRenewalAfter := func(harm func()) {
		GinkgoHelper()
		const soonestResync = asoSyncPeriod * 3 / 4 // ASO varies the period by a quarter.
		Eventually(func() time.Duration {
			c.AwaitQuiet()
			exported := c.Requests().To(c.ID() + "/listClusterAdminCredential").ByASO().Last().Time
			harm()
			Eventually(c.TryKubeconfig).Should(Succeed())
			return time.Since(exported)
		}).Should(BeNumerically("<", soonestResync), "the time from an export until the kubeconfig works again")
		c.AwaitReady()
	}

	It("when the cluster's certificates are rotated", func() {
		expectRenewalAfter(func() { actInAzure(c.ID(), "rotateClusterCertificates") })
		awaitObject(&corev1.Secret{ObjectMeta: c.Meta("-ca")}, HaveField("Data", HaveKeyWithValue("tls.crt", c.Workload().Config.CAData)))
	})

	It("when every Secret that holds it is deleted", func() {
		expectRenewalAfter(func() {
			var secrets corev1.SecretList
			Expect(management.List(ctx, &secrets, client.InNamespace(c.Namespace))).To(Succeed())
			published := &corev1.Secret{ObjectMeta: c.Meta("-kubeconfig")}
			for _, secret := range secrets.Items {
				values := bytes.Join(slices.Collect(maps.Values(secret.Data)), nil)
				if secret.Name != published.Name && bytes.Contains(values, []byte("certificate-authority-data")) {
					remove(&secret)
				}
			}
			remove(published) // It goes last, so that there is nothing left to copy it from.
		})
	})
})

var _ = Describe("A cluster with passwords", Ordered, func() {
	var (
		c *fixture
		// own is what AKS itself signs in as, and not the provider.
		own                azuresim.Principal
		ownSecret, windows *corev1.Secret
	)
	// awaitSent goes by the requests, as Azure shows no password.
	awaitSent := func(path, password string) {
		GinkgoHelper()
		Eventually(func() requestLog { return c.Requests().To(c.ID()).Puts() }).Should(
			ContainElement(And(HaveField("Status", http.StatusOK), HaveField("Body", haveAt(path, password)))), "a write of %s", path)
		awaitInAzure(c.ID())
		c.AwaitReady()
	}
	BeforeAll(func() {
		c, own = newCluster(), account.newPrincipal()
		// The SDK would keep a token of the usual lifetime, and not ask Entra again.
		c.Principal.TokenLifetime = time.Minute
		Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
		ownSecret = &corev1.Secret{ObjectMeta: c.Meta("-own"), Data: map[string][]byte{"password": []byte(own.Secret)}}
		windows = &corev1.Secret{ObjectMeta: c.Meta("-windows"), Data: map[string][]byte{"password": []byte("the-first-windows-password")}}
		ownSecret.Labels = sendToAzure()
		create(ownSecret)
		spec := &c.ControlPlane.Spec
		spec.ServicePrincipalProfile = &infrav1.ServicePrincipalProfile{ClientID: own.ClientID, Secret: &infrav1.SecretKeyReference{Name: ownSecret.Name, Key: "password"}}
		spec.WindowsProfile = &infrav1.WindowsProfile{AdminUsername: "ops", AdminPassword: &infrav1.SecretKeyReference{Name: windows.Name, Key: "password"}}
		c.Apply()
	})

	It("sends Azure a Secret that comes after the control plane only once it has the label", func() {
		awaitNotReady(c.ControlPlane, infrav1.WaitingReason, windows.Name, "create it")
		create(windows)
		awaitNotReady(c.ControlPlane, infrav1.WaitingReason, windows.Name, "give it the label")
		Expect(c.Requests().To(c.ID()).Writes()).To(BeEmpty())

		edit(windows, func() { windows.Labels = sendToAzure() })
		c.AwaitReady()
		Expect(c.Requests().To(c.ID()).Puts()).To(ContainElement(
			HaveField("Body", haveAt("properties.windowsProfile.adminPassword", string(windows.Data["password"])))))
		c.AwaitQuiet()
	})

	It("sends Azure a Windows password that was rotated in its Secret", func() {
		const rotated = "the-second-windows-password"
		edit(windows, func() { windows.Data["password"] = []byte(rotated) })
		awaitSent("properties.windowsProfile.adminPassword", rotated)
	})

	It("sends Azure a service principal's password that was rotated in its Secret", func() {
		own.Secret += "-rotated"
		Expect(azure.SetPrincipal(ctx, own)).To(Succeed())
		edit(ownSecret, func() { ownSecret.Data["password"] = []byte(own.Secret) })
		awaitSent("properties.servicePrincipalProfile.secret", own.Secret)
	})

	It("goes on without a Secret's label, for as long as the value is the one that was sent", func() {
		const rotated = "the-third-windows-password"
		edit(windows, func() { windows.Labels = nil })
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"edited": "since"} })
		awaitInAzure(c.ID(), haveAt("tags.edited", "since"))
		c.AwaitReady()

		start := time.Now()
		edit(windows, func() { windows.Data["password"] = []byte(rotated) })
		awaitNotReady(c.ControlPlane, infrav1.WaitingReason, windows.Name, infrav1.SendToAzureLabel)
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		edit(windows, func() { windows.Labels = sendToAzure() })
		awaitSent("properties.windowsProfile.adminPassword", rotated)
	})

	It("is not Ready, with Entra's error, from when its identity's password is revoked until the Secret has the new one", func() {
		const invalidSecret = "AADSTS7000215"
		c.AwaitQuiet()
		c.Principal.Secret += "-rotated"
		c.Principal.TokenEpoch++
		Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, invalidSecret)
		awaitNotReady(c.System.Managed, infrav1.AzureErrorReason, invalidSecret)
		awaitNotReady(c.Identity, infrav1.SignInFailedReason, invalidSecret)

		edit(c.Secret, func() { c.Secret.Data["clientSecret"] = []byte(c.Principal.Secret) })
		c.AwaitReady()
		awaitReady(c.Identity)
	})
})

// sendToAzure returns the labels of a Secret that may be sent to Azure.
func sendToAzure() map[string]string { return map[string]string{infrav1.SendToAzureLabel: "true"} }

var _ = It("A private cluster that becomes reachable, and refuses our token, says so and names the missing role", func() {
	c := newCluster()
	c.Principal.Groups = nil
	Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
	spec := &c.ControlPlane.Spec
	spec.APIServerAccessProfile = &infrav1.APIServerAccessProfile{EnablePrivateCluster: new(true)}
	spec.AADProfile, spec.DisableLocalAccounts = &infrav1.AADProfile{Managed: true, AdminGroupObjectIDs: []string{azuresim.AdminGroupID}}, new(true)
	c.Apply()
	awaitReady(c.ControlPlane)
	awaitNotReady(c.System.Managed, infrav1.WaitingForNodesReason)
	c.AwaitPolls(2) // By then the pool has failed to connect, and is not merely trying to.

	Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.PrivateClustersReachable, true)).To(Succeed())
	awaitCondition(c.System.Managed, infrav1.ReadyCondition, And(
		explain(infrav1.WaitingForNodesReason, "Azure Kubernetes Service RBAC Cluster Admin"),
		HaveField("Message", MatchRegexp(`(?i)forbidden|\b403\b`))))

	By("granting that role")
	c.Principal.Grants = append(c.Principal.Grants, azuresim.Grant{Role: azuresim.RoleAKSRBACClusterAdmin, Scope: c.ID()})
	Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
	c.AwaitReady()
})
