package v1beta1

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var editClasses = []string{"inplace", "roll", "replace", "fixed", "oneway", "name", "none"}

func TestEveryFieldHasAnEditClass(t *testing.T) {
	for _, object := range objectTypes {
		kind := reflect.TypeOf(object).Elem()
		if spec, ok := kind.FieldByName("Spec"); ok && !strings.HasSuffix(kind.Name(), "Template") {
			checkEditClass(t, kind.Name()+".Spec", spec.Type, "")
		}
	}
}

func checkEditClass(t *testing.T, path string, field reflect.Type, class string) {
	for field.Kind() == reflect.Pointer || field.Kind() == reflect.Slice {
		field = field.Elem()
	}
	if field.Kind() == reflect.Struct && field.PkgPath() == reflect.TypeFor[Management]().PkgPath() {
		for inner := range field.Fields() {
			checkEditClass(t, path+"."+inner.Name, inner.Type, cmp.Or(inner.Tag.Get("edit"), class))
		}
	} else if !slices.Contains(editClasses, class) {
		t.Errorf("%s has the edit class %q: give it, or a field above it, one of %v", path, class, editClasses)
	}
}
