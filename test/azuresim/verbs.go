package azuresim

import (
	"cmp"
	"net/http"
)

func (c *cloud) put(request *call) reply {
	parent := c.find(request.parent)
	if parent == nil {
		return c.missing(request.address).reply()
	}
	if c.kindOf(request.armType).tracked && request.group == "" {
		return notFound("InvalidResourceType", "A resource of type %s must be in a resource group.", request.armType).reply()
	}
	if request.body == nil {
		return badRequest("InvalidRequestContent", "The request has no content.").reply()
	}
	if group := c.find(request.groupID()); group != nil && group.deleting() {
		return conflict("ResourceGroupBeingDeleted", "The resource group '%s' is in deprovisioning state and cannot perform this operation.", group.name).reply()
	}
	w := c.newWrite(request, parent, request.address, request.body)
	r, k := w.target, w.target.kind
	if err := c.busy(request, k, parent); err != nil {
		return err.reply()
	}
	if err := w.admit(); err != nil {
		return err.reply()
	}

	p := k.update
	if w.creates() {
		p = k.create
	}
	written := w.store(cmp.Or(p.state, stateSucceeded))
	if p.state == "" {
		c.settle(written)
		answer := reply{status: p.status, body: c.view(r)}
		if p.location {
			answer.location = r.id
		}
		return answer
	}

	answer := c.begin(request, p, written)
	answer.body = c.view(r)
	status := p.status
	if status == http.StatusAccepted {
		answer.body, status = Object{}, http.StatusOK
	}
	answer.finished = func() reply { return reply{status: status, body: c.view(r)} }
	return answer
}

func (c *cloud) settle(written []*resource) {
	for _, r := range written {
		if r.kind.settle != nil {
			r.kind.settle(c, r)
		}
	}
}

// patchTags is the one PATCH that ARM offers on every tracked resource.
func (c *cloud) patchTags(request *call) reply {
	r := c.find(request.id)
	if r == nil {
		return c.missing(request.address).reply()
	}
	if !r.kind.tracked || len(request.body) != 1 || !request.body.Has("tags") {
		return badRequest("InvalidRequestContent", "PATCH can set the tags of a tracked resource and nothing else: use PUT.").reply()
	}
	whole := *request
	whole.body = c.view(r)
	whole.body.Set("tags", request.body.Get("tags"))
	return c.put(&whole)
}

func (c *cloud) delete(request *call) reply {
	r := c.find(request.id)
	switch {
	case r == nil && (c.find(request.parent) == nil || oneOf(request.armType, typeGroup)):
		return c.missing(request.address).reply()
	case r == nil:
		return reply{status: http.StatusNoContent}
	case r.deleting():
		return r.operation.accepted(request, r.kind.remove)
	}
	if err := cmp.Or(c.busy(request, r.kind, r.parent), c.mayDelete(r)); err != nil {
		return err.reply()
	}
	p := r.kind.remove
	if p.state == "" {
		answer := reply{status: p.status}
		if p.echoes {
			answer.body = c.view(r)
		}
		c.erase(r)
		return answer
	}
	for _, part := range r.tree() {
		// A group's deletion reaches what it holds only at its end.
		if op := part.operation; op != nil && !op.deletes && !r.is(typeGroup) {
			op.preempt()
		}
	}
	r.setState(p.state)
	answer := c.begin(request, p, []*resource{r})
	answer.finished = func() reply { return reply{status: http.StatusOK} }
	return answer
}

func (c *cloud) mayDelete(r *resource) *Error {
	if r.kind.mayDelete != nil {
		if err := r.kind.mayDelete(c, r); err != nil {
			return r.kind.own(err)
		}
	}
	if r.is(typeGroup) {
		return nil
	}
	return c.inUse(r)
}

func (c *cloud) busy(request *call, k *kind, parent *resource) *Error {
	existing := c.find(request.id)
	free := k.parallel && parent.operation == nil && (existing == nil || existing.operation == nil) && !c.switchedOn(SiblingWritesCollide, request.id)
	if k.busy != nil && !free {
		if err := k.busy(request.method, parent, existing); err != nil {
			return k.own(err)
		}
	}
	if existing != nil && existing.deleting() {
		return conflict("Conflict", "Resource %s is being deleted.", existing.id)
	}
	return nil
}
