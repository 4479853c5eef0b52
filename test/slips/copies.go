package slips

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

// mostClusters bounds the Clusters of a sequence that are live at once.
const mostClusters = 3

// start applies the first manifests. One time in three, someone else has made the cluster.
func (s *sequence) start() string {
	c := s.newCluster(place{pick(s, s.managementClusters...), s.name, "shop"})
	controlPlane := &file{kind: controlPlaneKind, name: "shop", team: "first", monitoring: s.monitored}
	infra := &file{kind: s.infraKind(), name: "shop", team: "first"}
	if s.fullNetwork {
		infra.prefixLength, infra.subnets = narrowest, []string{pick(s, spareSubnets...)}
	} else {
		controlPlane.prefixLength = narrowest
	}
	files := []*file{{kind: clusterKind, name: "shop"}, infra, controlPlane, s.newPool(c, "system")}
	if s.oneIn(2) {
		files = append(files, s.newPool(c, userPools[0]))
	}
	if s.oneIn(3) {
		made := s.makeByHand(files)
		if !s.oneIn(3) {
			controlPlane.Mode, infra.Mode = oracle.Adopt, oracle.Adopt
		}
		return made + "; " + s.apply(c, files)
	}
	applied := s.apply(c, files)
	s.awaitReady()
	return applied
}

func (s *sequence) newCluster(p place) *cluster {
	c := &cluster{target: s.target, place: p, number: s.newNumber(), principal: azuresim.NewPrincipal(), latest: map[string]*file{}}
	must(s.azure.SetPrincipal(s.ctx, c.principal))
	must(client.IgnoreAlreadyExists(p.management.Create(s.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: p.namespace}})))
	for _, object := range c.credentials() {
		must(p.management.Create(s.ctx, object))
	}
	return c
}

// enrol makes a Cluster known, before any of its objects exists.
func (s *sequence) enrol(c *cluster, files []*file) {
	for _, f := range files {
		c.latest[f.kind] = f
	}
	s.clusters = append(s.clusters, c)
	s.tell(c)
}

// apply creates the files' objects in any order. One time in eight it forgets the infrastructure of a later Cluster.
func (s *sequence) apply(c *cluster, files []*file) string {
	s.enrol(c, files)
	s.random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	told := fmt.Sprintf("%s: apply, as client %.8s,", c, c.principal.ClientID)
	for _, f := range files {
		if f.kind == c.infraKind() && len(s.clusters) > 1 && s.oneIn(8) {
			f.deleted, c.disturbed, c.pruned = true, true, append(c.pruned, f)
			continue
		}
		refused := s.create(c, f)
		told += fmt.Sprintf(" [%s%s]", summary(f), refused)
		if refused != "" {
			f.deleted, c.disturbed, c.pruned = true, true, append(c.pruned, f)
		}
	}
	return told
}

func summary(f *file) string {
	text := f.String()
	if f.Management != (oracle.Management{}) {
		text += " " + describe(f.Management)
	}
	if len(f.subnets) > 0 {
		text += fmt.Sprint(" ", f.subnets)
	}
	return text
}

// manifests returns copies of a Cluster's latest files, as Git would hold them.
func (c *cluster) manifests() []*file {
	files := []*file{c.latest[clusterKind], c.latest[c.infraKind()], c.latest[controlPlaneKind]}
	for _, f := range slices.Backward(slices.Concat(c.pruned, c.files)) {
		wanted := f.live() || f.pool == "system"
		if f.kind == poolKind && wanted && !slices.ContainsFunc(files, func(known *file) bool { return known.pool == f.pool }) {
			files = append(files, f)
		}
	}
	for i, f := range files {
		files[i] = f.copy()
	}
	return files
}

func (f *file) copy() *file {
	copied := *f
	copied.deleted, copied.replaced, copied.dropped = false, false, nil
	return &copied
}

// isVacant reports whether a Cluster can be applied in a place.
func (s *sequence) isVacant(p place) bool {
	if s.liveClusters() >= mostClusters ||
		slices.ContainsFunc(s.clusters, func(c *cluster) bool { return c.place == p && len(c.files) > 0 }) {
		return false
	}
	namespace := &corev1.Namespace{}
	must(client.IgnoreNotFound(p.management.Get(s.ctx, client.ObjectKey{Name: p.namespace}, namespace)))
	return namespace.DeletionTimestamp == nil
}

// applyAt applies a Cluster's manifests in another place, at times with a wish to take over.
func (s *sequence) applyAt(original *cluster, p place) string {
	if !s.isVacant(p) {
		return ""
	}
	files, wish := original.manifests(), pick(s, "", "", "recover", "recover", oracle.Adopt)
	if s.liveClusters() == 0 && !s.oneIn(3) {
		wish = "recover" // Or the rest of the sequence might have no owner.
	}
	for _, f := range files {
		f.name = p.clusterName + strings.TrimPrefix(f.name, original.clusterName)
		f.Recover = f.Recover || wish == "recover" && f.kind == clusterKind
		if wish == oracle.Adopt && (f.kind == controlPlaneKind || f.kind == networkKind) {
			f.Mode = oracle.Adopt
		}
	}
	return s.apply(s.newCluster(p), files)
}

func (s *sequence) otherNamespace(c *cluster) string {
	return other(s, c.namespace, s.name, s.name+"-b")
}

func (s *sequence) copyAll() string {
	c := pick(s, s.clusters...)
	return s.applyAt(c, place{c.management, c.namespace, fmt.Sprint("copy", s.newNumber())})
}

func (s *sequence) applyNamesake() string {
	c := pick(s, s.clusters...)
	if len(c.files) == 0 {
		return s.applyAt(c, c.place)
	}
	return s.applyAt(c, place{c.management, s.otherNamespace(c), c.clusterName})
}

func (s *sequence) applyInOther() string {
	c := pick(s, s.clusters...)
	return s.applyAt(c, place{other(s, c.management, s.managementClusters...), c.namespace, c.clusterName})
}

// copyReferrer copies a Cluster or a MachinePool, forgets its references, and deletes the copy if it is admitted.
func (s *sequence) copyReferrer() string {
	c, f := s.pickFile(liveOfKind(clusterKind, poolKind))
	if f == nil || !c.latest[controlPlaneKind].live() || !c.latest[c.infraKind()].live() {
		return ""
	}
	copied := c.objects(f)[0]
	copied.SetName(fmt.Sprint("stray", s.newNumber()))
	refused := refusal(c.management.Create(s.ctx, copied))
	if refused == "" {
		c.disturbed = true
		s.tell(c)
		s.awaitQuiet()
		refusal(c.management.Delete(s.ctx, copied))
		s.await(patience, func() bool { return !s.exists(c.management, copied) })
	}
	return fmt.Sprintf("%s: copy the referrer of %s with its references, and delete the copy%s", c, f, refused)
}

// restore copies a Cluster's objects and ASO's as a backup tool does: with new UIDs, and no status or owners.
func (s *sequence) restore() string {
	original, f := s.pickFile(liveOfKind(clusterKind))
	if f == nil || slices.ContainsFunc(original.files, func(f *file) bool { return !f.live() }) || s.look().writing {
		return ""
	}
	p := pick(s,
		place{original.management, s.otherNamespace(original), original.clusterName},
		place{other(s, original.management, s.managementClusters...), original.namespace, original.clusterName})
	if !s.isVacant(p) {
		return ""
	}
	c, files := s.newCluster(p), original.manifests()
	var objects []client.Object
	for _, f := range files {
		objects = append(objects, original.objects(f)...)
	}
	for _, object := range s.asoObjectsOf(original) {
		objects = append(objects, object)
	}
	if s.oneIn(2) {
		slices.Reverse(objects)
	}
	c.files, c.disturbed = files, true
	s.enrol(c, files)
	told := fmt.Sprintf("%s: restore a backup of %s, as client %.8s", c, original, c.principal.ClientID)
	for _, object := range objects {
		if saved := s.backUp(original, object, c); saved != nil {
			told += refusal(c.management.Create(s.ctx, saved))
		}
	}
	return told
}

// backUp returns an object as it is to be restored for another Cluster, or nil if it has gone or is being written.
func (s *sequence) backUp(from *cluster, object client.Object, to *cluster) *unstructured.Unstructured {
	kind, err := from.management.GroupVersionKindFor(object)
	must(err)
	saved := &unstructured.Unstructured{}
	saved.SetGroupVersionKind(kind)
	if refusal(from.management.Get(s.ctx, client.ObjectKeyFromObject(object), saved)) != "" || mayWrite(saved) || saved.GetDeletionTimestamp() != nil {
		return nil
	}
	delete(saved.Object, "status")
	saved.SetNamespace(to.namespace)
	saved.SetUID("")
	saved.SetResourceVersion("")
	saved.SetOwnerReferences(nil)
	saved.SetManagedFields(nil)
	text, err := json.Marshal(saved)
	must(err)
	must(json.Unmarshal([]byte(strings.ReplaceAll(string(text), from.identityName(), to.identityName())), saved))
	return saved
}

// rename applies an object under a new name. The old one of a pool is deleted first, and any other is left to prune.
func (s *sequence) rename() string {
	c, old := s.pickFile(func(c *cluster, f *file) bool {
		return f.live() && f.kind != clusterKind && c.latest[clusterKind].live()
	})
	if old == nil {
		return ""
	}
	renamed := old.copy()
	renamed.name, renamed.dropped = fmt.Sprint(c.clusterName, "-", old.pool, "renamed", s.newNumber()), old.dropped
	told := fmt.Sprintf("%s: rename %s to %s", c, old, renamed.name)
	if old.kind == poolKind {
		s.delete(c, old, metav1.DeletePropagationBackground, c.objects(old)...)
		return told + s.create(c, renamed)
	}
	if refused := s.create(c, renamed); refused != "" {
		return told + refused
	}
	if s.oneIn(4) {
		told += ", pruning before the Cluster follows"
		s.delete(c, old, s.propagation(), c.objects(old)...)
	}
	old.replaced = true
	if refused := s.edit(c, c.latest[clusterKind], func() { c.latest[old.kind] = renamed }); refused != "" {
		c.latest[old.kind], old.replaced, renamed.replaced = old, false, true
		s.tell(c)
		return told + refused
	}
	return told
}

// prune deletes an object that has been renamed.
func (s *sequence) prune() string {
	c, f := s.pickFile(func(_ *cluster, f *file) bool { return f.replaced && !f.deleted })
	if f == nil {
		return ""
	}
	policy := s.propagation()
	return fmt.Sprintf("%s: prune %s (%s)%s", c, f, policy, s.delete(c, f, policy, c.objects(f)...))
}

// reapply brings back an object that a live Cluster refers to, as GitOps does.
func (s *sequence) reapply() string {
	kind := pick(s, controlPlaneKind, s.infraKind())
	c, _ := s.pickFile(func(c *cluster, f *file) bool {
		return f.kind == clusterKind && f.live() && !slices.Contains(c.files, c.latest[kind])
	})
	if c == nil {
		return ""
	}
	gone := c.latest[kind]
	c.latest[kind] = gone.copy()
	refused := s.create(c, c.latest[kind])
	if refused != "" {
		c.latest[kind] = gone
	}
	return fmt.Sprintf("%s: apply %s again%s", c, summary(gone), refused)
}
