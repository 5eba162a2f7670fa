package raster

import "bytes"

// PlainText returns data without its byte-order mark, and with a byte for each unit of UTF-16.
func PlainText(data []byte) []byte {
	low := 0
	switch {
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		low = 1
	case !bytes.HasPrefix(data, []byte("\xff\xfe")):
		return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	}
	text := make([]byte, len(data)/2-1)
	for i := range text {
		unit := data[2+2*i:]
		if text[i] = unit[low]; unit[1-low] != 0 {
			text[i] = '?'
		}
	}
	return text
}
