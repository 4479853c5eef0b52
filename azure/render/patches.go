package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/utils/ptr"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// PatchError is a patch that cannot be applied.
type PatchError struct {
	// Index is the patch's place in its list.
	Index int
	Err   error
}

func (e *PatchError) Error() string { return fmt.Sprintf("patch %d: %s", e.Index, e.Err) }

func (e *PatchError) Unwrap() error { return e.Err }

// unpatchable settings say which resource this is, whose it is, and where its credentials go.
var unpatchable = []string{"/azureName", "/owner", "/operatorSpec", "/agentPoolProfiles"}

// applyPatches lays merge patches over a cluster or a pool and, with enablePreviewFeatures, moves it to the preview
// API. It must come last. Its errors about a patch are PatchErrors.
func (m Manifests) applyPatches(r *resource.Resource, patches []string) error {
	object, previewing := r.Object, ptr.Deref(m.ControlPlane.Spec.EnablePreviewFeatures, false)
	if r.ReadOnly || len(patches) == 0 && !previewing {
		return nil
	}
	var err error
	if previewing {
		if object, err = resource.SettingsOf(object).Into(resource.PreviewOf(object)); err != nil {
			return err
		}
	}
	for i, patch := range patches {
		var nulled []string
		if object, nulled, err = mergePatch(object, patch); err != nil {
			return &PatchError{Index: i, Err: err}
		}
		r.Unset = append(r.Unset, nulled...)
	}
	if previewing {
		r.Preview = object
	}
	r.Object, err = resource.SettingsOf(object).Into(r.Object)
	return err
}

// mergePatch also returns the paths that the patch sets to null, which lower layers must not fill in again.
func mergePatch(object resource.Object, text string) (resource.Object, []string, error) {
	patch, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return nil, nil, err
	}
	var parts struct {
		Spec map[string]any `json:"spec"`
	}
	if err := decodeStrictly(patch, &parts); err != nil || parts.Spec == nil {
		return nil, nil, errors.New(`it must be an object whose only key is "spec"`)
	}
	original, err := json.Marshal(object)
	if err != nil {
		return nil, nil, err
	}
	merged, err := jsonpatch.MergePatch(original, patch)
	if err != nil {
		return nil, nil, err
	}
	patched := resource.Blank(object)
	if err := decodeStrictly(merged, patched); err != nil {
		return nil, nil, fmt.Errorf("it does not fit AKS API version %s as ASO writes it: %w", object.GetAPIVersion(), err)
	}
	if path := changedReserved(resource.SettingsOf(object), resource.SettingsOf(patched)); path != "" {
		return nil, nil, fmt.Errorf("spec%s is the provider's to set", strings.ReplaceAll(path, "/", "."))
	}
	return patched, nulls("", parts.Spec), nil
}

func decodeStrictly(encoded []byte, into any) error {
	unknown, err := strictjson.UnmarshalStrict(encoded, into)
	return errors.Join(append(unknown, err)...)
}

func changedReserved(before, after resource.Settings) string {
	for _, path := range before.With(after).Paths() {
		reserved := strings.HasPrefix(strings.ToLower(path), "/tags/"+resource.TagPrefix) ||
			slices.ContainsFunc(unpatchable, func(parent string) bool { return resource.Within(path, parent) })
		if reserved && !reflect.DeepEqual(before[path], after[path]) {
			return path
		}
	}
	return ""
}

func nulls(prefix string, fields map[string]any) []string {
	var paths []string
	for key, value := range fields {
		path := resource.Child(prefix, key)
		if value == nil {
			paths = append(paths, path)
		} else if nested, ok := value.(map[string]any); ok {
			paths = append(paths, nulls(path, nested)...)
		}
	}
	slices.Sort(paths)
	return paths
}
