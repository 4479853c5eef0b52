package controllers

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
)

// relistRecheck bounds how long reads wait for a write that a new list has already overtaken.
const relistRecheck = 2 * time.Second

// relistAware tells the client how far the cache has come. The client holds reads back until it has seen an event
// as new as its last write. If the object goes while the watch is broken, as in a restart of the API server, no such
// event comes, and every list of that kind would wait until some other object changed.
type relistAware struct {
	toolscache.SharedIndexInformer
}

func newInformer(source toolscache.ListerWatcher, blank runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	return relistAware{toolscache.NewSharedIndexInformer(source, blank, resync, indexers)}
}

// awaitsWrites tells the client's handler, whose type is not exported, from the controllers'.
type awaitsWrites interface {
	SetMinimumRV(key types.NamespacedName, resourceVersion int64)
}

// AddEventHandler implements toolscache.SharedInformer.
func (i relistAware) AddEventHandler(handler toolscache.ResourceEventHandler) (toolscache.ResourceEventHandlerRegistration, error) {
	if _, ok := handler.(awaitsWrites); ok {
		go i.keepInformed(handler)
	}
	return i.SharedIndexInformer.AddEventHandler(handler)
}

func (i relistAware) keepInformed(handler toolscache.ResourceEventHandler) {
	for told := ""; !i.IsStopped(); time.Sleep(relistRecheck) {
		if reached := i.GetStore().LastStoreSyncResourceVersion(); reached != told {
			handler.OnUpdate(nil, &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{ResourceVersion: reached}})
			told = reached
		}
	}
}
