package unblock

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

const running, unwanted = "v1.35.1", "v1.36.1"

// stored is a Cluster and its control plane in a fake API server.
type stored struct{ client.Client }

func (s stored) read(ctx context.Context) (render.Manifests, error) {
	m, key := render.Manifests{Cluster: &clusterv1.Cluster{}, ControlPlane: &infrav1.AzureManagedControlPlane{}}, client.ObjectKey{Name: "shop"}
	if err := s.Get(ctx, key, m.Cluster); err != nil {
		return m, err
	}
	return m, s.Get(ctx, key, m.ControlPlane)
}

// justRaised returns a Cluster whose topology has a version that Cluster API has yet to pass on.
func justRaised() stored {
	name := metav1.ObjectMeta{Name: "shop"}
	cluster, cp := &clusterv1.Cluster{ObjectMeta: name}, &infrav1.AzureManagedControlPlane{ObjectMeta: name}
	cluster.Spec.Topology = clusterv1.Topology{ClassRef: clusterv1.ClusterClassRef{Name: "aks"}, Version: unwanted}
	cluster.Status.Conditions = []metav1.Condition{{Type: clusterv1.ClusterTopologyReconciledCondition}}
	cp.Spec.Version, cp.Status.Version, cp.Status.ResourceID = running, running, "/id"
	return stored{fake.NewClientBuilder().WithScheme(manifest.Scheme).WithObjects(cluster, cp).Build()}
}

func TestTakeUndoesWhatClusterAPIHasPassedOnMeanwhile(t *testing.T) {
	g, s := NewWithT(t), justRaised()
	m, err := s.read(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	steps, err := For(m, running)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(patch(t.Context(), s, m.ControlPlane.DeepCopy(), at(unwanted, "spec", "version"))).To(Succeed())

	var out strings.Builder
	g.Expect(steps.Take(t.Context(), s, s.read, &out)).To(Succeed())

	m, err = s.read(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(m.Cluster.Spec.Topology.Version).To(Equal(running))
	g.Expect(m.ControlPlane.Spec.Version).To(Equal(running))
	g.Expect(m.Cluster.Annotations).NotTo(HaveKey(skipChecks))
	g.Expect(out.String()).To(Equal("AzureManagedControlPlane shop: change spec.version from v1.36.1 to v1.35.1, as that object has changed meanwhile\n"))
}

func TestTakeFailsIfTheTopologyIsSetBack(t *testing.T) {
	g, s := NewWithT(t), justRaised()
	m, err := s.read(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	steps, err := For(m, running)
	g.Expect(err).NotTo(HaveOccurred())
	afterSync := func(ctx context.Context) (render.Manifests, error) {
		g.Expect(patch(ctx, s, m.Cluster.DeepCopy(), at(unwanted, "spec", "topology", "version"))).To(Succeed())
		return s.read(ctx)
	}

	g.Expect(steps.Take(t.Context(), s, afterSync, &strings.Builder{})).To(MatchError(ContainSubstring("back to v1.36.1: if a GitOps tool")))

	m, err = s.read(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(m.Cluster.Annotations).NotTo(HaveKey(skipChecks))
}
