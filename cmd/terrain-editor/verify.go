package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"terrain-editor/io/export/verify"
)

func newVerifyCommand() *cobra.Command {
	var (
		input   inputFlags
		against string
	)
	cmd := &cobra.Command{
		Use:   "verify DIR [--against IN]",
		Short: "Read an export back and check it",
		Long: `Read an export back from disk and check its files, its coverage and every seam.

With --against, also measure the error at every sample. Give IN the same
flags as when it was exported. The exit status is 1 if anything fails.`,
		Example: "  terrain-editor verify patches --against island.terrain",
		Args:    arguments("DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			var options verify.Options
			if cmd.Flags().Changed("against") {
				if against == "" {
					return usageError("--against needs the name of a heightmap or project")
				}
				document, err := input.open(cmd, against)
				if err != nil {
					return err
				}
				options.Against = new(document.Surface())
			} else if !reflect.ValueOf(input).IsZero() {
				return usageError("the flags describe a source, and --against names none")
			}
			var finish func()
			options.Progress, finish = newProgress(cmd, "Verifying")
			report, err := verify.Folder(cmd.Context(), args[0], options)
			finish()
			if err != nil {
				return err
			}
			return printVerification(cmd, args[0], report)
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "the heightmap or project `IN` that was exported")
	input.add(cmd)
	return cmd
}

func printVerification(cmd *cobra.Command, dir string, r verify.Report) error {
	var text strings.Builder
	for _, failure := range r.Failures {
		fmt.Fprintln(&text, failure)
	}
	if more := r.FailureCount - len(r.Failures); more > 0 {
		fmt.Fprintf(&text, "and %d more\n", more)
	}
	if r.FailureCount == 0 {
		fmt.Fprintf(&text, "Verified %s: %s, %s, %s", dir,
			quantity(r.Patches, "patch", "patches"), quantity(r.Seams, "seam", "seams"), quantity(r.Files, "file", "files"))
		if r.Samples > 0 {
			fmt.Fprintf(&text, ", %d samples, largest error %.4g m\n", r.Samples, r.MaxError)
		} else {
			fmt.Fprintln(&text, "; add --against to compare heights with the source")
		}
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), text.String()); err != nil || r.FailureCount == 0 {
		return err
	}
	return fmt.Errorf("%s: %s", dir, quantity(r.FailureCount, "failure", "failures"))
}

func quantity(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
