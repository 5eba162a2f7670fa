//go:build !cgo

package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newRenderCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "render IN --out PNG",
		Short:              "Draw a picture of a terrain (not in this build, which has no OpenGL)",
		DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("render needs OpenGL, and this program was built with CGO_ENABLED=0")
		},
	}
}
