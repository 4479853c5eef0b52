package topology

import (
	"strings"
	"text/template"

	"k8s.io/apimachinery/pkg/util/validation"
)

// unknown stands for the five random characters in the name of an object that is yet to be made.
const unknown = "xxxxx"

// usualName is the naming template for a ClusterClass that has none.
var usualName = template.Must(parseName("{{ .cluster.name }}-{{ with .machinePool.topologyName }}{{ . }}-{{ end }}{{ .random }}"))

func parseName(pattern string) (*template.Template, error) {
	return template.New("name").Option("missingkey=error").Parse(pattern)
}

// name returns the name that an object has, or else the one that a ClusterClass's naming template would give it.
// pool is empty for the cluster's own objects.
func (e *expansion) name(existing, pattern, pool string) string {
	if existing != "" {
		return existing
	}
	var name strings.Builder
	var err error
	parsed := usualName
	if pattern != "" {
		parsed, err = parseName(pattern)
	}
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
