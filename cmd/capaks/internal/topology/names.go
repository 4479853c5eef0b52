package topology

import (
	"cmp"
	"strings"
	"text/template"

	"k8s.io/apimachinery/pkg/util/validation"
)

// unknown stands for the five random characters in the name of an object that is yet to be made.
const unknown = "xxxxx"

// name returns the name that an object has, or else the one that a ClusterClass's naming template would give it.
// pool is empty for the cluster's own objects.
func (e *expansion) name(existing, pattern, pool string) string {
	if existing != "" {
		return existing
	}
	usual := "{{ .cluster.name }}-{{ with .machinePool.topologyName }}{{ . }}-{{ end }}{{ .random }}"
	var name strings.Builder
	parsed, err := template.New("name").Option("missingkey=error").Parse(cmp.Or(pattern, usual))
	if err == nil {
		err = parsed.Execute(&name, map[string]any{
			"cluster":     map[string]string{"name": e.cluster.Name},
			"machinePool": map[string]string{"topologyName": pool},
			"random":      unknown,
		})
	}
	if err != nil {
		e.problems = append(e.problems, e.source.Problemf("spec.topology", "a naming template of ClusterClass %s fails: %s", e.class.Name, err))
		return e.name("", "", pool)
	}
	if name.Len() > validation.DNS1123LabelMaxLength {
		return name.String()[:validation.DNS1123LabelMaxLength-len(unknown)] + unknown
	}
	return name.String()
}
