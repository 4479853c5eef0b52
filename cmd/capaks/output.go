package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// exitCode ends a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// report prints problems on standard error, and fails if any is an error.
func report(cmd *cobra.Command, problems input.Problems) error {
	for _, problem := range problems {
		cmd.PrintErrln(problem)
	}
	if problems.Errors() > 0 {
		cmd.PrintErrf("Found %s.\n", input.Count(problems.Errors(), "error"))
		return exitCode(1)
	}
	return nil
}

// problemsOf lets an error that ends a command be part of its JSON, which a program expects whatever happens.
func problemsOf(err error) input.Problems {
	return input.Problems{{Message: resource.WithoutPasswords(err.Error())}}
}

func writeJSON(cmd *cobra.Command, value any) error {
	text, err := input.JSON(value)
	if err != nil {
		return err
	}
	return write(cmd, text)
}

func write(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func onTerminal(cmd *cobra.Command) bool {
	file, ok := unredacted(cmd.OutOrStdout()).(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
