package aso

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Owner is one of our objects, as its ASO objects name it.
type Owner struct {
	Object client.Object
	Kind   string
	// Cluster is the name of its Cluster.
	Cluster string
	Paused  bool
}

// recordOwner says for which object a record was stored, so that a copy of the record can be told from the original.
type recordOwner struct {
	Namespace string    `json:"namespace"`
	UID       types.UID `json:"uid"`
	// Paused is set while that object writes nothing, which is when clusterctl move hands its records to another.
	Paused bool `json:"paused,omitempty"`
}

func (o Owner) recordOwner() recordOwner {
	return recordOwner{Namespace: o.Object.GetNamespace(), UID: o.Object.GetUID(), Paused: o.Paused}
}

// Read is the package's Read for one of the owner's ASO objects. A record that was stored for another object counts only
// after a move, which pauses the old owner and makes the new one the object's controller. So does one from before records
// named their owner.
func (o Owner) Read(object resource.Object) *lifecycle.Tracked {
	t, stored := read(object)
	switch was := stored.Owner; {
	case was.UID == o.Object.GetUID():
	case was.UID != "" && was.Namespace != o.Object.GetNamespace():
		t.Record = lifecycle.Record{}
	case metav1.IsControlledBy(object, o.Object) && (was.Paused || was.UID == ""):
	default:
		t.Record = t.Record.AsRestored()
	}
	return t
}
