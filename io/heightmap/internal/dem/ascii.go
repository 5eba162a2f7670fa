package dem

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"
	"strings"

	"terrain-editor/io/heightmap/internal/raster"
)

var (
	asciiStart = regexp.MustCompile(`(?i)(^|[\r\n])[ \t"]*n(cols|rows)[ \t":=,;]+\d`)
	asciiKey   = regexp.MustCompile(`(?i)^[ \t"]*(ncols|nrows|[xy]ll(?:corner|cent(?:er|re))|cellsize|d[xy]|nodata(?:_value)?)[ \t":=,;]+([^ \t";#]*)`)
)

// IsASCII reports whether a file that starts with head is an ESRI ASCII grid.
func IsASCII(head []byte) bool {
	text := raster.PlainText(head)
	if end := bytes.IndexByte(text, 0); end >= 0 {
		text = text[:end]
	}
	return asciiStart.Match(text)
}

// asciiHeader is the values of a grid's keys, by their names in lower case.
type asciiHeader map[string]float64

// readASCIIHeader leaves w at the first height. Whatever stands above the first key is a comment.
func readASCIIHeader(w *words) (asciiHeader, error) {
	header := asciiHeader{}
	for ; w.at < len(w.text); w.at++ {
		line := w.text[w.at:][:lineLength(w.text[w.at:])]
		if parts := asciiKey.FindSubmatch(line); parts != nil {
			key := strings.NewReplacer("centre", "center", "_value", "").Replace(strings.ToLower(string(parts[1])))
			value, ok := number(bytes.TrimRight(parts[2], ","))
			if !ok {
				return nil, fmt.Errorf("line %d of the ESRI ASCII grid gives %s as %.20q, which is not a number; correct it", w.line(), key, parts[2])
			}
			if earlier, again := header[key]; again && earlier != value {
				return nil, fmt.Errorf("line %d of the ESRI ASCII grid gives %s a second time; remove one", w.line(), key)
			}
			header[key] = value
		} else if len(header) > 0 && len((&words{text: line, commas: true}).next()) > 0 {
			return header, nil
		}
		w.at += len(line)
	}
	return nil, errors.New("the ESRI ASCII grid is cut short before its heights; copy or export it again")
}

func (h asciiHeader) size() (image.Point, error) {
	for _, key := range []string{"ncols", "nrows"} {
		if value, ok := h[key]; !ok || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
			return image.Point{}, fmt.Errorf("the header of the ESRI ASCII grid needs a whole number for %s; correct it", key)
		}
	}
	return image.Pt(int(h["ncols"]), int(h["nrows"])), nil
}

func (h asciiHeader) place() place {
	p := place{west: h["xllcorner"], south: h["yllcorner"], cellX: cmp.Or(h["dx"], h["cellsize"]), cellZ: cmp.Or(h["dy"], h["cellsize"])}
	if x, ok := h["xllcenter"]; ok {
		p.west = x - p.cellX/2
	}
	if y, ok := h["yllcenter"]; ok {
		p.south = y - p.cellZ/2
	}
	return p
}

// DecodeASCII reads an ESRI ASCII grid. Its rows may be broken into lines anywhere.
func DecodeASCII(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	w := &words{text: raster.PlainText(data)}
	header, err := readASCIIHeader(w)
	if err != nil {
		return nil, err
	}
	size, err := header.size()
	if err != nil {
		return nil, err
	}
	if err := options.CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if len(w.text)-w.at < 2*size.X*size.Y-1 {
		return nil, cutShort("ESRI ASCII grid", len(data), size.X, size.Y)
	}
	r := &raster.Raster{Size: size, Metres: true, Description: "ESRI ASCII grid"}
	if value, ok := header["nodata"]; ok {
		r.NoData = &value
	}
	// Commas are decimal points if the values can be told apart without them.
	heights, start := make([]float32, size.X*size.Y), *w
	if err = readHeights(ctx, w, heights, r, options); err == nil {
		r.Warnings = append(r.Warnings, doubtfulCommas(start)...)
	} else if commasSeparate(start) {
		start.commas = true
		err = readHeights(ctx, &start, heights, r, options)
	}
	if err != nil {
		return nil, err
	}
	r.Row = func(row []float64, x, z int) {
		for i, height := range heights[z*size.X+x:][:len(row)] {
			row[i] = float64(height)
		}
	}
	u := projection(options)
	header.place().locate(r, u)
	r.Scale = r.HeightUnit(u.height, u.metres)
	r.Step *= r.Scale
	return r, nil
}

// commasSeparate reports whether the first line of heights has nothing else between its values.
func commasSeparate(w words) bool {
	line := w.text[w.at:][:lineLength(w.text[w.at:])]
	first := words{text: line}
	word := first.next()
	return bytes.HasSuffix(word, []byte(",")) || bytes.Contains(word, []byte(",")) && len(first.next()) == 0 ||
		bytes.Contains(line, []byte(`","`))
}

// doubtfulCommas returns a warning if every comma among the heights stands where it could separate thousands.
func doubtfulCommas(w words) (warnings []string) {
	if bytes.IndexByte(w.text[w.at:], ',') < 0 {
		return nil
	}
	for word := w.next(); len(word) > 0; word = w.next() {
		before, after, found := bytes.Cut(bytes.TrimLeft(word, "+-\u2212"), []byte(","))
		switch {
		case !found:
		case len(before) == 0 || len(before) > 3 || before[0] == '0' || len(after) != 3:
			return nil
		case warnings == nil:
			warnings = []string{fmt.Sprintf("line %d has %q, whose comma is taken as a decimal point; if commas separate thousands, remove them", w.line(), word)}
		}
	}
	return warnings
}

// readHeights fills heights with exactly the words that remain, and notes in r what they were like.
func readHeights(ctx context.Context, w *words, heights []float32, r *raster.Raster, options raster.Options) error {
	whole := true
	var word, before []byte
	for i := range heights {
		if i%(1<<16) == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			options.Progress.Report(float64(i) / float64(len(heights)))
		}
		before, word = word, w.next()
		value, ok := number(word)
		if len(word) == 0 {
			return fmt.Errorf("the ESRI ASCII grid is cut short: it has %d of the %d x %d heights that its header promises; copy or export it again",
				i, r.Size.X, r.Size.Y)
		} else if !ok {
			return fmt.Errorf("line %d of the ESRI ASCII grid has %.20q, which is not a height; correct it", w.line(), word)
		}
		heights[i], whole = float32(value), whole && !(value > math.Floor(value))
	}
	if w.at == len(w.text) && len(word) < len(before) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the file ends without a line break, so its last height, %s, may be cut short", word))
	}
	if extra := w.next(); len(extra) > 0 {
		return fmt.Errorf("line %d of the ESRI ASCII grid has %.20q after the %d x %d heights that its header promises; correct ncols and nrows",
			w.line(), extra, r.Size.X, r.Size.Y)
	}
	if whole {
		r.Step = 1
	}
	return nil
}
