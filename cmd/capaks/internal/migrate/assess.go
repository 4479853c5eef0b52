package migrate

import (
	"context"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/plan"
)

// assess returns each cluster's plan, with whatever else speaks against the migration as its problems.
func (s *survey) assess(ctx context.Context, o Options, manual bool) plan.Plan {
	var p plan.Plan
	asoObjects, original := s.capzASOObjects(), s.typed(ctx)
	needed := corrections(s.objects, original, asoObjects)
	// What is judged is what the provider will be given.
	s = new(*s)
	s.objects = slices.Clone(s.objects)
	for i, before := range s.objects {
		for _, c := range needed[keyOf(before)] {
			s.objects[i], p.Problems = c.corrected, append(p.Problems, original.Get(keyOf(before)).Problemf(c.field, "%s", c.why).AsWarning())
		}
	}
	set := s.typed(ctx)
	set.JudgedAt = o.JudgedAt
	p.Problems = slices.Concat(p.Problems, s.unservable(), s.checkOwnASO(manual), s.checkOurCRDs(), checkSignIn(set, o.Limits, o.Federated))
	invalid := s.checkObjects(ctx, set)
	p.Problems = append(p.Problems, invalid...)

	byNamespace, claimed := map[string][]object{}, map[object]bool{}
	for _, held := range asoObjects {
		byNamespace[held.GetNamespace()] = append(byNamespace[held.GetNamespace()], held)
	}
	for _, c := range set.Clusters() {
		if !c.Renderable() || isOursAlready(c) {
			continue
		}
		for _, held := range byNamespace[c.Namespace] {
			claimed[held] = claimed[held] || c.Member(holderOf(held).Kind, holderOf(held).Name) != nil
		}
		if hasErrors(c, invalid) {
			continue // What breaks the rules may not render.
		}
		changes, err := forecast(c, byNamespace[c.Namespace], o.Now)
		if p.Changes = append(p.Changes, changes...); err != nil {
			p.Problems = append(p.Problems, c.ClusterObject().Problemf("", "cannot be planned: %s", err))
		}
	}
	for _, held := range where(asoObjects, func(held object) bool { return !claimed[held] }) {
		p.Problems = append(p.Problems, problemWith(held, "belongs to %s, which is in no Cluster that the provider can run, so its resource would be left unmanaged", holderOf(held)))
	}
	p.Problems = p.Problems.Sorted()
	return p
}

// isOursAlready is true of a cluster that the provider ran before CAPZ was installed beside it.
func isOursAlready(c *manifest.Cluster) bool {
	var finalizers []string
	for _, o := range c.Members {
		finalizers = append(finalizers, o.Typed.GetFinalizers()...)
	}
	return slices.Contains(finalizers, infrav1.Finalizer) && !slices.ContainsFunc(finalizers, resource.IsCAPZFinalizer)
}

func hasErrors(c *manifest.Cluster, problems input.Problems) bool {
	return slices.ContainsFunc(problems, func(p input.Problem) bool {
		return !p.Warning && slices.ContainsFunc(c.Members, func(o *manifest.Object) bool { return o.File == p.File && o.String() == p.Object })
	})
}

func refuses(p plan.Plan) bool {
	return p.Problems.Errors() > 0 || slices.ContainsFunc(p.Changes, func(c plan.Change) bool { return c.Action == plan.Refuse })
}
