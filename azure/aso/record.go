package aso

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	keyPrefix = "aks.infrastructure.cluster.x-k8s.io/"
	// OwnerLabel is on each of our ASO objects. Unlike an owner's UID, it survives clusterctl move.
	OwnerLabel       = keyPrefix + "owner"
	idAnnotation     = keyPrefix + "id"
	recordAnnotation = keyPrefix + "record"
)

// Origin is how a resource came to be ours.
type Origin string

const (
	// Foreign resources are not ours, and are only read.
	Foreign Origin = ""
	// Created resources were missing when we first looked.
	Created Origin = "created"
	// Recovered resources carried our proof.
	Recovered Origin = "recovered"
	// Inherited resources carried only CAPZ's proof.
	Inherited Origin = "inherited"
	// Adopted resources were taken over at the user's request.
	Adopted Origin = "adopted"
)

// record is what must be remembered about a resource. It lives in an annotation, because status does not survive
// clusterctl move. Users' clusters store it, so a field never changes its meaning.
type record struct {
	Origin    Origin `json:"origin,omitempty"`
	Permanent bool   `json:"permanent,omitempty"`
	// Observed is set while a resource is only read, even if it was ours before.
	Observed bool `json:"observed,omitempty"`
	// Creating is set from a read that found nothing until the resource exists, if it has an AtCreation layer.
	Creating bool `json:"creating,omitempty"`
	// Missing is set from a retry that found nothing until the resource exists.
	Missing bool `json:"missing,omitempty"`
	// Ceded is set on a foreign resource that someone made while our creation was failing, whatever the ledger says.
	Ceded bool `json:"ceded,omitempty"`
	// TakenFrom is the owner whose tag an adopted resource had, until a write has replaced it.
	TakenFrom string `json:"takenFrom,omitempty"`
	// Baseline holds the settings, never since declared, that the resource had when it was taken over.
	Baseline resource.Settings `json:"baseline,omitempty"`
	// Declared holds the paths ever declared whose removal must be sent.
	Declared []string `json:"declared,omitempty"`
	// Removed holds what is sent for those of them that are declared no longer.
	Removed resource.Settings `json:"removed,omitempty"`
	// Retries counts the times that ASO was made to try again, most recently at RetriedAt.
	Retries   int         `json:"retries,omitempty"`
	RetriedAt metav1.Time `json:"retriedAt,omitzero"`
}

// recordOf treats a missing or damaged record as Foreign, which leads to a fresh look at Azure.
func recordOf(object resource.Object) record {
	var r record
	if json.Unmarshal([]byte(object.GetAnnotations()[recordAnnotation]), &r) != nil {
		return record{}
	}
	return r
}

// IDOf returns the ARM ID of one of our ASO objects.
func IDOf(object resource.Object) string {
	return object.GetAnnotations()[idAnnotation]
}

// OriginOf says how the resource of one of our ASO objects came to be ours.
func OriginOf(object resource.Object) Origin {
	return recordOf(object).Origin
}

// Manages reports whether an ASO object is one through which its resource is written, and not only read.
func Manages(object resource.Object) bool {
	record := recordOf(object)
	return record.Origin != Foreign && !record.Observed
}

// Undeclared returns the settings that a resource had when it was taken over, and that no manifest has declared since.
func Undeclared(object resource.Object) resource.Settings {
	return recordOf(object).Baseline
}
