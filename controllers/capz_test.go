package controllers

import (
	"context"
	"testing"
	"time"

	"github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

func TestManagerStopsOnlyOnceCAPZIsInstalled(t *testing.T) {
	g := gomega.NewWithT(t)
	webhooksOf := func(provider string) *admissionv1.ValidatingWebhookConfiguration {
		return &admissionv1.ValidatingWebhookConfiguration{
			ObjectMeta: metav1.ObjectMeta{Name: provider, Labels: map[string]string{clusterv1.ProviderNameLabel: provider}},
		}
	}
	c := fake.NewClientBuilder().WithObjects(webhooksOf("infrastructure-aks")).Build()
	g.Expect(CheckAlone(t.Context(), c)).To(gomega.Succeed())

	ended, end := context.WithCancel(t.Context())
	end()
	g.Expect(StopBesideCAPZ(c, time.Millisecond)(ended)).To(gomega.Succeed())

	g.Expect(c.Create(t.Context(), webhooksOf("infrastructure-azure"))).To(gomega.Succeed())
	g.Expect(StopBesideCAPZ(c, time.Millisecond)(t.Context())).To(gomega.MatchError(errBesideCAPZ))
}
