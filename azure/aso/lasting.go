package aso

import "github.com/capaks/cluster-api-provider-aks/azure/resource"

// lasts reports whether a resource that is no longer declared stays until its owner goes: it is ours and holds data,
// or has such a resource in it.
func (p *pass) lasts(key string) bool {
	for other, object := range p.held {
		if kindOf(object).holdsData && Manages(object) && object.GetDeletionTimestamp() == nil && resource.Within(other, key) {
			return true
		}
	}
	return false
}
