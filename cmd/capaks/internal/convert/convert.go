package convert

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// Extensions are those of the files in a folder that Files is given.
var Extensions = []string{".yaml", ".yml", ".json", ".tfvars"}

// Files converts Rancher AKSClusterConfigs, AVM node pool variables and agent pool JSON. If a note is an error,
// there is no YAML.
func Files(ctx context.Context, files []input.File, options Options) (Result, error) {
	o := &output{Options: options}
	var others []input.File
	for _, file := range files {
		if !isTFVars(file) {
			others = append(others, file)
			continue
		}
		document, problems := parseTFVars(file)
		if o.notes = append(o.notes, problems...); len(problems) == 0 {
			o.convert(document, o.avmPool)
		}
	}
	documents, problems := input.Parse(others...)
	o.notes = append(o.notes, problems...)
	for _, document := range documents {
		o.recognise(document)
	}
	switch {
	case o.notes.Errors() > 0:
		return Result{Notes: o.notes.Sorted()}, nil
	case len(o.objects) == 0:
		return Result{Notes: o.notes.Sorted()}, errors.New("found nothing to convert: name a Rancher AKSClusterConfig, an AVM node pool's .tfvars or .tfvars.json, or an agent pool's JSON")
	}
	return o.result(ctx)
}

func (o *output) recognise(d *input.Document) {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return d.Fields[key] != nil })
	}
	properties, _ := d.Fields["properties"].(fields)
	pages, isPage := d.Fields["value"].([]any)
	switch {
	case d.Text("kind") == rancherKind:
		o.convert(d, o.rancherCluster)
	case has("agentPoolProfiles"), properties["agentPoolProfiles"] != nil:
		o.notes = append(o.notes, d.Problemf("", "this is a whole AKS cluster: use `capaks import` with its ID"))
	case has("vm_size", "cluster_resource_id"), strings.HasSuffix(d.File, ".tfvars.json"):
		o.convert(d, o.avmPool)
	case has("vmSize", "count", "virtualMachinesProfile"), properties["vmSize"] != nil, properties["count"] != nil, properties["mode"] != nil:
		o.convert(d, o.agentPool)
	case isPage:
		for i := range pages {
			o.recognise(d.Item("value", i))
		}
	default:
		o.note(d, "", "skipped %s: it is no AKSClusterConfig, AVM node pool or agent pool", strings.TrimSpace("this "+d.Text("kind")))
	}
}

func (o *output) convert(d *input.Document, converter func(*input.Document)) {
	var unfilled input.Problems
	for key := range d.Fields {
		if key != "metadata" && key != "status" {
			unfilled = append(unfilled, d.Unfilled(key)...)
		}
	}
	if o.notes = append(o.notes, unfilled...); len(unfilled) == 0 {
		converter(d)
	}
}
