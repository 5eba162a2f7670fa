package editor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/strict"
	"terrain-editor/mesh/parallel"
)

// maxRecipeBytes keeps a wrong argument, such as a huge heightmap, from being read whole.
const maxRecipeBytes = 256 << 20

// Recipe is a list of commands to run on any document. docs/recipes.md describes its JSON.
type Recipe struct {
	steps  []recipeStep
	folder folder // that its files are relative to
}

type recipeStep struct {
	name string // for errors
	run  action
}

// cooking is one run of a recipe.
type cooking struct {
	*Document
	folder   folder
	patterns map[string]*brush.Pattern // the files read so far
	models   map[string]bool           // those tried so far
}

type action func(context.Context, *cooking, parallel.Progress) error

// recipeOps holds the parser of each op. A parser leaves its errors in the object. Beside it is
// the record method that writes what it reads.
var recipeOps = map[string]func(*strict.Object) action{
	"stroke":            parseStroke,
	"move-vertices":     parseMoveVertices,
	"set-vertex-height": parseSetVertexHeight,
	"clear-mask":        func(*strict.Object) action { return fixed(ClearMask{}) },
	"invert-mask":       func(*strict.Object) action { return fixed(InvertMask{}) },

	"add-layer":    parseAddLayer,
	"select-layer": parseSelectLayer,
	"set-layer":    parseSetLayer,
	"move-layer":   parseMoveLayer,
	"remove-layer": parseLayerOp(func(index int) Command { return RemoveLayer{index} }),
	"merge-down":   parseLayerOp(func(index int) Command { return MergeDown{index} }),
	"add-path":     parseAddPath,
	"set-path":     parseSetPath,
	"remove-path":  parseRemovePath,

	"erode":         parseErode,
	"weather":       parseWeather,
	"smooth":        parseSmoothAll,
	"terrace":       parseTerraceAll,
	"remap":         parseRemapAll,
	"make-island":   parseMakeIsland,
	"make-tileable": parseMakeTileable,
	"generate":      parseGenerate,

	"resample":    parseResample,
	"repair":      parseRepair,
	"crop":        parseCrop,
	"extend":      parseExtend,
	"set-world":   parseSetWorld,
	"reload":      parseReload,
	"link-source": parseSetLinked,
	"set-scene":   parseSetScene,

	"set-materials":   parseSetMaterials,
	"remove-material": parseRemoveMaterial,
	"move-material":   parseMoveMaterial,
	"set-drape":       parseSetDrape,
	"set-wind":        parseSetWind,
	"add-props":       parseAddProps,
	"set-props":       parseSetProps,
	"remove-props":    parseRemoveProps,
	"scatter-props":   parseScatterProps,
	"erase-props":     parseEraseProps,

	"undo": func(*strict.Object) action { return travel((*Document).Undo, "there is nothing to undo") },
	"redo": func(*strict.Object) action { return travel((*Document).Redo, "there is nothing to redo") },
}

// ReadRecipe reads a recipe's file. The files that it names are relative to it. Errors name the
// step and the field, or the line and the column.
func ReadRecipe(path string) (*Recipe, error) {
	recipe, err := readRecipe(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return recipe, nil
}

func readRecipe(path string) (*Recipe, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxRecipeBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxRecipeBytes {
		return nil, fmt.Errorf("a recipe can be at most %d MB", maxRecipeBytes>>20)
	}
	return parseRecipe(data, filepath.Dir(path))
}

func parseRecipe(data []byte, dir string) (*Recipe, error) {
	items, err := strict.List(data)
	if err != nil {
		return nil, err
	}
	recipe := &Recipe{}
	if recipe.folder, err = newFolder(dir); err != nil {
		return nil, err
	}
	for i, item := range items {
		step, o := recipeStep{name: fmt.Sprintf("step %d", i+1)}, strict.NewObject(item)
		op := strict.Need[string](o, "op")
		parse, known := recipeOps[op]
		if !known {
			o.Fail(fmt.Errorf("op %q is not one of %s", op, strings.Join(slices.Sorted(maps.Keys(recipeOps)), ", ")))
			return nil, fmt.Errorf("%s: %w", step.name, o.Err())
		}
		step.name, step.run = fmt.Sprintf("%s (%s)", step.name, op), parse(o)
		if err := o.Finish(); err != nil {
			return nil, fmt.Errorf("%s: %w", step.name, err)
		}
		recipe.steps = append(recipe.steps, step)
	}
	return recipe, nil
}

// Run carries out the steps in order, each as its own undo step. If one fails, those before it stay done.
func (r *Recipe) Run(ctx context.Context, d *Document, progress parallel.Progress) error {
	if err := d.Commit(); err != nil {
		return err
	}
	c := &cooking{d, r.folder, map[string]*brush.Pattern{}, map[string]bool{}}
	for i, step := range r.steps {
		err := ctx.Err()
		if err == nil {
			err = step.run(ctx, c, nthPart(progress, i, len(r.steps)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
	}
	progress.Report(1)
	return nil
}

func travel(move func(*Document) bool, complaint string) action {
	return func(_ context.Context, c *cooking, _ parallel.Progress) error {
		if !move(c.Document) {
			return errors.New(complaint)
		}
		return nil
	}
}

// attempt returns the action of a command that is completed from the document it runs on.
func attempt(complete func(context.Context, *cooking) (Command, error)) action {
	return func(ctx context.Context, c *cooking, progress parallel.Progress) error {
		command, err := complete(ctx, c)
		if err != nil {
			return err
		}
		if err := c.do(ctx, command, progress); err != nil {
			return err
		}
		return c.tryFiles(ctx, command)
	}
}

// issue is attempt for a command whose completion cannot fail.
func issue(complete func(*cooking) Command) action {
	return attempt(func(_ context.Context, c *cooking) (Command, error) { return complete(c), nil })
}

func fixed(command Command) action { return issue(func(*cooking) Command { return command }) }

// overlay reads the fields of settings whose other members come from the document. It checks them
// now on a trial value, and returns the function that lays them over the real one.
func overlay[T interface{ Check() error }](o *strict.Object, trial T) func(T) T {
	strict.Fields(o, &trial)
	o.Fail(trial.Check())
	return func(settings T) T {
		strict.Fields(o.Clone(), &settings)
		return settings
	}
}
