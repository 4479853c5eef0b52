package plan

import (
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
)

// deletion is what it takes to remove an object's resources from Azure.
type deletion struct {
	policy infrav1.DeletionPolicy
	signIn SignIn
	// prepare, if set, is called once signed in. It may add resources that have no record, and sets the gate.
	prepare func() (func(lifecycle.Step) (string, error), error)
}

// delete deals with the resources of an object that has been deleted, as its policy says.
func (o *owner) delete(d deletion) (Result, error) {
	if o.Key.Name == "" && d.policy == infrav1.OnDeleteDelete {
		d.policy = infrav1.OnDeleteOrphan // With no Cluster, nothing in Azure can be proved to be its own.
	}
	switch d.policy {
	case infrav1.OnDeleteHold:
		return Waiting(infrav1.HeldReason, "spec.management.onDelete is Hold, so nothing is deleted: set it to Delete or Orphan to go on"), nil
	case infrav1.OnDeleteOrphan:
		o.release("its object has been deleted, and the resource is not to go with it")
	case infrav1.OnDeleteDelete:
		if result, err := o.deleteInAzure(d); err != nil || !result.IsReady() {
			switch result.Reason {
			case infrav1.WaitingForIdentityReason, infrav1.IdentityNotAllowedReason, infrav1.AzureErrorReason:
				result.Message = strings.TrimSuffix(result.Message, ".") + ". To finish the deletion, fix that, or leave Azure as it is by setting spec.management.onDelete to Orphan"
			}
			result.tolerated = false
			return result, err
		}
	}
	o.Gone = true
	return Result{}, nil
}

func (o *owner) deleteInAzure(d deletion) (Result, error) {
	manages := d.prepare != nil
	for _, t := range o.tracked {
		manages = manages || t.Record.Manages() || t.Record.LostTo != ""
	}
	if !manages {
		o.release("it is not ours")
		return Ready, nil
	}
	if refusal, err := o.enter(d.signIn); err != nil || refusal.Reason != "" {
		return refusal, err
	}
	var gate func(lifecycle.Step) (string, error)
	if d.prepare != nil {
		var err error
		if gate, err = d.prepare(); err != nil {
			return unreadable(err)
		}
	}
	s := o.newSet(nil)
	s.gate = gate
	return s.tearDown()
}
