package compatibility

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"
)

const remedy = "users' clusters hold the recorded value: change the code back, and not the recording"

// eachRecorded runs a test on the files that match a pattern in any release's folder.
func eachRecorded(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "*", pattern))
	assert.NilError(t, err)
	assert.Assert(t, len(paths) > 0, "no release has %s", pattern)
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, "testdata/"), func(t *testing.T) { test(t, path) })
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	assert.NilError(t, err)
	return text
}

// defaultSSHRule ends the ID of a rule that v0.1.0 made unasked, and that opened port 22 to everyone.
const defaultSSHRule = "/securityRules/allow_ssh"

// collection is in the IDs of the data collection rule and its association, which v0.1.0 did not make for its monitoring.
const collection = "/providers/Microsoft.Insights/dataCollectionRule"

func (r ResourceNames) sameResource(other ResourceNames) bool { return r.ID == other.ID }

// addedSince matches what v0.1.0 did not make: the cluster's role on the subnet of the simple form, and a new endpoint's DNS.
var addedSince = regexp.MustCompile(`/subnets/[^/]+/providers/Microsoft.Authorization/|/privateDnsZones/privatelink\.|/privateDnsZoneGroups/`)

func TestNamesStayAsReleased(t *testing.T) {
	eachRecorded(t, "names/*.names.yaml", func(t *testing.T, path string) {
		var recorded Names
		assert.NilError(t, yaml.UnmarshalStrict(read(t, path), &recorded))
		recorded.Azure = slices.DeleteFunc(recorded.Azure, func(r ResourceNames) bool { return strings.HasSuffix(r.ID, defaultSSHRule) })
		today, err := NamesOf(read(t, strings.Replace(path, ".names.yaml", ".yaml", 1)))
		assert.NilError(t, err)
		today.Azure = slices.DeleteFunc(today.Azure, func(r ResourceNames) bool {
			return strings.Contains(r.ID, collection) && !slices.ContainsFunc(recorded.Azure, r.sameResource)
		})
		today.Azure = slices.DeleteFunc(today.Azure, func(r ResourceNames) bool {
			return addedSince.MatchString(r.ID) && !slices.ContainsFunc(recorded.Azure, func(then ResourceNames) bool { return then.ID == r.ID })
		})
		if len(today.Successors) == 0 {
			today.Successors = nil
		}
		assert.Check(t, cmp.DeepEqual(recorded, today), remedy)
	})
}

// This is the changelog's step for those who need that rule.
func TestDeclaringTheSSHRuleKeepsItAndEveryOtherName(t *testing.T) {
	const path, declaration = "testdata/v0.1.0/names/network-alone", `
    subnets:
    - name: own-controlplane-subnet
      role: control-plane
      securityGroup:
        securityRules: [{name: allow_ssh, protocol: Tcp, priority: 2200, destinationPorts: "22", source: 192.0.2.0/24}]
`
	var recorded Names
	assert.NilError(t, yaml.UnmarshalStrict(read(t, path+".names.yaml"), &recorded))
	today, err := NamesOf(append(read(t, path+".yaml"), declaration...))
	assert.NilError(t, err)
	assert.DeepEqual(t, recorded.Azure, today.Azure)
}

// retired lists the released keys that nothing needs to read. This one kept a deletion from taking a declared resource
// that had no ASO object, and no such resource is deleted any more.
var retired = []string{"aks.infrastructure.cluster.x-k8s.io/ceded-"}

func TestKeysStayAsReleased(t *testing.T) {
	today, err := Keys("../..")
	assert.NilError(t, err)
	eachRecorded(t, "keys.txt", func(t *testing.T, path string) {
		for key := range strings.FieldsSeq(string(read(t, path))) {
			assert.Check(t, slices.Contains(today, key) != slices.Contains(retired, key), "no constant is %q, and %s", key, remedy)
		}
	})
}

func TestTypesKeepAllOfAStoredObject(t *testing.T) {
	eachRecorded(t, "stored/*.yaml", func(t *testing.T, path string) {
		objects, err := Objects(read(t, path))
		assert.NilError(t, err)
		for _, stored := range objects {
			typed, err := Typed(stored)
			assert.NilError(t, err)
			today, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
			assert.NilError(t, err)
			assert.Check(t, cmp.Len(Lost(stored.GetKind()+"/"+stored.GetName(), stored.Object, today), 0))
			if secret, ok := typed.(*corev1.Secret); ok {
				assert.Check(t, cmp.Len(secret.Data, 0), "a Secret is recorded as stringData, where people can see what it holds")
			}
		}
	})
}

func TestRecordingsHoldNoKeyOrToken(t *testing.T) {
	// PEM, PEM in base64, a JSON Web Token, and the fields of a kubeconfig or a bootstrap token.
	credential := regexp.MustCompile(`-----BEGIN|LS0tLS1CRUdJTi|eyJ[\w-]+\.eyJ|client-key-data|token-secret`)
	eachRecorded(t, "*/*", func(t *testing.T, path string) {
		assert.Check(t, !credential.Match(read(t, path)))
	})
}

func TestARecordingIsNeverOverwritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "v1.0.0")
	assert.NilError(t, Recording{"names/a": []byte("first")}.Save(dir))
	assert.ErrorIs(t, Recording{"names/a": []byte("second")}.Save(dir), os.ErrExist)
	assert.Equal(t, string(read(t, filepath.Join(dir, "names/a"))), "first")
}

func TestLostAllowsOnlyAdditions(t *testing.T) {
	recorded := map[string]any{"list": []any{"a"}, "record": `{"origin":"created"}`, "off": false}
	assert.Check(t, cmp.Len(Lost("", recorded, map[string]any{"list": []any{"a"}, "record": `{"origin":"created","new":1}`, "off": false, "new": 1}), 0))
	assert.DeepEqual(t, Lost("", recorded, map[string]any{"list": []any{"a", "b"}, "record": `{"origin":"adopted"}`}), []string{
		".list was [a], and is [a b]", ".off was false, and is <nil>", ".record.origin was created, and is adopted",
	})
}

func TestLostLooksIntoCompressedClusters(t *testing.T) {
	const failed = `{"clustersGzip":"H4sIAAAAAAACA6tWSkktU7KqVkpLzMxJTVGyKikqTa2tBQAleqe+FwAAAA=="}` // {"dev":{"failed":true}}
	assert.Check(t, cmp.Len(Lost("", `{"clusters":{"dev":{"failed":true}}}`, failed), 0))
	assert.DeepEqual(t, Lost("", failed, `{"clusters":{"dev":{}}}`), []string{".clusters.dev.failed was true, and is <nil>"})
}
