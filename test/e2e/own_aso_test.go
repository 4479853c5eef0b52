package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = It("With --own-aso, a cluster is reported unsafe to move until its namespace tells ASO to skip", Serial, Label("ecosystem"), func() {
	c := newCluster()
	reporters := []reporter{c.ControlPlane, c.UseNetwork("{}", nil)}
	Expect(programs.RestartProgram(ctx, sandbox.Manager, "--own-aso")).To(Succeed())
	DeferCleanup(func() { Expect(programs.RestartProgram(ctx, sandbox.Manager)).To(Succeed()) })
	c.Apply()

	remedy := "kubectl annotate namespace " + c.Namespace + " " + reconcilePolicy + "=skip"
	for _, object := range reporters {
		awaitCondition(object, infrav1.SafeToMoveCondition, explain(infrav1.NamespaceNotAnnotatedReason, remedy))
		awaitEvent(object, infrav1.NamespaceNotAnnotatedReason, remedy)
	}

	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}
	edit(namespace, func() { namespace.Annotations = map[string]string{reconcilePolicy: "skip"} })
	for _, object := range reporters {
		awaitCondition(object, infrav1.SafeToMoveCondition, beTrue())
	}
})
