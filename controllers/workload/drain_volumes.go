package workload

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// nodeVolumes is what is attached to a Node. Kubernetes says so in two places, and either may lag.
type nodeVolumes struct {
	// inStatus has the names in the Node's status, and attached the PersistentVolumes of its VolumeAttachments.
	inStatus, attached []string
	// known is the cluster's PersistentVolumes.
	known []corev1.PersistentVolume
}

func (c *Cluster) volumesOf(ctx context.Context, name string) (nodeVolumes, error) {
	var volumes nodeVolumes
	node, err := c.core.Nodes().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return volumes, client.IgnoreNotFound(err)
	}
	for _, volume := range node.Status.VolumesAttached {
		volumes.inStatus = append(volumes.inStatus, string(volume.Name))
	}
	attachments, err := c.storage.VolumeAttachments().List(ctx, metav1.ListOptions{})
	if err != nil {
		return volumes, err
	}
	for _, attachment := range attachments.Items {
		// An inline volume has no PersistentVolume, and shows in the Node's status.
		if volume := attachment.Spec.Source.PersistentVolumeName; attachment.Spec.NodeName == name && attachment.Status.Attached && volume != nil {
			volumes.attached = append(volumes.attached, *volume)
		}
	}
	if len(volumes.inStatus)+len(volumes.attached) == 0 {
		return volumes, nil
	}
	known, err := c.core.PersistentVolumes().List(ctx, metav1.ListOptions{})
	if err == nil {
		volumes.known = known.Items
	}
	return volumes, err
}

// awaited names the volumes that have yet to be detached, which are all but those of the Pods that stay.
func (v nodeVolumes) awaited(skipped []*corev1.Pod) []string {
	staying := claimsOf(skipped)
	inStatus, awaited := sets.New(v.inStatus...), sets.New(v.attached...)
	for _, volume := range v.known {
		if csi := volume.Spec.CSI; csi != nil {
			if name := fmt.Sprintf("kubernetes.io/csi/%s^%s", csi.Driver, csi.VolumeHandle); inStatus.Has(name) {
				inStatus.Delete(name)
				awaited.Insert(volume.Name)
			}
		}
		if claim := volume.Spec.ClaimRef; claim != nil && staying.Has(client.ObjectKey{Namespace: claim.Namespace, Name: claim.Name}) {
			awaited.Delete(volume.Name)
		}
	}
	return sets.List(awaited.Union(inStatus))
}

func claimsOf(pods []*corev1.Pod) sets.Set[client.ObjectKey] {
	claims := sets.New[client.ObjectKey]()
	for _, pod := range pods {
		for _, volume := range pod.Spec.Volumes {
			switch {
			case volume.PersistentVolumeClaim != nil:
				claims.Insert(client.ObjectKey{Namespace: pod.Namespace, Name: volume.PersistentVolumeClaim.ClaimName})
			case volume.Ephemeral != nil:
				claims.Insert(client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name + "-" + volume.Name})
			}
		}
	}
	return claims
}
