package plan

import (
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// secretVersions stands for the versions of the Secrets that a resource names. It is "" if it names none.
func (s *set) secretVersions(r resource.Resource, fresh bool) (string, error) {
	secrets := kinds.Of(r.Object).Secrets
	if len(secrets) == 0 {
		return "", nil
	}
	declared := r.Declared()
	var versions []string
	for _, secret := range secrets {
		if name, named := declared[secret.Path+"/name"].(string); named {
			key, _ := declared[secret.Path+"/key"].(string)
			o, err := s.observe(Read{Path: name + "/" + key, Source: SecretVersion}, fresh)
			if err != nil {
				return "", err
			}
			versions = append(versions, o.Version)
		}
	}
	return strings.Join(slices.Compact(versions), " "), nil
}
