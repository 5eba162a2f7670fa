package tiff

import (
	"bytes"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"

	"terrain-editor/io/heightmap/internal/lerc"
)

const (
	lercName = "LERC"
	// mostLERCRatio is as good as no bound: a level block of any size takes 70 bytes.
	mostLERCRatio = 1 << 26
)

// unpackLERC reads a blob, which may be inside Deflate or Zstandard.
func (u *unpacker) unpackLERC(dst, src []byte, spare int64) (err error) {
	l, whole := u.layout, dst
	if l.tiled && spare > 0 {
		whole = make([]byte, len(dst)+int(spare))
	}
	if !lerc.Is(src) {
		var stream io.Reader
		if bytes.HasPrefix(src, []byte("\x28\xb5\x2f\xfd")) {
			err = u.startZstandard(src)
			stream = u.zstd
		} else {
			stream, err = zlib.NewReader(bytes.NewReader(src))
		}
		if err != nil {
			return err
		}
		if src, err = io.ReadAll(io.LimitReader(stream, 2*int64(len(whole))+1<<16)); err != nil {
			return err
		}
	}
	err = lerc.Decode(whole, src, lerc.Shape{Size: image.Pt(l.block.X, len(whole)/l.rowBytes()), Channels: l.channelsInBlock(), Sample: l.sample})
	copy(dst, whole)
	return err
}
