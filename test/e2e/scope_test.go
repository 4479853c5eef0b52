package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = It("A manager with --namespace and --watch-filter keeps to its own objects, and still admits the rest", Serial, func() {
	own, elsewhere := newCluster(), newCluster()
	unlabelled := newClusterIn(own.Namespace)
	for _, object := range append(own.Objects(), elsewhere.Objects()...) {
		object.SetLabels(map[string]string{clusterv1.WatchLabel: "shard"})
	}
	own.Identity.Namespace, own.Secret.Namespace = elsewhere.Namespace, elsewhere.Namespace
	own.Identity.Spec.ClientSecret.Namespace, own.ControlPlane.Spec.IdentityRef.Namespace = elsewhere.Namespace, elsewhere.Namespace
	own.Identity.Spec.AllowCredentialCopies = true

	Expect(programs.RestartProgram(ctx, sandbox.Manager, "--namespace="+own.Namespace, "--watch-filter=shard")).To(Succeed())
	DeferCleanup(func() { Expect(programs.RestartProgram(ctx, sandbox.Manager)).To(Succeed()) })
	elsewhere.Apply()
	unlabelled.Apply()
	own.Apply()

	own.AwaitReady()
	for _, other := range []*fixture{elsewhere, unlabelled} {
		Expect(live(other.ControlPlane).Finalizers).To(BeEmpty())
		Expect(other.Requests()).To(BeEmpty())
	}
})
