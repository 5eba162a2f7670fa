package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// wrongUsageError is a mistake in the command line.
type wrongUsageError struct{ error }

// usageError returns an error that ends the program with exitUsage.
func usageError(format string, args ...any) error {
	return wrongUsageError{fmt.Errorf(format, args...)}
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Cobra's own errors have no type, but all come before a command starts, and all are wrong usage.
	started := false
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		work := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return work(cmd, args)
		}
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitSuccess
	}
	status, message := exitFailure, err.Error()
	if errors.Is(err, context.Canceled) {
		message = "cancelled"
	} else if !started || errors.As(err, new(wrongUsageError)) {
		status = exitUsage
		message += fmt.Sprintf("\nRun '%s --help' for usage.", cmd.CommandPath())
	}
	_, _ = fmt.Fprintf(stderr, "%s: %s\n", root.Name(), message)
	return status
}

// arguments accepts exactly the named arguments, and otherwise says which is missing or spare.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return usageError("%s is missing: the form is %s", names[len(args)], cmd.UseLine())
		case len(args) > len(names):
			return usageError("unexpected argument %q: the form is %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

// warn tells the user, on standard error, of something that does not stop the command.
func warn(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("warning:", fmt.Sprintf(format, args...))
}
