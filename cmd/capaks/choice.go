package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

const formatJSON = "json"

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// outputFlag adds -o to a command. The first format is the default.
func outputFlag(cmd *cobra.Command, formats ...string) *choice {
	output := &choice{value: formats[0], allowed: formats}
	cmd.Flags().VarP(output, "output", "o", oneOf(formats))
	completeWith(cmd, "output", formats...)
	return output
}

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("use " + oneOf(c.allowed))
	}
	c.value = value
	return nil
}

func (c *choice) String() string { return c.value }
func (*choice) Type() string     { return "string" }

// choices is a flag that takes some of a few words, between commas or by being repeated.
type choices struct {
	values, allowed []string
}

func (c *choices) Set(list string) error {
	for _, value := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		if !slices.Contains(c.allowed, value) {
			return errors.New("use " + oneOf(c.allowed))
		}
		c.values = append(c.values, value)
	}
	return nil
}

func (c *choices) String() string { return strings.Join(c.values, ",") }
func (*choices) Type() string     { return "strings" }

func oneOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// completeWith has a shell offer some values for a flag.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	utilruntime.Must(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
