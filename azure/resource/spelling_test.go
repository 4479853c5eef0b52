package resource

import (
	"testing"

	"gotest.tools/v3/assert"
)

func TestOnlyNamesAndIDsKeepTheirEarlierSpelling(t *testing.T) {
	for _, c := range []struct {
		path    string
		was, is any
		kept    bool
	}{
		{"/owner/armId", "/subscriptions/s/resourceGroups/shop", "/subscriptions/s/resourceGroups/Shop", true},
		{"/owner/armId", "/subscriptions/s/resourceGroups/shop", "/subscriptions/s/resourceGroups/other", false},
		{"/frontends", []any{map[string]any{"name": "a"}}, []any{map[string]any{"name": "A"}}, true},
		{"/groups", []any{"0000000a-0000-0000-0000-000000000000"}, []any{"0000000A-0000-0000-0000-000000000000"}, true},
		{"/tags/name", "a", "A", false},
		{"/nodeTaints", []any{"a=b:NoSchedule"}, []any{"a=B:NoSchedule"}, false},
	} {
		want := c.is
		if c.kept {
			want = c.was
		}
		assert.DeepEqual(t, Settings{c.path: c.is}.SpelledAs(Settings{c.path: c.was}), Settings{c.path: want})
	}
}
