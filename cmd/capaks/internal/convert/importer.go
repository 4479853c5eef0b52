package convert

import (
	"fmt"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// importer is the work on one live cluster.
type importer struct {
	*output
	name string
	// spec is the control plane's.
	spec fields
}

func (im *importer) warn(id, format string, args ...any) {
	im.notes = append(im.notes, input.Problem{Object: kinds.Describe(id), Message: fmt.Sprintf(format, args...), Warning: true})
}
