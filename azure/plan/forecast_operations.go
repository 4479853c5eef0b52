package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Operations is what an edit does to a cluster or an agent pool besides changing its settings.
type Operations struct {
	// These are about now.
	Stops, Starts, Rolls, Aborts bool
	// These say which operations Rolls stands for.
	Rotates, UpgradesImage, RollsBack bool
	// RollsLater is set if a roll is asked for, and its time is still to come.
	RollsLater bool
	// StaysAborted is set if an abort keeps the edit from being written.
	StaysAborted bool
	// Notes tell of each operation.
	Notes []string
}

func (o *Operations) note(format string, args ...any) {
	o.Notes = append(o.Notes, fmt.Sprintf(format, args...))
}

// neverWaiting names the operations that wait neither for a change window nor for a rollout.
func (o Operations) neverWaiting() (names []string) {
	for name, happens := range map[string]bool{"the stop": o.Stops, "the start": o.Starts, "the abort": o.Aborts, "the rotation of its certificates": o.Rotates} {
		if happens {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Operations returns those of a resource. exists is false for one that is created or adopted, which skips past requests.
func (f Forecast) Operations(r *Declared, after render.Manifests, exists bool) (o Operations) {
	if after.ControlPlane == nil || r.ReadOnly || r.Pool == nil && r.Key != resource.Canonical(after.ClusterID()) {
		return o
	}
	before := f.Before
	if !exists {
		before = render.Manifests{}
	}
	if r.Pool == nil {
		f.clusterOperations(&o, r, before, after)
	} else {
		f.poolOperations(&o, r, before, after)
	}
	return o
}

// wasStopped goes by the status where there is one.
func (f Forecast) wasStopped() bool {
	if status := orEmpty(f.Before.ControlPlane).Status.PowerState; status != nil {
		return status.Code == infrav1.PowerStopped
	}
	return f.Before.ClusterPower(f.Now).Code == infrav1.PowerStopped
}

// clusterPowerBefore returns the declared power state that Azure has been brought to.
func (f Forecast) clusterPowerBefore() render.Power {
	power := f.Before.ClusterPower(f.Now)
	if cp := f.Before.ControlPlane; cp != nil && f.Before.Cluster != nil {
		if key := resource.Canonical(f.Before.ClusterID()); f.applied(RefTo(cp), key) != nil {
			power.Code = f.Records[key].Record.Power.Applied
		}
	}
	return power
}

func (f Forecast) clusterOperations(o *Operations, r *Declared, before, after render.Manifests) {
	was, power := orEmpty(before.ControlPlane), render.Power{}
	if before.ControlPlane != nil {
		power = f.clusterPowerBefore()
	}
	o.changePower(power, after.ClusterPower(f.Now), before.ControlPlane != nil && f.wasStopped())
	if !equality.Semantic.DeepEqual(orEmpty(was.Spec.PowerState).Schedule, orEmpty(after.ControlPlane.Spec.PowerState).Schedule) {
		o.noteSchedule(orEmpty(after.ControlPlane.Spec.PowerState).Schedule)
	}
	if when := f.whenAsked(r, rotateOperation, was.Spec.RotateCertificatesAfter, after.ControlPlane.Spec.RotateCertificatesAfter, before.ControlPlane != nil); when != "" {
		o.rolls(when)
		o.Rotates = when == atOnce
		o.note("its certificates are rotated %s: every Node is replaced, the cluster can be down for half an hour, and all earlier kubeconfigs stop working", when)
	}
	if before.ControlPlane != nil {
		takenBack := f.isTakenBack(r, after.ControlPlane.Spec.Version, was.Spec.Version, was.Status.Version)
		o.abort(&was, !equality.Semantic.DeepEqual(was.Spec, after.ControlPlane.Spec), takenBack, before.AbortRequests(nil), after.AbortRequests(nil))
	}
}

func (f Forecast) poolOperations(o *Operations, r *Declared, before, after render.Manifests) {
	earlier := Forecast{Before: before.At(f.Now)}.earlierPool(*r.Pool)
	was, is := orEmpty(orEmpty(earlier).Infra).Spec, r.Pool.Infra.Spec
	power := orEmpty(earlier).Power
	if applied := f.appliedTo(earlier); applied != nil {
		power.Code, _ = applied["/powerState/code"].(string)
	}
	o.changePower(power, r.Pool.Power, power.Code == infrav1.PowerStopped)
	if !equality.Semantic.DeepEqual(orEmpty(was.PowerState).Schedule, orEmpty(is.PowerState).Schedule) {
		o.noteSchedule(orEmpty(is.PowerState).Schedule)
	}
	image := orEmpty(is.NodeImage).RollbackTo
	stillDue := f.applied(r.Owner, r.Key) != nil && !f.Records[r.Key].Record.Operations[rollbackOperation].Settles(image)
	if earlier != nil && image != "" && (image != orEmpty(was.NodeImage).RollbackTo || stillDue) && image != earlier.Infra.Status.NodeImageVersion {
		o.Rolls, o.RollsBack = true, true
		o.note("its Nodes go back to the image %s", image)
	}
	if when := f.whenAsked(r, upgradeImageOperation, orEmpty(was.NodeImage).UpgradeAfter, orEmpty(is.NodeImage).UpgradeAfter, earlier != nil); when != "" {
		if r.Pool.Stopped() && when == atOnce {
			when = "once the pool is started"
		}
		o.rolls(when)
		if o.UpgradesImage = when == atOnce; hasWindowOrRollout(after) {
			when += ", or as soon as the cluster may change"
		}
		o.note("its Nodes get the latest image %s, unless they have it", when)
	}
	if earlier != nil {
		edited := !equality.Semantic.DeepEqual(was, is) || earlier.Version() != r.Pool.Version() || earlier.Replicas() != r.Pool.Replicas()
		takenBack := f.isTakenBack(r, r.Pool.Version(), earlier.Version(), earlier.Infra.Status.Version)
		o.abort(earlier.Infra, edited, takenBack, before.AbortRequests(earlier.Infra), after.AbortRequests(r.Pool.Infra))
	}
	if cp := before.ControlPlane; cp != nil && readyOf(cp).Reason == infrav1.AbortedReason && render.Newer(r.Pool.Version(), cp.Status.Version) {
		var cluster Operations
		f.clusterOperations(&cluster, &Declared{Key: resource.Canonical(before.ClusterID())}, before, after)
		o.StaysAborted = o.StaysAborted || cluster.StaysAborted // A pool may not be newer than its control plane.
	}
}

// isTakenBack reports whether a version is lower than that of an upgrade which AKS had begun when it was aborted.
func (f Forecast) isTakenBack(r *Declared, version, earlier, reached string) bool {
	t := f.Records[r.Key]
	begun := cmp.Or(orEmpty(orEmpty(t).Record.Aborted).Version, earlier)
	return version != "" && render.Newer(begun, version) && render.Newer(begun, reached) && lastRead(t).State() != kinds.Succeeded
}

func (o *Operations) changePower(was, is render.Power, wasStopped bool) {
	until := ""
	if !is.Until.IsZero() {
		until = " until " + is.Until.Format(time.RFC3339)
	}
	switch {
	case is.Code == infrav1.PowerStopped && !wasStopped && was.Code != is.Code:
		o.Stops = true
		o.note("its Nodes are shut down%s", until)
	case is.Code != infrav1.PowerStopped && wasStopped && was.Code != is.Code && (is.Code != "" || was.Code == infrav1.PowerStopped):
		o.Starts = true
		o.note("it runs again%s", until)
	case !was.Until.Equal(is.Until) && until != "":
		o.note("it is %s%s", is.Code, until)
	}
}

func (o *Operations) noteSchedule(schedule *infrav1.PowerSchedule) {
	if schedule == nil {
		o.note("it no longer follows a schedule")
		return
	}
	zone, _ := render.ParseTimeZone(schedule.TimeZone) // The rules report an error.
	o.note("from now on it is stopped at %q and started at %q (%s)", schedule.Stop, schedule.Start, zone)
}

// atOnce is when an operation happens whose time has passed.
const atOnce = "now"

func (o *Operations) rolls(when string) {
	o.Rolls, o.RollsLater = o.Rolls || when == atOnce, o.RollsLater || when != atOnce
}

// whenAsked says when an edit of a time has an operation happen, or returns "" if it does not.
func (f Forecast) whenAsked(r *Declared, name string, was, is *metav1.Time, exists bool) string {
	switch passed := render.Passed(is, f.Now); {
	case is == nil, is.Equal(was) && (passed == "" || f.applied(r.Owner, r.Key) == nil):
		return ""
	case passed == "":
		return "at " + is.UTC().Format(time.RFC3339)
	case !exists, passed <= orEmpty(f.Records[r.Key]).Record.Operations[name].Request, f.Records == nil && passed <= render.Passed(was, f.Now):
		return ""
	}
	return atOnce
}

// abort tells of a new abort annotation, and of an edit that ends an abort.
func (o *Operations) abort(earlier Object, edited, takenBack bool, was, is []string) {
	switch {
	case (upgrade{aborts: is}).isNew(upgrade{aborts: was}.request()):
		o.Aborts = true
		o.note("an upgrade that is running or due is aborted, and stays so until the next edit")
	case readyOf(earlier).Reason != infrav1.AbortedReason:
	case takenBack, !edited && slices.Equal(was, is):
		o.StaysAborted = true
	default:
		o.Rolls = true
		o.note("an aborted upgrade of its version goes on")
	}
}
