package tiff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/ulikunitz/xz/lzma"

	"terrain-editor/io/heightmap/internal/pixels"
)

var errXZHeader = errors.New("a bad header")

// unpackXZ reads what libtiff calls LZMA: an xz stream of one block. It opens the stream itself,
// because package xz lacks the delta filter that libtiff always uses.
func (u *unpacker) unpackXZ(dst, src []byte, spare int64) error {
	distance, data, err := xzBlock(src)
	if err != nil {
		return err
	}
	const mostWindow = 1 << 26 // what the highest level uses
	window := max(int(min(int64(len(dst))+spare, mostWindow)), lzma.MinDictCap)
	stream, err := lzma.Reader2Config{DictCap: window}.NewReader2(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if err := pixels.Drain(dst, stream, spare); err != nil {
		return err
	}
	for i := distance; distance > 0 && i < len(dst); i++ {
		dst[i] += dst[i-distance]
	}
	return nil
}

// xzBlock returns the LZMA2 data of a stream's first block, and the distance of its delta filter or zero.
func xzBlock(src []byte) (distance int, data []byte, err error) {
	const streamHeaderBytes, deltaFilter, lzma2Filter = 12, "\x03\x01", "\x21\x01"
	if len(src) <= streamHeaderBytes || !bytes.HasPrefix(src, []byte("\xfd7zXZ\x00")) {
		return 0, nil, errXZHeader
	}
	src = src[streamHeaderBytes:]
	end := 4 * int(src[0]) // of the block's header, before its checksum
	if end == 0 || len(src) < end+4 || crc32.ChecksumIEEE(src[:end]) != binary.LittleEndian.Uint32(src[end:]) {
		return 0, nil, errXZHeader
	}
	flags, fields := src[1], src[2:end]
	for _, hasSize := range []byte{0x40, 0x80} {
		if _, length := binary.Uvarint(fields); flags&hasSize != 0 {
			fields = fields[max(length, 0):]
		}
	}
	if rest, ok := bytes.CutPrefix(fields, []byte(deltaFilter)); ok && len(rest) > 0 {
		distance, fields = int(rest[0])+1, rest[1:]
	}
	if !bytes.HasPrefix(fields, []byte(lzma2Filter)) {
		return 0, nil, errors.New("an unknown filter")
	}
	return distance, src[end+4:], nil
}
