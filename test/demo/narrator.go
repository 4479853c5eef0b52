package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

const (
	// stepTimeout is far above the usual time, for the sake of busy machines.
	stepTimeout  = 5 * time.Minute
	pollInterval = 250 * time.Millisecond
)

// narrator prints Azure's writes, and what the provider's objects say that they wait for.
type narrator struct {
	management client.Client
	azure      *azuresim.Client

	stepStart   time.Time
	writesShown int
	// said is the last line shown for each subject.
	said map[string]string

	controlPlanes infrav1.AzureManagedControlPlaneList
	pools         infrav1.AzureManagedMachinePoolList
}

func newNarrator(box sandbox.Handle, azure *azuresim.Client) (*narrator, error) {
	scheme := runtime.NewScheme()
	config, err := box.RESTConfig()
	if err := errors.Join(err, infrav1.AddToScheme(scheme), clusterv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	management, err := client.New(config, client.Options{Scheme: scheme})
	return &narrator{management: management, azure: azure, said: map[string]string{}}, err
}

func (n *narrator) begin(title string) {
	n.stepStart = time.Now()
	fmt.Printf("\n%s\n%s\n", title, strings.Repeat("─", len(title)))
}

func (n *narrator) command(text string) { fmt.Printf("  $ %s\n\n", text) }

func (n *narrator) output(text string) {
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		fmt.Println("  " + strings.TrimRight(line, " \n"))
	}
}

func (n *narrator) line(subject, text string) {
	fmt.Printf("  %3.0fs  %-13s  %s\n", time.Since(n.stepStart).Seconds(), subject, text)
}

// follow narrates until done stops saying what is missing, and then announces the outcome.
func (n *narrator) follow(ctx context.Context, outcome string, done func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	var missing error
	for {
		if err := errors.Join(n.showWrites(ctx), n.showObjects(ctx)); err != nil {
			return errors.Join(err, context.Cause(ctx), missing)
		}
		if missing = done(ctx); missing == nil {
			n.line("✓", outcome)
			return nil
		}
		select {
		case <-ctx.Done():
			return errors.Join(context.Cause(ctx), missing)
		case <-time.After(pollInterval):
		}
	}
}

func (n *narrator) showWrites(ctx context.Context) error {
	writes, err := n.azure.Writes(ctx, "")
	if err != nil {
		return err
	}
	for _, write := range writes[n.writesShown:] {
		if write.Status == 0 {
			break // not answered yet
		}
		n.line("→ Azure", describeWrite(write))
		n.writesShown++
	}
	return nil
}

// describeWrite gives the type and name of the resource, and what was asked of it.
func describeWrite(write azuresim.Request) string {
	segments := strings.Split(write.Path, "/")
	text := write.Method + " " + strings.Join(segments[len(segments)-2:], "/")
	for _, field := range []string{"kubernetesVersion", "orchestratorVersion", "count"} {
		if value := write.Body.Get("properties." + field); value != nil {
			text += fmt.Sprintf("  %s=%v", field, value)
		}
	}
	if write.Status >= http.StatusBadRequest {
		text += fmt.Sprintf("  refused: %d %s", write.Status, write.Code)
	}
	return text
}

func (n *narrator) showObjects(ctx context.Context) error {
	if err := errors.Join(n.management.List(ctx, &n.controlPlanes), n.management.List(ctx, &n.pools)); err != nil {
		return err
	}
	for _, controlPlane := range n.controlPlanes.Items {
		n.showCondition("control plane", controlPlane.Status.Conditions)
	}
	for _, pool := range n.pools.Items {
		n.showCondition("pool "+pool.Spec.Name, pool.Status.Conditions)
	}
	return nil
}

func (n *narrator) showCondition(subject string, conditions []metav1.Condition) {
	ready := meta.FindStatusCondition(conditions, infrav1.ReadyCondition)
	if ready == nil {
		return
	}
	text := ready.Message
	if ready.Status == metav1.ConditionTrue {
		text = "Ready"
	}
	if n.said[subject] != text {
		n.said[subject] = text
		n.line(subject, text)
	}
}

// allReady says which of the objects last shown is not yet Ready in the wanted shape.
func (n *narrator) allReady(want shape) error {
	var missing []error
	check := func(subject string, conditions []metav1.Condition, version string) {
		if !meta.IsStatusConditionTrue(conditions, infrav1.ReadyCondition) || version != "v"+want.version {
			missing = append(missing, fmt.Errorf("%s is not Ready at version %s", subject, want.version))
		}
	}
	for _, controlPlane := range n.controlPlanes.Items {
		check("the control plane", controlPlane.Status.Conditions, controlPlane.Status.Version)
	}
	for _, pool := range n.pools.Items {
		check("pool "+pool.Spec.Name, pool.Status.Conditions, pool.Status.Version)
		if pool.Spec.Mode == infrav1.PoolModeUser && len(pool.Spec.ProviderIDList) != want.workers {
			missing = append(missing, fmt.Errorf("pool %s does not have %d Nodes", pool.Spec.Name, want.workers))
		}
	}
	return errors.Join(missing...)
}

// allGone says whether any object remains.
func (n *narrator) allGone(ctx context.Context) error {
	var clusters clusterv1.ClusterList
	if err := n.management.List(ctx, &clusters); err != nil {
		return err
	}
	if left := len(clusters.Items) + len(n.controlPlanes.Items) + len(n.pools.Items); left > 0 {
		return fmt.Errorf("%d of the cluster's objects remain", left)
	}
	return nil
}
