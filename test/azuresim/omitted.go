package azuresim

import "slices"

// omission says what becomes of the settings that an update of an AKS resource leaves out.
// By default they are kept, however deep they lie; see OmittedSettingsReset.
type omission struct {
	// always are kept even under the switch.
	always []string
	// never are dropped even without it.
	never []string
	// whole are maps that a request replaces, and that are kept only if it leaves them out altogether.
	whole []string
}

func (w *write) keepOmitted(rules omission) {
	if w.creates() {
		return
	}
	old := w.old.clone()
	if w.switchedOn(OmittedSettingsReset) {
		old = Object{}
		for _, path := range rules.always {
			old.Set(path, w.old.Get(path))
		}
	}
	old.drop(rules.never...)
	old.drop(statePath)
	inherit(w.next, old, "", rules.whole)
}

func inherit(next, old Object, prefix string, whole []string) {
	for key, value := range old {
		path := prefix + key
		switch {
		case next[key] == nil:
			next[key] = value
		case asObject(value) != nil && asObject(next[key]) != nil &&
			!slices.ContainsFunc(whole, func(pattern string) bool { return matches(pattern, path) }):
			inherit(asObject(next[key]), asObject(value), path+".", whole)
		}
	}
}

// inProperties prefixes paths with "properties.".
func inProperties(paths ...string) []string {
	prefixed := make([]string, len(paths))
	for i, path := range paths {
		prefixed[i] = "properties." + path
	}
	return prefixed
}
