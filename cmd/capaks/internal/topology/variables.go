package topology

import (
	"context"
	"errors"
	"fmt"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/core/webhooks/admission"
)

var errUnfilled = errors.New("its template variables have not been filled in")

// resolveVariables defaults and checks the topology as Cluster API's webhook does.
func (e *expansion) resolveVariables(ctx context.Context) error {
	for _, patch := range e.class.Spec.Patches {
		if patch.External != nil {
			return fmt.Errorf("patch %s of ClusterClass %s calls a runtime extension, which only Cluster API can do", patch.Name, e.class.Name)
		}
	}
	// Cluster API reads the definitions from status, where its controller copies them.
	e.class.Status.Variables = nil
	for _, variable := range e.class.Spec.Variables {
		e.class.Status.Variables = append(e.class.Status.Variables, clusterv1.ClusterClassStatusVariable{
			Name: variable.Name,
			Definitions: []clusterv1.ClusterClassStatusVariableDefinition{
				{From: clusterv1.VariableDefinitionFromInline, Required: variable.Required, Schema: variable.Schema},
			},
		})
	}
	e.cluster.Spec.Topology.Version = "v" + strings.TrimPrefix(e.cluster.Spec.Topology.Version, "v")

	invalid := (&admission.Cluster{}).DefaultAndValidateVariables(ctx, e.cluster, e.earlier, e.class)
	invalid = append(invalid, admission.ValidateClusterForClusterClass(e.cluster, e.class)...)
	for _, problem := range invalid {
		e.problems = append(e.problems, e.source.Problemf(problem.Field, "%s", problem.ErrorBody()))
	}
	if len(invalid) > 0 {
		return fmt.Errorf("it does not fit ClusterClass %s", e.class.Name)
	}
	return nil
}
