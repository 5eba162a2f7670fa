//go:build !cgo

package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newViewCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "view DIR|URL",
		Short:              "Fly or walk over an export (not in this build, which has no OpenGL)",
		DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("view needs a window and OpenGL, and this program was built with CGO_ENABLED=0")
		},
	}
}
