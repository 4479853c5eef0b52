package identity

import (
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
)

// Cloud holds the endpoints of an Azure cloud. The zero value is the public one.
type Cloud struct {
	ResourceManager, Audience, Authority string
}

// addTo leaves the public cloud unsaid, because ASO refuses these keys unless it allows several clouds.
func (c Cloud) addTo(credential credential) {
	if c == (Cloud{}) {
		return
	}
	credential[config.ResourceManagerEndpoint] = []byte(c.ResourceManager)
	credential[config.ResourceManagerAudience] = []byte(c.Audience)
	credential[config.AzureAuthorityHost] = []byte(c.Authority)
}

func (c credential) cloud() cloud.Configuration {
	if c[config.ResourceManagerEndpoint] == nil {
		return cloud.AzurePublic
	}
	return cloud.Configuration{
		ActiveDirectoryAuthorityHost: string(c[config.AzureAuthorityHost]),
		Services: map[cloud.ServiceName]cloud.ServiceConfiguration{cloud.ResourceManager: {
			Endpoint: string(c[config.ResourceManagerEndpoint]),
			Audience: string(c[config.ResourceManagerAudience]),
		}},
	}
}
