package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// secretComparison tells which of the Secrets in the files change. It looks only at those that something names.
type secretComparison struct {
	before, after map[manifest.Key]manifest.Other
	// read is nil unless the earlier side is a management cluster.
	read func(manifest.Key) (manifest.Other, error)
	// names holds, by namespace, the Secrets that may change.
	names map[string][]string

	mutex    sync.Mutex
	answers  map[manifest.Key]bool
	problems input.Problems
}

func newSecretComparison(before, after *manifest.Set, read func(manifest.Key) (manifest.Other, error)) *secretComparison {
	s := &secretComparison{before: before.Others, after: after.Others, read: read, names: map[string][]string{}, answers: map[manifest.Key]bool{}}
	for _, key := range differingOthers(before, after) {
		if key.Kind == manifest.SecretKind {
			s.names[key.Namespace] = append(s.names[key.Namespace], key.Name)
		}
	}
	return s
}

// differingOthers returns the objects of other kinds that only one side has, or that differ.
func differingOthers(before, after *manifest.Set) []manifest.Key {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before.Others)), maps.Keys(after.Others))
	slices.SortFunc(keys, manifest.Key.Compare)
	return slices.DeleteFunc(slices.Compact(keys), func(key manifest.Key) bool { return before.Others[key].Digest == after.Others[key].Digest })
}

func (s *secretComparison) changes(key manifest.Key) bool {
	if !slices.Contains(s.names[key.Namespace], key.Name) {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, known := s.answers[key]; !known {
		s.answers[key] = s.read == nil || s.differsFromLive(key)
	}
	return s.answers[key]
}

func (s *secretComparison) differsFromLive(key manifest.Key) bool {
	wanted := s.after[key]
	problem := wanted.Place
	if wanted.Encrypted {
		problem.Message = "cannot be planned, as it is encrypted with SOPS: decrypt it first, with `sops decrypt FILE`, or leave its file out"
	} else if live, err := s.read(key); err != nil {
		problem.Message = fmt.Sprintf("cannot be planned, as it cannot be read from the management cluster (%s): leave its file out", err)
	} else {
		return live.Digest != wanted.Digest
	}
	s.problems = append(s.problems, problem)
	return false
}

// addSecrets adds the writes that a Secret's new value brings to the resources that name it.
func (p *clusterPlan) addSecrets(secrets *secretComparison) error {
	if len(secrets.names[p.after.Namespace]) == 0 || p.before.ControlPlane == nil || p.after.ControlPlane == nil {
		return nil
	}
	declared, err := p.declare(p.after)
	for _, r := range declared {
		for _, ref := range plan.SecretsIn(kinds.Of(r.Object), r.Declared()) {
			if key := p.after.Sibling(manifest.SecretKind, ref.Name); !r.ReadOnly && !p.forecast.IsForeign(r) && secrets.changes(key) {
				change := p.changeOf(r, Update)
				change.Notes = append(change.Notes, key.String()+", which it names, changes")
				if change.isHeld {
					change.GoesAhead = append(change.GoesAhead, key.String())
				}
				// AKS reimages every Node to give it a service principal's new password.
				if strings.HasPrefix(ref.Path, "/servicePrincipalProfile") && slices.Contains([]Action{Update, Start, Roll}, change.Action) {
					change.Action, change.surges = Roll, true
				}
			}
		}
	}
	return err
}
