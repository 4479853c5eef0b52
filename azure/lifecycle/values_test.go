package lifecycle

import (
	"encoding/json"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestWhatAzureFillsInIsNoSignOfAnotherMaker(t *testing.T) {
	const sent = `{"/addressPrefix": "10.0.0.0/24", "/serviceEndpoints": [{"service": "Microsoft.Storage"}]}`
	for live, ours := range map[string]bool{
		`{"/addressPrefix": "10.0.0.0/24", "/serviceEndpoints": [{"service": "microsoft.storage", "locations": ["westus2"]}]}`: true,
		`{"/addressPrefix": "10.0.1.0/24", "/serviceEndpoints": [{"service": "Microsoft.Storage"}]}`:                           false,
		`{"/addressPrefix": "10.0.0.0/24", "/serviceEndpoints": [{"service": "Microsoft.Sql"}]}`:                               false,
		`{"/addressPrefix": "10.0.0.0/24", "/serviceEndpoints": []}`:                                                           false,
	} {
		var pair [2]any
		assert.NilError(t, json.Unmarshal([]byte("["+live+","+sent+"]"), &pair))
		assert.Equal(t, agreesBy(pair[1], pair[0], strings.EqualFold), ours, live)
	}
}
