package render_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// TestGolden pins what each file of testdata/clusters creates. The names and tags in a golden file are stored in
// users' clusters, so a change to one breaks upgrades. Run with -update to write the files anew.
func TestGolden(t *testing.T) {
	files, err := os.ReadDir("testdata/clusters")
	assert.NilError(t, err)
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			resources, err := render.All(manifestsOf(t, documents(t, file.Name())))
			assert.NilError(t, err)
			var out strings.Builder
			for _, r := range resources {
				object, err := r.FirstCreation()
				assert.NilError(t, err)
				text, err := yaml.Marshal(map[string]any{"name": object.GetName(), "spec": object.GetSpec()})
				assert.NilError(t, err)
				fmt.Fprintf(&out, "---\n# %s (%s)\n%s", r.ID, object.GetAPIVersion(), text)
			}
			golden.Assert(t, out.String(), "golden/"+file.Name())
		})
	}
}
