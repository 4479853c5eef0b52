package controllers

import (
	"context"
	"errors"
	"fmt"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=validatingwebhookconfigurations,verbs=list

var errBesideCAPZ = errors.New("cluster-api-provider-azure (CAPZ) is installed in this management cluster")

// CheckAlone fails where CAPZ is installed: both would act on the same objects. It looks for CAPZ's webhooks, which
// go with its controller, and not for its CRDs, which those who have migrated keep.
func CheckAlone(ctx context.Context, uncached client.Reader) error {
	webhooks := &metav1.PartialObjectMetadataList{}
	webhooks.SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind("ValidatingWebhookConfigurationList"))
	if err := uncached.List(ctx, webhooks, client.MatchingLabels{clusterv1.ProviderNameLabel: "infrastructure-azure"}); err != nil {
		return fmt.Errorf("looking for CAPZ: %w", err)
	}
	if len(webhooks.Items) == 0 {
		return nil
	}
	return fmt.Errorf("%w (ValidatingWebhookConfiguration %s), and the two providers share CRD names. Use another management cluster, "+
		"and bring CAPZ's clusters there as docs/adoption.md says. Removing CAPZ from this one leaves objects that neither provider can manage", errBesideCAPZ, webhooks.Items[0].Name)
}

// StopBesideCAPZ ends the manager if CAPZ is installed after it has started.
func StopBesideCAPZ(uncached client.Reader, interval time.Duration) manager.RunnableFunc {
	return func(ctx context.Context) error {
		err := wait.PollUntilContextCancel(ctx, interval, false, func(ctx context.Context) (bool, error) {
			err := CheckAlone(ctx, uncached)
			if errors.Is(err, errBesideCAPZ) {
				return false, err
			}
			if err != nil {
				ctrl.LoggerFrom(ctx).Error(err, "Cannot tell whether CAPZ is installed")
			}
			return false, nil
		})
		if wait.Interrupted(err) {
			return nil
		}
		return err
	}
}
