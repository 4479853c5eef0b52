package karpenter

import (
	"context"
	"fmt"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// read returns nil if Azure has no such resource.
func read[T any, P interface {
	*T
	genruntime.FromARMConverter
}, V ~string](ctx context.Context, azure arm.Reader, id string, apiVersion V) (P, error) {
	live, err := azure.Get(ctx, id, string(apiVersion))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", id, err)
	}
	if live == nil {
		return nil, nil
	}
	status := P(new(T))
	return status, live.Decode(status)
}

// value reads one of ASO's optional fields.
func value[T any](field *T) (zero T) {
	if field == nil {
		return zero
	}
	return *field
}
