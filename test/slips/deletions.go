package slips

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

var noFinalizers = client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))

func (s *sequence) propagation() metav1.DeletionPropagation {
	return pick(s, metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan)
}

// delete deletes some of a file's objects, and returns the refusal, if any. A Cluster takes all its files along.
func (s *sequence) delete(c *cluster, f *file, policy metav1.DeletionPropagation, objects ...client.Object) string {
	for _, object := range objects {
		if refused := refusal(client.IgnoreNotFound(c.management.Delete(s.ctx, object, client.PropagationPolicy(policy)))); refused != "" {
			return refused
		}
		for _, affected := range c.files {
			affected.deleted = affected.deleted || affected == f || f.kind == clusterKind
		}
	}
	c.disturbed = c.disturbed || f.pool == "system" || f.kind != poolKind || policy == metav1.DeletePropagationOrphan
	s.tell(c)
	return ""
}

// deleteOne deletes one object of a file. One time in four, onDelete is set to Orphan just before.
func (s *sequence) deleteOne(test func(*cluster, *file) bool) string {
	c, f := s.pickFile(test)
	if f == nil {
		return ""
	}
	told, protected := c.String()+":", f
	if f.kind == clusterKind || f.kind == plainInfraKind {
		protected = c.latest[controlPlaneKind]
	}
	if protected.live() && s.oneIn(4) {
		told += fmt.Sprintf(" set onDelete=Orphan on %s%s, and", protected, s.edit(c, protected, func() { protected.OnDelete = oracle.Orphan }))
	}
	policy, object := s.propagation(), pick(s, c.objects(f)...)
	return fmt.Sprintf("%s delete %T %s (%s)%s", told, object, f.name, policy, s.delete(c, f, policy, object))
}

// deletePool seldom takes the System pool, whose deletion only waits.
func (s *sequence) deletePool() string {
	system := s.oneIn(6)
	return s.deleteOne(func(_ *cluster, f *file) bool {
		return f.kind == poolKind && f.live() && system == (f.pool == "system")
	})
}

func (s *sequence) deleteReferent() string {
	return s.deleteOne(liveOfKind(controlPlaneKind, s.infraKind()))
}

func (s *sequence) deleteCluster() string { return s.deleteOne(liveOfKind(clusterKind)) }

func (s *sequence) deleteNamespace() string {
	chosen, f := s.pickFile(liveOfKind(clusterKind))
	if f == nil {
		return ""
	}
	must(chosen.management.Delete(s.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: chosen.namespace}}))
	for _, c := range s.clusters {
		if c.management == chosen.management && c.namespace == chosen.namespace {
			for _, f := range c.files {
				f.deleted = true
			}
			c.disturbed = true
			s.tell(c)
		}
	}
	return fmt.Sprintf("%s: delete the namespace", chosen)
}

// deleteIdentity deletes an identity or its Secret, and applies it again if it goes.
func (s *sequence) deleteIdentity() string {
	c, f := s.pickFile(liveOfKind(clusterKind))
	if f == nil {
		return ""
	}
	c.disturbed = true
	s.tell(c)
	policy, object := s.propagation(), pick(s, c.credentials()...)
	refused := refusal(c.management.Delete(s.ctx, object, client.PropagationPolicy(policy)))
	s.awaitQuiet()
	return fmt.Sprintf("%s: delete the identity's %T (%s)%s, and apply it again%s", c, object, policy, refused, refusal(c.management.Create(s.ctx, object)))
}

// asoObjectsOf returns a Cluster's ASO objects, in an order that does not depend on their generated names.
func (s *sequence) asoObjectsOf(c *cluster) []*metav1.PartialObjectMetadata {
	objects, err := c.management.asoObjects(s.ctx, c.namespace)
	must(err)
	slices.SortFunc(objects, func(a, b *metav1.PartialObjectMetadata) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	})
	return where(objects, func(object *metav1.PartialObjectMetadata) bool {
		return object.Labels[clusterv1.ClusterNameLabel] == c.clusterName
	})
}

// deleteASOObject also strips the object's finalizers, one time in five.
func (s *sequence) deleteASOObject() string {
	c, f := s.pickFile(liveOfKind(clusterKind))
	if f == nil {
		return ""
	}
	object := pick(s, s.asoObjectsOf(c)...)
	if object == nil {
		return ""
	}
	policy := s.propagation()
	told := fmt.Sprintf("%s: delete ASO's %s %s (%s)", c, object.Kind, object.Name, policy)
	told += refusal(c.management.Delete(s.ctx, object.DeepCopy(), client.PropagationPolicy(policy)))
	if s.oneIn(5) {
		c.disturbed = true
		s.tell(c)
		told += ", and strip its finalizers" + refusal(c.management.Patch(s.ctx, object, noFinalizers))
	}
	return told
}

// stripFinalizers does so to one object, live or not, or to all the objects of a Cluster that is being deleted.
func (s *sequence) stripFinalizers() string {
	c, f := s.pickFile(func(_ *cluster, f *file) bool { return f.deleted })
	if f == nil {
		c, f = s.pickFile(func(*cluster, *file) bool { return true })
	}
	if f == nil {
		return ""
	}
	c.disturbed = true
	s.tell(c)
	if c.latest[clusterKind].deleted {
		s.force(c)
		return fmt.Sprintf("%s: delete all that is left, and strip its finalizers", c)
	}
	told := fmt.Sprintf("%s: strip the finalizers of %s", c, f)
	for _, object := range c.objects(f) {
		if f.deleted {
			told += refusal(client.IgnoreNotFound(c.management.Delete(s.ctx, object)))
		}
		told += refusal(client.IgnoreNotFound(c.management.Patch(s.ctx, object, noFinalizers)))
	}
	return told
}

// force makes a Cluster's objects go, whatever they wait for.
func (s *sequence) force(c *cluster) {
	for _, f := range c.files {
		for _, object := range c.objects(f) {
			refusal(c.management.Delete(s.ctx, object))
			refusal(c.management.Patch(s.ctx, object, noFinalizers))
		}
	}
}

// end deletes every Cluster. Mostly it first writes out onDelete: Delete, so that only ownership stands in the way.
func (s *sequence) end() string {
	told, insist := "delete every Cluster", !s.oneIn(4)
	if insist {
		told = "set onDelete=Delete on all that exists, and " + told
	}
	for _, c := range s.clusters {
		for _, f := range c.files {
			if insist && hasOnDelete(c, f) {
				s.edit(c, f, func() { f.OnDelete = oracle.Delete })
			}
		}
		if f := c.latest[clusterKind]; f.live() {
			s.delete(c, f, metav1.DeletePropagationBackground, c.objects(f)...)
		}
	}
	s.await(endPatience, func() bool { return !s.look().deleting })
	return told
}

// cleanUp removes what would keep the programs busy. Namespaces stay, as deleting one is costly.
func (s *sequence) cleanUp() {
	for _, c := range s.clusters {
		s.force(c)
	}
	for _, p := range s.namespacesUsed() {
		objects, err := p.management.asoObjects(s.ctx, p.namespace)
		must(err)
		for _, object := range objects {
			refusal(p.management.Delete(s.ctx, object.DeepCopy()))
			refusal(p.management.Patch(s.ctx, object, noFinalizers))
		}
	}
	for _, c := range s.clusters {
		for _, object := range c.credentials() {
			refusal(c.management.Delete(s.ctx, object))
		}
	}
	if err := s.azure.Lose(s.ctx, s.group()); !azuresim.IsNotFound(err) {
		must(err)
	}
}
