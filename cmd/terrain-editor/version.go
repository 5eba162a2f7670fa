package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is also the packages' version: scripts/setup.sh reads it from this line.
const release = "1.0.0"

// version returns the release, with the commit if Go recorded one.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return release
	}
	return versionOf(info.Settings)
}

func versionOf(settings []debug.BuildSetting) string {
	var commit, state string
	for _, setting := range settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			state = ", modified"
		}
	}
	if commit == "" {
		return release
	}
	return fmt.Sprintf("%s (%.10s%s)", release, commit, state)
}

func addVersion(root *cobra.Command) {
	root.Version = version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.Flags().Bool("version", false, "print the version") // Cobra's own flag would take -v too
}
