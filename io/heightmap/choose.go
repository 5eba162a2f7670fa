package heightmap

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// loadWithSet decodes a file together with the other tiles of its set, if it has one.
func (l loader) loadWithSet(ctx context.Context, name string) (*source, error) {
	if found, err := l.loadFromExport(ctx, name); found != nil || err != nil {
		return found, err
	}
	found, err := l.loadWithNamesakes(ctx, name)
	if err == nil {
		l.warnOfDamagedManifest(found, manifestName, "../"+manifestName)
	}
	return found, err
}

// loadWithNamesakes decodes a file, with the others of a set if their names make one.
func (l loader) loadWithNamesakes(ctx context.Context, name string) (*source, error) {
	var set tileSet
	if ways := parseTileName(name); len(ways) > 0 && ways[0].naming != byDegrees && !l.reading.SingleTile {
		names, _ := l.folder.names() // a folder that cannot be listed shows no set
		set = setOf(name, names)
	}
	if len(set.names) < 2 {
		return l.load(ctx, name)
	}
	if set.naming == byAxes {
		found, err := l.loadSet(ctx, set, true)
		if _, ambiguous := errors.AsType[*AmbiguousError](err); err != nil && !ambiguous && ctx.Err() == nil {
			err = fmt.Errorf("%w; --single-tile reads this file alone", err)
		}
		return found, err
	}
	// Bare numbers may as well be dates or versions.
	found, setErr := l.loadSet(ctx, set, false)
	if setErr == nil {
		return found, nil
	}
	for _, other := range set.names {
		forget(l.folder, other)
	}
	l.progress = nil // it must not run backwards
	found, err := l.load(ctx, name)
	if err == nil {
		found.Assumed = append(found.Assumed, fmt.Sprintf("it is read alone, not with the files named like it, since %v", setErr))
	}
	return found, err
}

// loadFolder decodes the one heightmap, set of tiles or export that the folder holds.
func (l loader) loadFolder(ctx context.Context) (*source, error) {
	all, err := l.folder.names()
	if err != nil {
		return nil, err
	}
	for _, name := range all {
		if path.Base(name) == manifestName {
			if m := l.readManifest(name); m != nil {
				return l.loadExport(ctx, m)
			}
		}
	}
	found, err := l.loadOnly(ctx, all)
	if err == nil {
		l.warnOfDamagedManifest(found, manifestName)
	}
	return found, err
}

// loadOnly decodes the one heightmap or set of tiles among all the files of the folder.
func (l loader) loadOnly(ctx context.Context, all []string) (*source, error) {
	place, advice := "folder", "open one of them"
	if l.wrappings > 0 {
		place, advice = "zip", "unpack it and open one of them"
	}
	names := likelyHeightmaps(all)
	if len(names) == 0 {
		return nil, fmt.Errorf("the %s holds no heightmap", place)
	}
	if len(names) == 1 {
		found, err := l.load(ctx, names[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", printable(names[0]), err)
		}
		return found, nil
	}
	if set := setOf(names[0], names); len(set.names) == len(names) {
		return l.loadSet(ctx, set, true)
	}
	return nil, fmt.Errorf("the %s holds %d heightmaps that are not one set of tiles, such as %s and %s; %s",
		place, len(names), printable(names[0]), printable(names[len(names)-1]), advice)
}

// printable keeps a name from an archive to one line.
func printable(name string) string { return strings.Join(strings.Fields(name), " ") }

// likelyHeightmaps leaves out the notes and previews that come with a download.
func likelyHeightmaps(names []string) []string {
	without := func(names []string, unwanted func(extension string) bool) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return unwanted(extension(name)) })
	}
	known := without(names, func(e string) bool { return !isKnownExtension(e) })
	if len(known) == 0 {
		if len(names) == 1 {
			return names
		}
		return without(names, func(e string) bool {
			return slices.Contains([]string{".json", ".prj", ".xml", ".md", ".pdf", ".html", ".txt"}, e)
		})
	}
	if lossless := without(known, func(e string) bool { return e == ".jpg" || e == ".jpeg" }); len(lossless) > 0 {
		return lossless
	}
	return known
}
