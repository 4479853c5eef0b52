package topology

import (
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// sharing returns a new object that uses an earlier one's memory where the two are equal. Both sides of a plan are held at
// once, and the more a large fleet takes, the more often the garbage collector runs.
func sharing(made, earlier client.Object) client.Object {
	if reflect.DeepEqual(made, earlier) {
		return earlier
	}
	if reflect.DeepEqual(made.GetLabels(), earlier.GetLabels()) {
		made.SetLabels(earlier.GetLabels())
	}
	if reflect.DeepEqual(made.GetAnnotations(), earlier.GetAnnotations()) {
		made.SetAnnotations(earlier.GetAnnotations())
	}
	return made
}
