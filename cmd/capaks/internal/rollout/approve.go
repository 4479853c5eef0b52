package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// conflictBackoff has many steps, as the manager writes a rollout each time that one of its clusters moves.
var conflictBackoff = wait.Backoff{Steps: 30, Duration: 10 * time.Millisecond, Factor: 1.1, Jitter: 1}

// Approval is the changes of one stage that a person lets through.
type Approval struct {
	rollout, stage string
	changes        []clusterChange
}

type clusterChange struct {
	cluster string
	infrav1.Change
}

// entry is the change as the annotation lists it.
func (c clusterChange) entry() render.RolloutEntry {
	return render.NewRolloutEntry(c.cluster, c.ID)
}

// Approve approves the changes that a stage has in the given copy of a rollout. With no stage, it takes the first that has any.
// The rollout is read again after a conflict, and what has arrived by then stays unapproved.
func Approve(ctx context.Context, c client.Client, rollout *infrav1.AzureRollout, stage string) (Approval, error) {
	approval, err := approvalOf(rollout, stage)
	if err != nil {
		return Approval{}, err
	}
	current := rollout
	err = retry.RetryOnConflict(conflictBackoff, func() error {
		conflict := c.Patch(ctx, approval.addedTo(current), client.MergeFromWithOptions(current, client.MergeFromWithOptimisticLock{}))
		if !apierrors.IsConflict(conflict) {
			return conflict
		}
		if current, err = Named(ctx, c, client.ObjectKeyFromObject(rollout)); err != nil {
			return err
		}
		if approval.dropFinished(current); len(approval.changes) == 0 || current.UID != rollout.UID {
			return fmt.Errorf("its changes are no longer those that were read: look at `capaks rollout status %s -n %s`, and approve again", rollout.Name, rollout.Namespace)
		}
		return conflict
	})
	if err != nil {
		return Approval{}, fmt.Errorf("approving stage %s of AzureRollout %s: %w", approval.stage, rollout.Name, err)
	}
	return approval, nil
}

func approvalOf(rollout *infrav1.AzureRollout, stage string) (Approval, error) {
	var all, manual []string
	for _, s := range render.StagesOf(rollout) {
		if all = append(all, s.Name); s.Approval == infrav1.ApprovalManual {
			manual = append(manual, s.Name)
		}
	}
	subject, candidates := infrav1.AzureRolloutKind+" "+rollout.Name, manual
	if stage != "" {
		if !slices.Contains(all, stage) {
			return Approval{}, fmt.Errorf("--stage is %q, and %s has no such stage: use one of %s", stage, subject, strings.Join(all, ", "))
		}
		subject, candidates = "stage "+stage+" of "+subject, slices.DeleteFunc(manual, func(name string) bool { return name != stage })
	}
	switch {
	case len(candidates) == 0:
		return Approval{}, fmt.Errorf("%s needs no approval: only a stage with `approval: Manual` does", subject)
	case !isCurrent(rollout):
		return Approval{}, fmt.Errorf("the manager has not reported on the latest spec of AzureRollout %s yet: try again in a moment, or check that the manager runs", rollout.Name)
	}
	for _, s := range rollout.Status.Stages {
		if changes := unapproved(rollout, s); len(changes) > 0 && slices.Contains(candidates, s.Name) {
			return Approval{rollout: rollout.Name, stage: s.Name, changes: changes}, nil
		}
	}
	return Approval{}, fmt.Errorf("%s has nothing to approve: an approval covers only changes that are already waiting", subject)
}

// unapproved leaves out what is in the annotation, of which the status may not know yet.
func unapproved(rollout *infrav1.AzureRollout, stage infrav1.RolloutStageStatus) (changes []clusterChange) {
	approved := entriesOf(rollout)
	for _, cluster := range stage.Clusters {
		for _, change := range cluster.Changes {
			if c := (clusterChange{cluster.Name, change}); slices.Contains(cluster.Unapproved, change.ID) && !slices.Contains(approved, c.entry()) {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

func entriesOf(rollout *infrav1.AzureRollout) []render.RolloutEntry {
	return slices.Collect(render.RolloutEntries(rollout, infrav1.ApprovedAnnotation))
}

// dropFinished takes out the changes that a newer copy of the rollout no longer lists.
func (a *Approval) dropFinished(rollout *infrav1.AzureRollout) {
	a.changes = slices.DeleteFunc(a.changes, func(c clusterChange) bool {
		return !slices.ContainsFunc(rollout.StatusOf(c.cluster).Changes, func(pending infrav1.Change) bool { return pending.ID == c.ID })
	})
}

// addedTo returns a copy of a rollout that has the approval in its annotation.
func (a Approval) addedTo(rollout *infrav1.AzureRollout) *infrav1.AzureRollout {
	entries := entriesOf(rollout)
	for _, change := range a.changes {
		if !slices.Contains(entries, change.entry()) {
			entries = append(entries, change.entry())
		}
	}
	edited := rollout.DeepCopy()
	metav1.SetMetaDataAnnotation(&edited.ObjectMeta, infrav1.ApprovedAnnotation, render.JoinRolloutEntries(entries))
	return edited
}

// Text lists what has been approved.
func (a Approval) Text() string {
	var rows []string
	for _, change := range a.changes {
		rows = append(rows, "  "+input.Printable(change.cluster)+"\t"+input.Printable(change.Description))
	}
	return fmt.Sprintf("Approved %s in stage %s of AzureRollout %s:\n", input.Count(len(a.changes), "change"), a.stage, a.rollout) + input.Table(rows)
}
