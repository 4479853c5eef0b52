package plan

import (
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// canceling is the provisioning state during an abort.
const canceling = "Canceling"

// upgrade is what an abort needs to know of the upgrades of a cluster or an agent pool.
type upgrade struct {
	// aborts are the values of the annotations that cover it.
	aborts []string
	// manifests is what its object declares. Any change to that ends an abort.
	manifests any
	// declared is the version that is asked for, and reached the one at which it was last seen to rest.
	declared, reached string
	// runningProperty names the version that Azure shows, which is the new one from the start of an upgrade.
	runningProperty string
	// imageDue is set while a change of its image is asked for.
	imageDue bool
	// belongsToCluster is set on a pool while it only shows its cluster's operation.
	belongsToCluster bool
}

func (u upgrade) request() string {
	hashes := make([]string, len(u.aborts))
	for i, value := range u.aborts {
		hashes[i] = resource.Hash(value)
	}
	return strings.Join(hashes, " ")
}

// isNew reports whether an annotation has a value that the last request lacked.
func (u upgrade) isNew(last string) bool {
	seen := strings.Fields(last)
	for _, hash := range strings.Fields(u.request()) {
		i := slices.Index(seen, hash)
		if i < 0 {
			return true
		}
		seen = slices.Delete(seen, i, i+1)
	}
	return false
}

func (u upgrade) abort() *lifecycle.Abort {
	return &lifecycle.Abort{Manifests: resource.Hash(resource.JSON(u.manifests), u.request()), Version: u.declared}
}

// isRunning is also true of a write of ours that AKS calls an update, as some of those roll Nodes.
func (u upgrade) isRunning(record lifecycle.Record, live *kinds.Live) bool {
	return !u.belongsToCluster && (strings.HasPrefix(live.State(), "Upgrading") || live.State() == "Updating" && record.Attempt != nil)
}

// isDue is true of an upgrade that has yet to begin, or to be tried again.
func (u upgrade) isDue(live *kinds.Live) bool {
	return u.imageDue || render.Newer(u.declared, live.Text(u.runningProperty)) || live.State() != kinds.Succeeded && u.reached != "" && render.Newer(u.declared, u.reached)
}

// isTakenBack is true if an edit has lowered the version after Azure has begun. Any write would finish that upgrade.
func (u upgrade) isTakenBack(aborted *lifecycle.Abort, live *kinds.Live) bool {
	return live.State() != kinds.Succeeded && u.declared != "" && render.Newer(aborted.Version, u.declared) && render.Newer(live.Text(u.runningProperty), u.declared)
}

// staysAborted is true from an abort until the manifests change, and for as long as they take the upgrade back.
func (u upgrade) staysAborted(record lifecycle.Record, live *kinds.Live) bool {
	return record.Aborted != nil && (record.Aborted.Manifests == u.abort().Manifests || u.isTakenBack(record.Aborted, live))
}

// abortUpgrade acts on an abort, whether it was asked for here or made in Azure. It returns no phase unless the resource is
// to be left as it is.
func (s *set) abortUpgrade(key string, u upgrade) (lifecycle.State, error) {
	live, err := s.live(key, u.isNew(s.tracked[key].Record.Operations[abortOperation].Request))
	if live == nil {
		return lifecycle.State{}, err
	}
	s.noteAbortRequest(key, u, live)
	s.noteAbortInAzure(key, u, live)
	if err := s.sendAbort(key, u, live); err != nil {
		return lifecycle.State{}, err
	}
	s.noteCancellation(key, u, live)
	t := s.tracked[key]
	switch last := t.Record.Operations[abortOperation]; {
	case !u.staysAborted(t.Record, live):
		return lifecycle.State{}, nil
	case last.State == lifecycle.OperationPending && last.Message != "":
		return lifecycle.FailedState(t.ID, last.FailedTransiently(), ": its upgrade cannot be aborted: %s", last.Message), nil
	case isAborting(last):
		return lifecycle.NewState(t.ID, lifecycle.Updating, ": its upgrade is being aborted"), nil
	case u.isTakenBack(t.Record.Aborted, live):
		return lifecycle.NewState(t.ID, lifecycle.Aborted, " is left as the abort left it, as AKS cannot take back an upgrade that has begun, and any write would finish it: "+
			"ask for v%s again to go on", live.Text(u.runningProperty)), nil
	}
	remedy := "edit this object's spec"
	if len(u.aborts) > 0 {
		remedy += ", or remove the annotation " + infrav1.AbortAnnotation
	}
	return lifecycle.NewState(t.ID, lifecycle.Aborted, " is left as the abort left it, and nothing is written to it. To go on, %s", remedy), nil
}

func isAborting(last lifecycle.Operation) bool {
	return last.State == lifecycle.OperationPending || last.State == lifecycle.OperationRunning
}

// noteAbortRequest stores what the annotations ask for. One that finds no upgrade is spent, so that it cannot hit a later one.
func (s *set) noteAbortRequest(key string, u upgrade, live *kinds.Live) {
	t := s.tracked[key]
	last := t.Record.Operations[abortOperation]
	next := lifecycle.Operation{Request: u.request(), State: lifecycle.OperationPending, At: s.Now}
	switch {
	case !u.isNew(last.Request):
		if last.Request != next.Request {
			last.Request = next.Request
			s.store(key, t.Record.With(abortOperation, last), "an abort annotation has been removed", nil)
		}
	case u.isRunning(t.Record, live) || u.isDue(live) || u.staysAborted(t.Record, live) || live.State() == kinds.Canceled && t.Record.Attempt != nil:
		s.store(key, t.Record.With(abortOperation, next), "its upgrade is to be aborted", nil)
		s.markAborted(key, u)
	default:
		next.State, next.Message = lifecycle.OperationSkipped, "no upgrade of its own was running or due"
		s.storeOperation(key, operation{name: abortOperation, what: "the abort"}, next)
	}
}

// noteAbortInAzure takes someone's abort of our write or operation for a request to us. ASO may have sent the write again
// before we could stop it, and that try is then aborted too.
func (s *set) noteAbortInAzure(key string, u upgrade, live *kinds.Live) {
	record := s.tracked[key].Record
	attempt := orEmpty(record.Attempt)
	sentAgain := !attempt.Armed && strings.Contains(orEmpty(attempt.Error).Code, "Cancel") && u.isRunning(record, live)
	ours := record.Attempt != nil || record.Operations[upgradeImageOperation].State == lifecycle.OperationRunning
	if record.Aborted == nil && (sentAgain || ours && isCanceled(live)) {
		next := lifecycle.Operation{Request: u.request(), State: lifecycle.OperationPending, At: s.Now}
		s.store(key, record.With(abortOperation, next), "its operation has been aborted in Azure", nil)
		s.markAborted(key, u)
		s.recheck(soon)
	}
}

func isCanceled(live *kinds.Live) bool {
	return live.State() == kinds.Canceled || live.State() == canceling
}

// markAborted keeps a resource from being written, also by ASO, which sends an armed write again within seconds of its end.
func (s *set) markAborted(key string, u upgrade) {
	if t := s.tracked[key]; t.Record.Armed() {
		step, _ := lifecycle.Disarm(t, nil, true, s.Now)
		s.take(step, nil)
		s.Disarms = append(s.Disarms, step)
	}
	record := s.tracked[key].Record
	record.Aborted = u.abort()
	s.store(key, record, "its upgrade has been aborted", nil)
}

// sendAbort asks Azure to abort for as long as the upgrade is seen to run. Unlike other operations, that is safe to repeat.
func (s *set) sendAbort(key string, u upgrade, live *kinds.Live) error {
	t := s.tracked[key]
	last, sent := t.Record.Operations[abortOperation], s.Posts[PostKey(key, abortOperation)]
	if !isAborting(last) || sent.Running {
		return nil
	}
	if wait := last.At.Add(lifecycle.Backoff(last.Count, s.RetryInterval)).Sub(s.Now); wait > 0 && last.Count > 0 && last.State == lifecycle.OperationPending {
		s.recheck(wait)
		return nil
	}
	if _, err := s.live(key, true); err != nil {
		return err
	}
	next, running := last, u.isRunning(t.Record, live)
	switch next.At = s.Now; {
	case live.State() == canceling:
		return nil
	case live.State() == kinds.Canceled && !t.MayStillWrite():
		next.State, next.Message = lifecycle.OperationSucceeded, ""
	case !u.staysAborted(t.Record, live):
		next.State, next.Message = lifecycle.OperationSkipped, "the object has been edited since"
	case running && last.State == lifecycle.OperationRunning:
		if next.State = lifecycle.OperationPending; sent.Error != nil {
			next.Message = sent.Error.Error()
		}
		s.recheck(soon)
	case running:
		next.State, next.Count = lifecycle.OperationRunning, last.Count+1
		s.post(key, operation{name: abortOperation, what: "the abort of its upgrade"}, next)
		return nil
	case t.MayStillWrite():
		s.recheck(answerRecheck)
		return nil
	case u.isDue(live):
		next.State, next.Message = lifecycle.OperationSucceeded, ""
	default:
		next.State, next.Message = lifecycle.OperationSkipped, "the upgrade had already ended"
	}
	s.storeOperation(key, operation{name: abortOperation, what: "the abort"}, next)
	return nil
}

// noteCancellation keeps the record of an abort up to date, and ends one that is over.
func (s *set) noteCancellation(key string, u upgrade, live *kinds.Live) {
	record := s.tracked[key].Record
	switch canceled := isCanceled(live); {
	case canceled && record.Aborted == nil:
		// An operation of someone else's stops no write, and is stored only so that it is not later taken for one of ours.
		record.Aborted = &lifecycle.Abort{}
		s.store(key, record, "its operation has been aborted in Azure", nil)
	case record.Aborted != nil && record.Aborted.Manifests != "" && u.isTakenBack(record.Aborted, live):
		// Asking for the version again then counts as an edit, although it restores the manifests.
		record.Aborted = &lifecycle.Abort{Version: record.Aborted.Version}
		s.store(key, record, "its aborted upgrade has been taken back", nil)
	case canceled, record.Aborted == nil, isAborting(record.Operations[abortOperation]):
	case !u.staysAborted(record, live), live.State() == kinds.Succeeded && !u.isDue(live):
		record.Aborted = nil
		s.store(key, record, "its abort is over", nil)
	}
}
