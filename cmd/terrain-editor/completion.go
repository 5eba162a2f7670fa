package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"terrain-editor/io/heightmap"
)

// addCompletion teaches the shells each command's arguments and each flag's values.
// Both are read from the help, so that the two cannot disagree.
func addCompletion(root *cobra.Command) {
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = completeArgument
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.NoOptDefVal == "" { // it takes a value
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, flagCompletion(flag)) // fails if the command brought its own
			}
		})
	}
}

// completeArgument goes by the argument's name in the command's form, such as "convert IN OUT".
func completeArgument(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if !cmd.HasParent() && len(args) == 0 && slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool {
		return !sub.Hidden && strings.HasPrefix(sub.Name(), typed)
	}) {
		// Cobra offers these commands, and a shell cannot be asked to add files to them.
		return terrainsHere(typed), cobra.ShellCompDirectiveNoFileComp
	}
	form, _, _ := strings.Cut(strings.NewReplacer("[", "", "]", "").Replace(cmd.Use), " --")
	if names := strings.Fields(form)[1:]; len(args) < len(names) {
		return paths(names[len(args)])
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func terrainExtensions() []string { return append(heightmap.Extensions(), ".terrain") }

// terrainsHere returns the heightmaps and projects in the working folder whose names have a prefix.
func terrainsHere(prefix string) (names []string) {
	entries, _ := os.ReadDir(".")
	extensions := terrainExtensions()
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
			names = append(names, name)
		}
	}
	return names
}

// paths asks the shell for the files that suit a name in the help, such as DIR.
func paths(name string) ([]string, cobra.ShellCompDirective) {
	switch name {
	case "DIR", "DIR|URL":
		return nil, cobra.ShellCompDirectiveFilterDirs
	case "PNG":
		return []string{"png"}, cobra.ShellCompDirectiveFilterFileExt
	case "RECIPE.json":
		return []string{"json"}, cobra.ShellCompDirectiveFilterFileExt
	}
	return nil, cobra.ShellCompDirectiveDefault // a heightmap is known by its content, whatever its name
}

func flagCompletion(flag *pflag.Flag) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (values []string, _ cobra.ShellCompDirective) {
		name, usage := pflag.UnquoteUsage(flag)
		if slices.Contains([]string{"DIR", "FILE", "IN", "PNG"}, name) {
			return paths(name)
		}
		var earlier string
		if flag.Value.Type() == "stringSlice" {
			earlier = typed[:strings.LastIndex(typed, ",")+1]
		}
		for _, choice := range choices(flag.Name, usage) {
			if strings.HasPrefix(earlier+choice, typed) {
				values = append(values, earlier+choice)
			}
		}
		return values, cobra.ShellCompDirectiveNoFileComp
	}
}

// explainedChoices are the values of flags whose help explains each in turn, and so has no plain list.
var explainedChoices = map[string][]string{
	"format": {"glb", "obj", "png", "r16", "r32", "exr"},
	"mesher": {"tin", "roam", "grid"},
	"seams":  {"lock", "skirt"},
}

// plainList matches "one of [a b c]", and help that ends in ": a, b or c" or "by a, b or c".
var plainList = regexp.MustCompile(`one of \[(.*?)]|(?::| by) ((?:[\w-]+, )*[\w-]+ or [\w-]+)(?: \(default .*\))?$`)

func choices(flag, usage string) []string {
	if list := plainList.FindStringSubmatch(usage); list != nil {
		return strings.Fields(strings.NewReplacer(",", "", " or ", " ").Replace(list[1] + list[2]))
	}
	return explainedChoices[flag]
}
