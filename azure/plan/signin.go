package plan

// signIn returns the answer to a request, or asks for it.
func (o *owner) signIn(request SignIn) (Access, error) {
	access, answered := o.Access[RefTo(request.Owner)]
	if answered && (access.Tried || request.CheckOnly) {
		// Users' Secrets are not watched.
		if access.Refusal.Reason != "" {
			o.recheck(min(o.PollInterval, busyPoll))
		} else if access.Tried {
			o.recheck(o.PollInterval + o.PollInterval/10)
		}
		return access, nil
	}
	o.plan.Needs.SignIns = append(o.plan.Needs.SignIns, request)
	return access, errUnanswered
}

// enter signs in, and brings the records up to date. It returns why the object cannot go on, if it cannot.
func (o *owner) enter(request SignIn) (refusal Result, _ error) {
	access, err := o.signIn(request)
	if err != nil || access.Refusal.Reason != "" {
		return access.Refusal, err
	}
	if handover := o.takeHandover(); handover.Reason != "" {
		return handover, nil
	}
	o.allowRetaking()
	return Result{}, o.disarm(false)
}
