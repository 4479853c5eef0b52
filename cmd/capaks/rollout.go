package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/rollout"
)

func rolloutCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rollout",
		Short: "Follow and steer an AzureRollout",
		Long:  "Follow and steer an AzureRollout. You can leave its name out if the namespace has only one.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to do: capaks rollout status, approve, pause or resume")
		},
	}
	cmd.AddCommand(rolloutStatusCommand(), rolloutApproveCommand(),
		rolloutPauseCommand("pause", "Keep further clusters from beginning their changes", true),
		rolloutPauseCommand("resume", "Let a paused rollout go on", false))
	return cmd
}

// rolloutSubcommand returns a command that acts on the rollout which its argument names.
func rolloutSubcommand(verb, short string, act func(*cobra.Command, client.Client, *infrav1.AzureRollout) error) *cobra.Command {
	var flags namespaceFlags
	cmd := &cobra.Command{
		Use:   verb + " [NAME]",
		Short: short,
		Args:  cobra.MaximumNArgs(1),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			return flags.completeNames(cmd, args, infrav1.AzureRolloutKind)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := flags.client()
			if err != nil {
				return err
			}
			var found *infrav1.AzureRollout
			if len(args) == 0 {
				found, err = rollout.Only(cmd.Context(), c, flags.namespace)
			} else {
				found, err = rollout.Named(cmd.Context(), c, client.ObjectKey{Namespace: flags.namespace, Name: args[0]})
			}
			if err != nil {
				return err
			}
			return act(cmd, c, found)
		},
	}
	flags.register(cmd)
	return cmd
}

func rolloutStatusCommand() *cobra.Command {
	var watch bool
	var output *choice
	cmd := rolloutSubcommand("status", "Show each stage's clusters, and what they wait for", func(cmd *cobra.Command, c client.Client, r *infrav1.AzureRollout) error {
		stages := view[rollout.Status]{
			subject: manifest.Key{Kind: infrav1.AzureRolloutKind, Namespace: r.Namespace, Name: r.Name},
			read: func(ctx context.Context) (*rollout.Status, error) {
				current := &infrav1.AzureRollout{}
				if err := c.Get(ctx, client.ObjectKeyFromObject(r), current); err != nil {
					return nil, client.IgnoreNotFound(err)
				}
				return rollout.StatusOf(current), nil
			},
			text: (*rollout.Status).Text,
			gone: rollout.Status{Namespace: r.Namespace, Name: r.Name, State: goneState, Stages: []rollout.Stage{}},
		}
		return stages.show(cmd, output, watch)
	})
	cmd.Example = "  capaks rollout status fleet --watch"
	output = outputFlag(cmd, "text", formatJSON)
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "follow the rollout until interrupted, or until it is gone")
	return cmd
}

func rolloutApproveCommand() *cobra.Command {
	var stage string
	cmd := rolloutSubcommand("approve", "Approve the changes that a stage has now, and no later ones", func(cmd *cobra.Command, c client.Client, r *infrav1.AzureRollout) error {
		approval, err := rollout.Approve(cmd.Context(), c, r, stage)
		if err != nil {
			return err
		}
		return write(cmd, approval.Text())
	})
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 {
			return fmt.Errorf("name a stage with --stage: %s %s --stage %s", cmd.CommandPath(), args[0], args[1])
		}
		return cobra.MaximumNArgs(1)(cmd, args)
	}
	cmd.Example = "  capaks rollout approve fleet --stage prod"
	cmd.Flags().StringVar(&stage, "stage", "", "the stage to approve (default the first that has changes to approve)")
	return cmd
}

func rolloutPauseCommand(verb, short string, paused bool) *cobra.Command {
	return rolloutSubcommand(verb, short, func(cmd *cobra.Command, c client.Client, r *infrav1.AzureRollout) error {
		outcome, err := rollout.SetPaused(cmd.Context(), c, r, paused)
		if err != nil {
			return err
		}
		return write(cmd, outcome+"\n")
	})
}
