package plan

import (
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// SecretReference is a setting whose value ASO takes from a Secret. Key is empty if it takes all of them.
type SecretReference struct {
	Path, Name, Key string
}

// SecretsIn returns the references among a resource's settings.
func SecretsIn(kind *kinds.Kind, settings resource.Settings) []SecretReference {
	var refs []SecretReference
	for _, secret := range kind.Secrets {
		if name, _ := settings[secret.Path+"/name"].(string); name != "" {
			key, _ := settings[secret.Path+"/key"].(string)
			refs = append(refs, SecretReference{Path: secret.Path, Name: name, Key: key})
		}
	}
	return refs
}

func (r SecretReference) read() Read {
	return Read{Path: r.Name + "/" + r.Key, Source: SecretVersion}
}

// WhyWithheld ends a sentence about a Secret whose labels keep it from being sent to Azure, and is "" for any other.
func WhyWithheld(labels map[string]string) string {
	switch {
	case labels[resource.SecretLabel] != "":
		return "is one of the provider's own, and is never sent to Azure: name another Secret"
	case labels[infrav1.SendToAzureLabel] != "true":
		return "may not be sent to Azure: have its owner give it the label " + infrav1.SendToAzureLabel + "=true, or name another Secret"
	}
	return ""
}

// secretVersions stands for the versions of the Secrets that a resource names. It is "" if it names none.
func (s *set) secretVersions(r resource.Resource, fresh bool) (string, error) {
	kind := kinds.Of(r.Object)
	if len(kind.Secrets) == 0 {
		return "", nil
	}
	var versions []string
	for _, ref := range SecretsIn(kind, r.Declared()) {
		o, err := s.observe(ref.read(), fresh)
		if err != nil {
			return "", err
		}
		versions = append(versions, o.Version)
	}
	return strings.Join(slices.Compact(versions), " "), nil
}

// awaitSecrets returns the state of a resource whose write names a Secret that cannot be sent, and false if it names
// none. It goes by the body, which can keep a reference that the manifests have dropped.
func (s *set) awaitSecrets(d lifecycle.Decision) (lifecycle.State, bool, error) {
	kind := kinds.Of(d.Resource.Object)
	for _, ref := range SecretsIn(kind, d.Spec) {
		o, err := s.observe(ref.read(), true)
		if err != nil {
			return lifecycle.State{}, true, err
		}
		if why := whyNotSent(kind, ref, o, d.Record.Applied); why != "" {
			s.recheck(min(s.PollInterval, busyPoll)) // Users' Secrets are not watched.
			state := lifecycle.NewState(d.Resource.ID, lifecycle.Waiting, " is not written, as %s names Secret %s, which %s", resource.Dotted(ref.Path), ref.Name, why)
			state.Drift = d.State.Drift
			return state, true, nil
		}
	}
	return lifecycle.State{}, false, nil
}

// whyNotSent is "" if a Secret's owner allows it to be sent, or if Azure already has its value. A missing Secret holds
// the write up too, as ASO would send whatever appeared under that name.
func whyNotSent(kind *kinds.Kind, ref SecretReference, secret *Observation, applied *lifecycle.Desired) string {
	if secret.Version == "" {
		return "does not exist or lacks the key: create it, with the label " + infrav1.SendToAzureLabel + "=true"
	}
	// A record of v0.1.0 has no versions, as ASO then sent each new value at once.
	if applied != nil && slices.Contains(SecretsIn(kind, applied.Declared), ref) &&
		(applied.Secrets == "" || slices.Contains(strings.Fields(applied.Secrets), secret.Version)) {
		return ""
	}
	return WhyWithheld(secret.Labels)
}
