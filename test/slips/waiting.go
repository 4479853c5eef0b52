package slips

import (
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

const (
	pollInterval = 200 * time.Millisecond
	// patience bounds the wait after a step. Running out of it is no fault: some slips leave objects stuck.
	patience = 15 * time.Second
	// endPatience bounds the last deletions, of which some wait for ever.
	endPatience = 45 * time.Second
	// startPatience bounds the first cluster's creation, and is for busy machines.
	startPatience = 5 * time.Minute
)

type reporter interface {
	GetConditions() []metav1.Condition
}

// view is how far the managers have got. It sets the pace, and says nothing of who owns what.
type view struct {
	// writing says that ASO has a write in hand, and unseen that a manager has yet to report on an edit.
	writing, unseen bool
	deleting        bool
	allReady        bool
	// versions moves with every change of an object.
	versions []string
}

func (s *sequence) look() view {
	v := view{allReady: true}
	for _, p := range s.namespacesUsed() {
		objects, err := p.management.asoObjects(s.ctx, p.namespace)
		must(err)
		for _, object := range objects {
			v.writing = v.writing || mayWrite(object)
			v.versions = append(v.versions, object.ResourceVersion)
		}
	}
	for _, c := range s.clusters {
		for _, f := range c.files {
			if f.kind != clusterKind {
				s.lookAt(c, f, &v)
			}
		}
	}
	slices.Sort(v.versions)
	return v
}

func (s *sequence) lookAt(c *cluster, f *file, v *view) {
	objects := c.objects(f)
	object := objects[len(objects)-1]
	err := c.management.cached.Get(s.ctx, client.ObjectKeyFromObject(object), object)
	must(client.IgnoreNotFound(err))
	ready := meta.FindStatusCondition(object.(reporter).GetConditions(), infrav1.ReadyCondition)
	v.versions = append(v.versions, object.GetResourceVersion())
	v.allReady = v.allReady && ready != nil && ready.Status == metav1.ConditionTrue
	v.unseen = v.unseen || f.live() && err == nil && (ready == nil || ready.ObservedGeneration != object.GetGeneration())
	v.deleting = v.deleting || f.deleted && err == nil
}

func (s *sequence) namespacesUsed() []place {
	var used []place
	for _, c := range s.clusters {
		if p := (place{management: c.management, namespace: c.namespace}); !slices.Contains(used, p) {
			used = append(used, p)
		}
	}
	return used
}

func (s *sequence) await(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(pollInterval) {
		if must(s.ctx.Err()); time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// awaitQuiet waits until the managers have seen the last step, and have stopped acting on it.
func (s *sequence) awaitQuiet() {
	var last []string
	changed := time.Now()
	s.await(patience, func() bool {
		v := s.look()
		if !slices.Equal(v.versions, last) {
			last, changed = v.versions, time.Now()
		}
		calm := 2 * pollInterval
		if v.deleting {
			calm = 2 * time.Second // A deletion pauses between resources.
		}
		if v.unseen {
			calm = 4 * time.Second
		}
		return !v.writing && time.Since(changed) >= calm
	})
}

func (s *sequence) awaitReady() {
	if !s.await(startPatience, func() bool { return s.look().allReady }) {
		must(fmt.Errorf("the first cluster is not Ready after %s", startPatience))
	}
}

// exists asks the API server only about what the cache lacks, which may be too new for it.
func (s *sequence) exists(m *managementCluster, object client.Object) bool {
	err := m.cached.Get(s.ctx, client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		err = m.Get(s.ctx, client.ObjectKeyFromObject(object), object)
	}
	must(client.IgnoreNotFound(err))
	return err == nil
}

// forgetGone drops the files whose objects have gone.
func (s *sequence) forgetGone() {
	for _, c := range s.clusters {
		gone := where(c.files, func(f *file) bool {
			return !slices.ContainsFunc(c.objects(f), func(object client.Object) bool { return s.exists(c.management, object) })
		})
		if len(gone) == 0 {
			continue
		}
		c.files = where(c.files, func(f *file) bool { return !slices.Contains(gone, f) })
		for _, f := range gone {
			c.disturbed = c.disturbed || f.live()
			f.deleted = true
		}
		c.pruned = append(c.pruned, gone...)
		s.tell(c)
	}
}
