package render

import "github.com/capaks/cluster-api-provider-aks/azure/resource"

// Member is one agent pool that stands for a declared pool.
type Member struct {
	// Name is its name in Azure.
	Name string
	// Sent is the spec of the ASO object that manages it. It is nil if there is none yet.
	Sent resource.Settings
	// Live is what Azure last reported, at the paths of ASO's spec. It is nil until the agent pool exists.
	Live resource.Settings
}
