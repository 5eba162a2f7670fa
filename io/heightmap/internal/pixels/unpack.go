package pixels

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"
)

// The most that each compression can shrink data.
const (
	MostDeflateRatio  = 1032
	MostPackBitsRatio = 64
)

// Errors of data that unpacks to the wrong length.
var (
	ErrTooLittle = errors.New("too little data")
	ErrTooMuch   = errors.New("too much data")
)

// UnpackBits fills dst from Apple's PackBits, as used by TIFF and PSD.
func UnpackBits(dst, src []byte) error {
	for len(dst) > 0 {
		if len(src) < 2 {
			return ErrTooLittle
		}
		switch n := int(int8(src[0])); {
		case n == -128:
			src = src[1:]
		case max(n, -n) >= len(dst):
			return ErrTooMuch
		case n < 0:
			for i := range 1 - n {
				dst[i] = src[1]
			}
			dst, src = dst[1-n:], src[2:]
		case n+2 > len(src):
			return ErrTooLittle
		default:
			dst, src = dst[copy(dst, src[1:n+2]):], src[n+2:]
		}
	}
	return nil
}

// Inflater unpacks one zlib stream after another. The zero value is ready.
type Inflater struct {
	source bytes.Reader
	stream io.ReadCloser
}

// Inflate fills dst from src, which may hold up to spare bytes more, and checks its checksum.
func (f *Inflater) Inflate(dst, src []byte, spare int64) error {
	f.source.Reset(src)
	var err error
	if used, ok := f.stream.(zlib.Resetter); ok {
		err = used.Reset(&f.source, nil)
	} else {
		f.stream, err = zlib.NewReader(&f.source)
	}
	if err != nil {
		return err
	}
	return Drain(dst, f.stream, spare)
}

// Drain fills dst from a stream that must end within spare bytes more.
func Drain(dst []byte, stream io.Reader, spare int64) error {
	_, err := io.ReadFull(stream, dst)
	if err == nil {
		if _, err = io.CopyN(io.Discard, stream, spare+1); err == nil {
			return ErrTooMuch
		} else if errors.Is(err, io.EOF) {
			return nil
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTooLittle
	}
	return err
}

// Widen fills dst with samples of up to 32 bits, which src packs highest bit first.
// Each takes [WideBytes], low byte first.
func Widen(dst, src []byte, bits int) {
	var pending uint64
	held := 0
	for size := WideBytes(bits); len(dst) > 0; dst = dst[size:] {
		for ; held < bits; held += 8 {
			pending, src = pending<<8|uint64(src[0]), src[1:]
		}
		held -= bits
		sample := pending >> held & (1<<bits - 1)
		for i := range size {
			dst[i] = byte(sample >> (8 * i))
		}
	}
}

// WideBytes returns the least of 1, 2, 4 and 8 bytes that holds so many bits.
func WideBytes(bits int) int {
	size := 1
	for size < 8 && 8*size < bits {
		size *= 2
	}
	return size
}
