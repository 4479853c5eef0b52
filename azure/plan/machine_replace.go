package plan

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// replaceMachines takes the next step in replacing the VMs whose Machines were deleted or have failed a health check.
// One has its turn at a time: its Machine is deleted, Cluster API drains its Node, and AKS deletes the VM.
func (p *pool) replaceMachines(machines []*machine) error {
	var queue []*machine
	for _, m := range machines {
		switch {
		case m.Before.isToBeReplaced():
			if infra := m.After.Infra; !metav1.HasAnnotation(infra.ObjectMeta, replaceAnnotation) {
				metav1.SetMetaDataAnnotation(&infra.ObjectMeta, replaceAnnotation, p.Now.UTC().Format(time.RFC3339))
			}
			queue = append(queue, m)
		case m.hasVerdict():
			queue = append(queue, m)
		default:
			m.withdrawVerdict()
		}
	}
	slices.SortStableFunc(queue, func(a, b *machine) int { return cmp.Compare(a.rank(), b.rank()) })

	var turn *machine
	for _, m := range queue {
		var awaited string
		var err error
		switch {
		case m.Before.hasBegun():
			turn = cmp.Or(turn, m)
			p.followReplacement(m)
		case p.refusalToReplace(m) != "":
			m.report(Result{Reason: infrav1.ReadyReason, Message: "it has failed a health check, and is not replaced, as " + p.refusalToReplace(m)})
		case turn != nil:
			awaited = "that of Node " + turn.Before.Infra.Spec.NodeName
		default:
			if awaited = p.awaitedByDrain(m); awaited == "" {
				turn, err = m, p.beginReplacing(m)
			}
		}
		if hasFailed(err) {
			awaited = "Azure, which cannot be read: " + err.Error()
		} else if err != nil {
			return err
		}
		if awaited != "" {
			m.reportWait(awaited)
		}
	}
	return nil
}

// rank orders the queue: what has begun, then what a person has asked for, and Nodes that are down before those that work.
func (m *machine) rank() (rank int) {
	if m.Before.hasBegun() {
		return -1
	}
	if !m.Before.isToBeReplaced() {
		rank += 2
	}
	if m.node != nil && m.node.Ready {
		rank++
	}
	return rank
}

// beginReplacing takes the first steps for the Machine whose turn it is.
func (p *pool) beginReplacing(m *machine) error {
	core := m.After.Core
	switch {
	case m.Before.isDeleted():
		// Whatever deletes a whole cluster may come to its Machines first.
		if wait := core.DeletionTimestamp.Add(commitWindow).Sub(p.Now); wait > 0 {
			p.recheck(wait)
			m.reportWait("a few seconds, in case the pool is about to be deleted too")
			return nil
		}
	case !m.Before.HasDrainHook(), !m.Before.isToBeReplaced() && !p.verdictStands(m):
		return nil
	case !core.Status.NodeRef.IsDefined():
		// A move drops it until Cluster API has reached the cluster. Without it, Cluster API skips the hook and the drain.
		p.recheck(time.Second)
		return nil
	}
	// Someone may have stopped the cluster or the pool since the last read.
	if _, err := p.getCluster(true); err != nil {
		return err
	}
	switch {
	case m.Before.isDeleted():
		delete(core.Annotations, DrainHook)
		// Cluster API does not hand a MachinePool's timeouts down to its Machines.
		own, declared := &core.Spec.Deletion, p.MachinePool.Spec.Template.Spec.Deletion
		own.NodeDrainTimeoutSeconds = cmp.Or(own.NodeDrainTimeoutSeconds, declared.NodeDrainTimeoutSeconds)
		own.NodeVolumeDetachTimeoutSeconds = cmp.Or(own.NodeVolumeDetachTimeoutSeconds, declared.NodeVolumeDetachTimeoutSeconds)
		m.Reason = "its Machine was deleted"
	case m.Before.isToBeReplaced():
		m.Delete, m.Reason = true, "it was deleted before a move"
	default:
		m.Delete, m.Reason = true, "it has failed a health check"
		p.Events = append(p.Events, Event{Warning: true, Reason: infrav1.RemediatingReason, Message: "Node " + m.node.Name + " has failed a MachineHealthCheck, and is being replaced"})
	}
	return nil
}
