package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Cloud holds the endpoints of an Azure cloud. The zero value is the public one.
type Cloud struct {
	ResourceManager, Audience, Authority string
}

var knownClouds = map[string]Cloud{
	infrav1.AzurePublicCloud:       {"https://management.azure.com", "https://management.core.windows.net/", "https://login.microsoftonline.com/"},
	infrav1.AzureUSGovernmentCloud: {"https://management.usgovcloudapi.net", "https://management.core.usgovcloudapi.net/", "https://login.microsoftonline.us/"},
	infrav1.AzureChinaCloud:        {"https://management.chinacloudapi.cn", "https://management.core.chinacloudapi.cn/", "https://login.chinacloudapi.cn/"},
}

// CloudNamed returns the cloud that an azureEnvironment names. The empty name is the public cloud's.
func CloudNamed(name string) (Cloud, bool) {
	if name == "" || name == infrav1.AzurePublicCloud {
		return Cloud{}, true
	}
	named, ok := knownClouds[name]
	return named, ok
}

// With returns the cloud with some of its endpoints replaced.
func (c Cloud) With(custom *infrav1.CloudEndpoints) Cloud {
	if custom == nil {
		return c
	}
	c = c.spelledOut()
	for _, known := range knownClouds {
		if sameEndpoint(known.ResourceManager, custom.ResourceManager) {
			c.Audience = known.Audience
		}
	}
	return Cloud{
		ResourceManager: cmp.Or(strings.TrimSuffix(custom.ResourceManager, "/"), c.ResourceManager),
		Audience:        cmp.Or(custom.ResourceManagerAudience, c.Audience),
		Authority:       cmp.Or(custom.Authority, c.Authority),
	}
}

func (c Cloud) spelledOut() Cloud {
	return cmp.Or(c, knownClouds[infrav1.AzurePublicCloud])
}

func (c Cloud) endpoints() []string {
	return []string{c.ResourceManager, c.Audience, c.Authority}
}

// Configuration is the cloud as Azure's SDK takes it.
func (c Cloud) Configuration() cloud.Configuration {
	c = c.spelledOut()
	return cloud.Configuration{
		ActiveDirectoryAuthorityHost: c.Authority,
		Services: map[cloud.ServiceName]cloud.ServiceConfiguration{
			cloud.ResourceManager: {Endpoint: c.ResourceManager, Audience: c.Audience},
		},
	}
}

func sameEndpoint(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "/"), strings.TrimSuffix(b, "/"))
}

func isKnownEndpoint(endpoint string) bool {
	for _, known := range knownClouds {
		if slices.ContainsFunc(known.endpoints(), func(other string) bool { return sameEndpoint(endpoint, other) }) {
			return true
		}
	}
	return false
}

func (c Cloud) isPublic() bool {
	return slices.EqualFunc(c.spelledOut().endpoints(), knownClouds[infrav1.AzurePublicCloud].endpoints(), sameEndpoint)
}

// setIn leaves the public cloud unsaid, because ASO refuses these keys unless it allows several clouds.
func (c Cloud) setIn(credential credential) {
	for _, key := range []string{config.ResourceManagerEndpoint, config.ResourceManagerAudience, config.AzureAuthorityHost} {
		delete(credential, key)
	}
	if c.isPublic() {
		return
	}
	credential[config.ResourceManagerEndpoint] = []byte(c.ResourceManager)
	credential[config.ResourceManagerAudience] = []byte(c.Audience)
	credential[config.AzureAuthorityHost] = []byte(c.Authority)
}

func (c credential) cloud() Cloud {
	return Cloud{
		ResourceManager: string(c[config.ResourceManagerEndpoint]),
		Audience:        string(c[config.ResourceManagerAudience]),
		Authority:       string(c[config.AzureAuthorityHost]),
	}
}
