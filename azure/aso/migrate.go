package aso

import (
	"cmp"
	"path"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// This file reads the ASO objects that v0.1.0 stored. That release left them at manage or detach-on-delete, and kept
// a picture of the resource in place of what the manifests had declared. Store.Repair saves the result at skip before
// any other step is taken.

// setbackAnnotation holds the error for which v0.1.0 had stopped an object.
const setbackAnnotation = keyPrefix + "setback"

type recordV010 struct {
	Origin    lifecycle.Origin  `json:"origin"`
	Permanent bool              `json:"permanent"`
	Observed  bool              `json:"observed"`
	Creating  bool              `json:"creating"`
	Missing   bool              `json:"missing"`
	Ceded     bool              `json:"ceded"`
	TakenFrom lifecycle.Mark    `json:"takenFrom"`
	Baseline  resource.Settings `json:"baseline"`
	Declared  []string          `json:"declared"`
	Removed   resource.Settings `json:"removed"`
}

// migrated returns today's record for one of v0.1.0. The object's spec counts as a write that has yet to be confirmed,
// so the next read decides: what Azure already holds is not sent, and an edit that had not reached it is.
func migrated(object resource.Object, text []byte) lifecycle.Record {
	var old recordV010
	if json.Unmarshal(text, &old) != nil {
		return lifecycle.Record{}
	}
	record := lifecycle.Record{Origin: old.Origin, Permanent: old.Permanent, Observed: old.Observed, Ceded: old.Ceded, TakenFrom: old.TakenFrom}
	if old.Origin == lifecycle.Foreign || old.Observed {
		return record
	}
	sent := sentByV010(object, old)
	attempt := &lifecycle.Attempt{Desired: sent, Creates: old.Creating || old.Missing}
	var setback struct {
		Message string `json:"message"`
		Absent  bool   `json:"absent"`
	}
	if ready := readyOf(object); json.Unmarshal([]byte(object.GetAnnotations()[setbackAnnotation]), &setback) == nil {
		attempt.Error = &lifecycle.Error{Message: strings.TrimLeft(strings.TrimPrefix(setback.Message, kinds.Describe(IDOf(object))), ": ")}
		attempt.Absent, attempt.Creates = setback.Absent, attempt.Creates || setback.Absent
	} else if isError(ready) && policyOf(object) != annotations.ReconcilePolicySkip {
		attempt.Error = &lifecycle.Error{Code: ready.Reason, Message: ready.Message}
	}
	if record.Attempt = attempt; !attempt.Creates {
		record.Applied, record.Removed = &lifecycle.Desired{Declared: resource.Settings{}}, old.Removed
		// Azure never shows a password, so it is taken to have the one that ASO has been sending with success.
		for _, secret := range kinds.Of(object).Secrets {
			if attempt.Error == nil {
				record.Applied.Declared = record.Applied.Declared.With(sent.Defaults.With(sent.Declared).Only(secret.Path))
			}
		}
	}
	return record
}

// sentByV010 returns the part of a spec that came from manifests or from our defaults. For a resource of our own
// making the two cannot all be told apart, and what is in doubt counts as a default, which is never turned off.
func sentByV010(object resource.Object, old recordV010) lifecycle.Desired {
	sent := specOf(object).Without(resource.ASOPaths...).Without("/" + kinds.AgentPool.ShownIn)
	sent = sent.Without(old.Baseline.Paths()...).Without(old.Removed.Paths()...)
	// v0.1.0 copied the route table that AKS attaches for kubenet into its subnets.
	if table, _ := sent["/routeTable/reference/armId"].(string); strings.HasPrefix(path.Base(cmp.Or(table, ".")), "aks-agentpool-") {
		sent = sent.Without("/routeTable")
	}
	if old.Origin != lifecycle.Created {
		return lifecycle.Desired{Declared: sent}
	}
	declared := append([]string{"/tags", "/nodeLabels", "/nodeTaints"}, old.Declared...)
	if sent["/enableAutoScaling"] == true {
		declared = append(declared, "/enableAutoScaling", "/minCount", "/maxCount")
	}
	return lifecycle.Desired{Declared: sent.Only(declared...), Defaults: sent.Without(declared...)}
}
