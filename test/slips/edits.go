package slips

import (
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

// refusal returns the API server's reason for changing nothing, or "" if it did as it was asked.
func refusal(err error) string {
	var status apierrors.APIStatus
	if !errors.As(err, &status) || apierrors.IsTimeout(err) {
		must(err)
		return ""
	}
	return fmt.Sprintf(" REFUSED: %.300s", status.Status().Message)
}

// pickFile picks among the files of all Clusters. The file is nil if none passes the test.
func (s *sequence) pickFile(test func(*cluster, *file) bool) (*cluster, *file) {
	passing := func(c *cluster) []*file { return where(c.files, func(f *file) bool { return test(c, f) }) }
	c := pick(s, where(s.clusters, func(c *cluster) bool { return len(passing(c)) > 0 })...)
	if c == nil {
		return nil, nil
	}
	return c, pick(s, passing(c)...)
}

func liveOfKind(kinds ...string) func(*cluster, *file) bool {
	return func(_ *cluster, f *file) bool { return f.live() && slices.Contains(kinds, f.kind) }
}

// edit changes a file and sends the difference, as kubectl apply does. It returns the refusal, if any.
func (s *sequence) edit(c *cluster, f *file, change func()) string {
	was, before := *f, c.objects(f)
	change()
	for i, object := range c.objects(f) {
		patch := client.MergeFrom(before[i])
		if data, err := patch.Data(object); err == nil && string(data) == "{}" {
			continue
		}
		if refused := refusal(c.management.Patch(s.ctx, object, patch)); refused != "" {
			*f = was
			return refused
		}
	}
	s.tell(c)
	return ""
}

// editOne edits a file that passes a test. change says what it has changed.
func (s *sequence) editOne(test func(*cluster, *file) bool, change func(*cluster, *file) string) string {
	c, f := s.pickFile(test)
	if f == nil {
		return ""
	}
	var changed string
	refused := s.edit(c, f, func() { changed = change(c, f) })
	return fmt.Sprintf("%s: on %s, set %s%s", c, f, changed, refused)
}

func other[T comparable](s *sequence, present T, among ...T) T {
	return pick(s, where(among, func(value T) bool { return value != present })...)
}

func (s *sequence) editTeam() string {
	return s.editOne(liveOfKind(controlPlaneKind, networkKind, poolKind), func(_ *cluster, f *file) string {
		f.team = fmt.Sprint("team", s.newNumber())
		return f.team
	})
}

func (s *sequence) scale() string {
	return s.editOne(liveOfKind(poolKind), func(_ *cluster, f *file) string {
		f.replicas = other[int32](s, f.replicas, 1, 2)
		return fmt.Sprint("replicas=", f.replicas)
	})
}

func (s *sequence) widen() string {
	return s.editOne(func(_ *cluster, f *file) bool { return f.live() && f.prefixLength > widest }, func(_ *cluster, f *file) string {
		f.prefixLength--
		return "the node subnet to " + nodeRange(f.prefixLength)
	})
}

func (s *sequence) toggleMonitoring() string {
	if !s.monitored {
		return ""
	}
	return s.editOne(liveOfKind(controlPlaneKind), func(_ *cluster, f *file) string {
		f.monitoring = !f.monitoring
		return fmt.Sprint("monitoring=", f.monitoring)
	})
}

func (s *sequence) toggleSubnet() string {
	return s.editOne(liveOfKind(networkKind), func(_ *cluster, f *file) string {
		subnet := pick(s, slices.Concat(spareSubnets, f.subnets, f.subnets)...)
		with := func(names []string) []string { return append(slices.Clone(names), subnet) }
		without := func(names []string) []string { return where(names, func(name string) bool { return name != subnet }) }
		if slices.Contains(f.subnets, subnet) {
			f.subnets, f.dropped = without(f.subnets), with(f.dropped)
		} else {
			f.subnets, f.dropped = with(f.subnets), without(f.dropped)
		}
		return fmt.Sprint("the spare subnets to ", f.subnets)
	})
}

func hasOnDelete(_ *cluster, f *file) bool {
	return f.kind != clusterKind && f.kind != plainInfraKind && !f.replaced && f.Mode != oracle.Observe
}

// editOnDelete also edits objects that are being deleted, as that is how a Hold ends.
func (s *sequence) editOnDelete() string {
	return s.editOne(hasOnDelete, func(_ *cluster, f *file) string {
		f.OnDelete = other(s, f.OnDelete, "", "", "", oracle.Delete, oracle.Delete, oracle.Orphan, oracle.Orphan, oracle.Hold)
		return describe(f.Management)
	})
}

func (s *sequence) editMode() string {
	return s.editOne(liveOfKind(controlPlaneKind, networkKind), func(c *cluster, f *file) string {
		if f.Mode = other(s, f.Mode, "", "", "", oracle.Adopt, oracle.Adopt, oracle.Adopt, oracle.Adopt, oracle.Observe); f.Mode == oracle.Observe {
			f.OnDelete, c.disturbed = "", true
		}
		return describe(f.Management)
	})
}

func (s *sequence) editRecover() string {
	return s.editOne(liveOfKind(clusterKind, controlPlaneKind, networkKind), func(_ *cluster, f *file) string {
		f.Recover = !f.Recover
		return describe(f.Management)
	})
}

func (s *sequence) newPool(c *cluster, name string) *file {
	return &file{kind: poolKind, name: fmt.Sprint(c.clusterName, "-", name, s.newNumber()), pool: name, team: "first", replicas: 1}
}

func (s *sequence) addPool() string {
	name := pick(s, append([]string{"system"}, userPools...)...)
	c, _ := s.pickFile(func(c *cluster, f *file) bool {
		return f.kind == clusterKind && f.live() && !slices.ContainsFunc(c.files, func(f *file) bool { return f.pool == name && f.live() })
	})
	if c == nil {
		return ""
	}
	f := s.newPool(c, name)
	return fmt.Sprintf("%s: add %s%s", c, f, s.create(c, f))
}

// create creates a file's objects, and returns the refusal, if any.
func (s *sequence) create(c *cluster, f *file) string {
	f.number = s.newNumber()
	for i, object := range c.objects(f) {
		if refused := refusal(c.management.Create(s.ctx, object)); refused != "" {
			for _, made := range c.objects(f)[:i] {
				refusal(c.management.Delete(s.ctx, made))
			}
			return refused
		}
	}
	c.files = append(c.files, f)
	s.tell(c)
	return ""
}
