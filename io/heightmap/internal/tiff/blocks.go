package tiff

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/mesh/parallel"
)

type scratch struct {
	unpacker
	reversed, block, row []byte
}

// decode returns a plane for each kept channel. Blocks that the file leaves out hold blank.
func (l *layout) decode(ctx context.Context, blank float64, progress parallel.Progress) ([]pixels.Plane, error) {
	planes := make([]pixels.Plane, len(l.kept))
	for i := range planes {
		planes[i] = pixels.NewPlane(l.sample, l.size.X, l.size.Y)
	}
	count := l.blocksInPlane()
	if l.planar {
		count *= len(planes)
	}
	step := progress.Steps(count)
	// Of several damaged blocks any may be met first, so the error does not say which.
	err := parallel.Each(ctx, count, func(s *scratch, index int) error {
		defer step()
		targets := planes
		if l.planar {
			targets = planes[index/l.blocksInPlane():][:1]
		}
		src, err := l.stored(index)
		if err != nil {
			return err
		}
		if len(src) == 0 {
			fill(targets, l.region(index), blank)
			return nil
		}
		return l.decodeBlock(s, targets, l.region(index), src)
	})
	return planes, err
}

func (l *layout) decodeBlock(s *scratch, planes []pixels.Plane, region image.Rectangle, src []byte) error {
	if l.lowBitFirst {
		reversed := parallel.Resize(&s.reversed, len(src))
		for i, b := range src {
			reversed[i] = bits.Reverse8(b)
		}
		src = reversed
	}
	s.layout = l
	rowBytes, size, channels := l.rowBytes(), l.sample.Bytes, l.channelsInBlock()
	block := parallel.Resize(&s.block, rowBytes*region.Dy())
	if err := l.compression.unpack(&s.unpacker, block, src, int64(rowBytes*l.block.Y-len(block))); err != nil {
		return format.Damaged("%s: %v", l.compression.name, err)
	}
	for z := range region.Dy() {
		row := l.restore(block[z*rowBytes:][:rowBytes], &s.row)
		for channel, plane := range planes {
			dst := plane.Data[(region.Min.Y+z)*plane.Stride+region.Min.X*size:][:region.Dx()*size]
			if channels == 1 {
				copy(dst, row)
				continue
			}
			for i := range size {
				for to, from := i, channel*size+i; to < len(dst); to, from = to+size, from+channels*size {
					dst[to] = row[from]
				}
			}
		}
	}
	return nil
}

// restore returns a stored row as little-endian samples, in the row itself or in buffer.
func (l *layout) restore(row []byte, buffer *[]byte) []byte {
	size, channels := l.sample.Bytes, l.channelsInBlock()
	if l.bits != 8*size {
		if l.bits == 24 && l.file.bigEndian { // libtiff reverses them after GDAL and ImageMagick have packed them
			for sample := range slices.Chunk(row, 3) {
				slices.Reverse(sample)
			}
		}
		wide := parallel.Resize(buffer, l.block.X*channels*size)
		pixels.Widen(wide, row, l.bits)
		return wide
	}
	if l.predictor == floatPredictor {
		accumulate(row, 1, channels)
		joined, count := parallel.Resize(buffer, len(row)), len(row)/size
		for i := range size {
			for x, b := range row[i*count:][:count] {
				joined[x*size+size-1-i] = b
			}
		}
		return joined
	}
	if l.file.bigEndian && size > 1 {
		for i := 0; i < len(row); i += size {
			slices.Reverse(row[i : i+size])
		}
	}
	if l.predictor == wholePredictor {
		accumulate(row, size, channels)
	}
	return row
}

// accumulate turns little-endian differences of size bytes into running sums, one for each channel.
func accumulate(row []byte, size, channels int) {
	order, step := binary.LittleEndian, size*channels
	for first := 0; first < step; first += size {
		var sum uint64
		switch size {
		case 1:
			for i := first; i < len(row); i += step {
				sum += uint64(row[i])
				row[i] = byte(sum)
			}
		case 2:
			for i := first; i < len(row); i += step {
				sum += uint64(order.Uint16(row[i:]))
				order.PutUint16(row[i:], uint16(sum))
			}
		case 4:
			for i := first; i < len(row); i += step {
				sum += uint64(order.Uint32(row[i:]))
				order.PutUint32(row[i:], uint32(sum))
			}
		default:
			for i := first; i < len(row); i += step {
				sum += order.Uint64(row[i:])
				order.PutUint64(row[i:], sum)
			}
		}
	}
}

// fill sets a region of new planes to value, if their type can hold it.
func fill(planes []pixels.Plane, region image.Rectangle, value float64) {
	t := planes[0].Type
	var word uint64
	switch {
	case t.Kind != pixels.Float && value < 0:
		word = uint64(int64(value))
	case t.Kind != pixels.Float:
		word = uint64(value)
	case t.Bytes == 2:
		word = 0x7e00 // a NaN, which is a void too
	case t.Bytes == 4:
		word = uint64(math.Float32bits(float32(value)))
	default:
		word = math.Float64bits(value)
	}
	sample := binary.LittleEndian.AppendUint64(nil, word)[:t.Bytes]
	var held [1]float64
	(&pixels.Plane{Data: sample, Type: t}).Read(held[:], 0, 0)
	if value == 0 || t.Kind != pixels.Float && float32(held[0]) != float32(value) {
		return
	}
	row := slices.Repeat(sample, region.Dx())
	for _, plane := range planes {
		for z := region.Min.Y; z < region.Max.Y; z++ {
			copy(plane.Data[z*plane.Stride+region.Min.X*t.Bytes:], row)
		}
	}
}

// reversedFloats reports whether floats make sense only with their bytes reversed. Some versions of
// libtiff write them so in big-endian files with the float predictor.
func reversedFloats(plane pixels.Plane, size image.Point) bool {
	row := make([]float64, size.X)
	absurd := func() int {
		count := 0
		for z := 0; z < size.Y; z += size.Y/64 + 1 {
			plane.Read(row, 0, z)
			for _, v := range row {
				if v != 0 && math.Abs(v) < 1e-20 {
					count++
				}
			}
		}
		return count
	}
	straight := absurd()
	plane.Type.BigEndian = true
	return straight > 4*absurd()
}
