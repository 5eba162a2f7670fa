package tiff

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"slices"
)

const (
	jpegName = "JPEG"
	// mostJPEGRatio allows one bit for 8 x 8 pixels of four channels.
	mostJPEGRatio = 8 * 64 * 4
	// untransformed is Adobe's marker for channels without a colour transform. Go's decoder needs it to read four.
	untransformed = "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
)

// unpackJPEG follows TIFF Technical Note 2. It gives the channels as stored, since the TIFF says what they mean.
func (u *unpacker) unpackJPEG(dst, src []byte, _ int64) error {
	l, start, end := u.layout, []byte("\xff\xd8"), []byte("\xff\xd9")
	tables := bytes.TrimSuffix(bytes.TrimPrefix(l.jpegTables, start), end)
	whole := slices.Concat(start, []byte(untransformed), tables, bytes.TrimPrefix(src, start))
	config, err := jpeg.DecodeConfig(bytes.NewReader(whole))
	if err != nil {
		return err
	}
	rows := len(dst) / l.rowBytes()
	if config.Width != l.block.X || config.Height < rows || config.Height > l.block.Y {
		return errors.New("a block of the wrong size")
	}
	picture, err := jpeg.Decode(bytes.NewReader(whole))
	if err != nil {
		return err
	}
	channels, at := storedChannels(picture)
	if channels != l.channelsInBlock() {
		return errors.New("a block with the wrong channels")
	}
	for z := range rows {
		for x := range config.Width {
			pixel := at(x, z)
			dst = dst[copy(dst, pixel[:channels]):]
		}
	}
	return nil
}

func storedChannels(picture image.Image) (count int, at func(x, z int) [4]byte) {
	switch p := picture.(type) {
	case *image.Gray:
		return 1, func(x, z int) [4]byte { return [4]byte{p.GrayAt(x, z).Y} }
	case *image.RGBA:
		return 3, func(x, z int) [4]byte { return [4]byte(p.Pix[p.PixOffset(x, z):]) }
	case *image.YCbCr:
		return 3, func(x, z int) [4]byte {
			c := p.YCbCrAt(x, z)
			return [4]byte{c.Y, c.Cb, c.Cr}
		}
	case *image.CMYK:
		return 4, func(x, z int) [4]byte {
			c := p.CMYKAt(x, z) // inverted, as Adobe stores it
			return [4]byte{^c.C, ^c.M, ^c.Y, ^c.K}
		}
	}
	return 0, nil
}
