package netpbm

import (
	"bytes"
	"strconv"
	"strings"

	"terrain-editor/io/heightmap/internal/raster"
)

// scanner splits text into words, passing over white space and comments.
type scanner struct {
	data   []byte
	offset int
}

func newScanner(data []byte) *scanner {
	return &scanner{data: raster.PlainText(data)}
}

// isSpace includes the marks that old editors put at the end of a file.
func isSpace(b byte) bool { return b == ' ' || b >= '\t' && b <= '\r' || b == 0x1a }

// skip moves to the next word, and reports whether there is one.
func (s *scanner) skip() bool {
	for comment := false; s.offset < len(s.data); s.offset++ {
		b := s.data[s.offset]
		if comment = b == '#' || comment && b != '\n' && b != '\r'; !comment && !isSpace(b) {
			return true
		}
	}
	return false
}

// word returns the next word, which is empty at the end.
func (s *scanner) word() []byte {
	s.skip()
	start := s.offset
	for s.offset < len(s.data) && !isSpace(s.data[s.offset]) && s.data[s.offset] != '#' {
		s.offset++
	}
	return s.data[start:s.offset]
}

func (s *scanner) line() int { return 1 + bytes.Count(s.data[:s.offset], []byte("\n")) }

// number parses a word that may have a decimal point or comma.
func number(word []byte) (float64, error) {
	return strconv.ParseFloat(strings.Replace(string(word), ",", ".", 1), 64)
}

// whole parses a number from 0 to most. Zeros after a decimal mark are allowed,
// but not three of them, which could be a thousand.
func whole(word []byte, most int) (int, bool) {
	value := 0
	for i, b := range word {
		if rest := word[i+1:]; i > 0 && (b == '.' || b == ',') && len(rest) != 3 && len(bytes.Trim(rest, "0")) == 0 {
			break
		}
		if value = 10*value + int(b-'0'); b < '0' || b > '9' || value > most {
			return 0, false
		}
	}
	return value, len(word) > 0
}

// body returns the binary data after the header, of which length bytes are expected.
// One byte of white space comes between, or CRLF where a program has written that.
func (s *scanner) body(length int) []byte {
	rest := s.data[s.offset:]
	if bytes.HasPrefix(rest, []byte("#")) {
		rest = rest[max(bytes.IndexAny(rest, "\r\n"), 0):]
	}
	// Blanks at the end of the last line, if the length shows that they are not samples.
	if extra := len(rest) - length; extra > 1 && rest[extra-1] == '\n' && !bytes.ContainsAny(rest[:extra-1], "\n") &&
		len(bytes.Trim(rest[:extra], " \t\r\n")) == 0 {
		return rest[extra:]
	}
	if bytes.HasPrefix(rest, []byte("\r\n")) && bytes.Contains(s.data[:s.offset], []byte("\r\n")) {
		return rest[2:]
	}
	return rest[min(1, len(rest)):]
}
