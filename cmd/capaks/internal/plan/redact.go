package plan

import "github.com/capaks/cluster-api-provider-aks/azure/resource"

// redacted hides what looks like a secret. Manifests name their secrets, but people paste them where they do not
// belong, and plans get posted.
func (c Change) redacted() Change {
	for _, differences := range [][]Difference{c.Fields, c.Settings} {
		for i, d := range differences {
			differences[i].From, differences[i].To = resource.Redacted(d.Path, d.From), resource.Redacted(d.Path, d.To)
		}
	}
	for i := range c.errors {
		c.errors[i].Message = resource.WithoutPasswords(c.errors[i].Message)
	}
	return c
}
