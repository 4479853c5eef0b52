package plan

import (
	"maps"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
)

// dueOperations is what the manifests ask of a cluster or an agent pool besides its settings.
type dueOperations struct {
	upgrade upgrade
	// requests holds, by an operation's name, the value that asks for it to be done once. They are not acted on for a
	// resource that only now becomes ours: it is new, or its former owner has seen to them.
	requests map[string]string
	// operate takes their next steps. aborted is set while an abort keeps the resource from being written.
	operate func(aborted bool) (lifecycle.State, error)
}

// applyAndOperate is apply for a resource that also has operations, unless asked is nil. An abort comes before its write,
// and the rest after it.
func (s *set) applyAndOperate(key string, in lifecycle.Input, asked *dueOperations) (state lifecycle.State, err error) {
	if asked == nil {
		return s.apply(key, in)
	}
	if in.Current == nil || !in.Current.Record.Manages() {
		in.Skipped = map[string]string{abortOperation: asked.upgrade.request()}
		maps.Copy(in.Skipped, asked.requests)
		return s.apply(key, in)
	}
	// A failed read is left to apply, which knows whether it matters.
	aborted, err := s.abortUpgrade(key, asked.upgrade)
	if err != nil && !hasFailed(err) {
		return state, err
	}
	if state = aborted; aborted.Phase == 0 {
		in.Current = s.tracked[key]
		if state, err = s.apply(key, in); err != nil {
			return state, err
		}
	}
	if t := s.tracked[key]; t == nil || t.Record.Applied == nil || t.Record.Creating() || s.seen(key) == nil {
		return state, nil
	}
	operating, err := asked.operate(aborted.Phase != 0)
	return worse(state, operating), err
}
