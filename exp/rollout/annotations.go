package rollout

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// progressAnnotation holds a rollout's record. Status would not do, as clusterctl move drops it.
const progressAnnotation = "aks.infrastructure.cluster.x-k8s.io/progress"

// recordOf returns an empty record in place of one that cannot be read. The rollout then starts afresh: it has forgotten its
// turns, soaks and halts.
func recordOf(rollout *infrav1.AzureRollout) record {
	var r record
	if json.Unmarshal([]byte(rollout.Annotations[progressAnnotation]), &r) != nil || r.unzip() != nil {
		r = record{}
	}
	if r.Clusters == nil {
		r.Clusters = map[string]progress{}
	}
	return r
}

// annotationsWith returns a rollout's annotations with its record, its approvals and its members in them.
func annotationsWith(rollout *infrav1.AzureRollout, r record, approvals, members []render.RolloutEntry) map[string]string {
	maps.DeleteFunc(r.Clusters, func(_ string, p progress) bool {
		return len(p.Seen) == 0 && !p.Changed && !p.Paused && p.UnselectedAt.IsZero()
	})
	encoded, _ := json.Marshal(r.zipped()) // It holds nothing that cannot be encoded.
	all := map[string]string{}
	maps.Copy(all, rollout.Annotations)
	all[progressAnnotation] = string(encoded)
	for key, entries := range map[string][]render.RolloutEntry{infrav1.ApprovedAnnotation: approvals, infrav1.MembersAnnotation: members} {
		if all[key] = render.JoinRolloutEntries(entries); len(entries) == 0 {
			delete(all, key)
		}
	}
	return all
}

// zipped returns the record as it is stored.
func (r *record) zipped() record {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	// Neither can fail on a buffer.
	_ = json.NewEncoder(writer).Encode(r.Clusters)
	_ = writer.Close()
	stored := *r
	stored.Clusters, stored.Gzipped = nil, buffer.Bytes()
	return stored
}

// unzip fills in the clusters of a stored record.
func (r *record) unzip() error {
	if r.Gzipped == nil {
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(r.Gzipped))
	if err != nil {
		return err
	}
	// The limit is far above any real record. It keeps a made-up one from using up the manager's memory.
	const limit = 16 << 20
	return json.NewDecoder(io.LimitReader(reader, limit)).Decode(&r.Clusters)
}
