package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"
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
	addVersion(root)
	addCompletion(root)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Cobra's own errors have no type, but all come before a command starts, and all are wrong usage.
	started := false
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		work := cmd.RunE
		if work == nil { // it only groups other commands
			continue
		}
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
	if status == exitFailure && cmd == root && ctx.Err() == nil && unread(stderr) {
		alert(message)
	}
	return status
}

// unread reports whether nobody is likely to see what goes to standard error, as after a click on an icon.
// A terminal has a reader, and so has a pipe: a script, which must not be left waiting for a click.
func unread(stderr io.Writer) bool {
	file, ok := stderr.(*os.File)
	if !ok {
		return false
	}
	if os.Getenv("GIO_LAUNCHED_DESKTOP_FILE_PID") == strconv.Itoa(os.Getpid()) {
		return true // the desktop passes on its own standard error, whatever that is
	}
	info, err := file.Stat()
	return err != nil || info.Mode()&os.ModeNamedPipe == 0 && !term.IsTerminal(int(file.Fd()))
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
