package ui

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"terrain-editor/mesh"
)

// grouped writes a count with commas between thousands.
func grouped(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func counted(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return grouped(count) + " " + many
}

func byteSize(bytes int64) string {
	switch b := float64(bytes); {
	case b >= 1e9:
		return fmt.Sprintf("%.1f GB", b/1e9)
	case b >= 1e6:
		return fmt.Sprintf("%.1f MB", b/1e6)
	default:
		return fmt.Sprintf("%.0f kB", math.Ceil(b/1e3))
	}
}

// metres writes a length to four figures, or to the metre if that is finer. It groups no digits,
// since a comma typed back into a field would be a decimal point.
func metres(length float64) string {
	if math.Abs(length) >= 1000 {
		return strconv.FormatFloat(length, 'f', 0, 64) + " m"
	}
	return strconv.FormatFloat(length, 'g', 4, 64) + " m"
}

func dimensions(size image.Point) string { return fmt.Sprintf("%d × %d", size.X, size.Y) }

func capital(text string) string {
	first, length := utf8.DecodeRuneInString(text)
	if length == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[length:]
}

// sentence gives a capital and a full stop to a message that does not start with a file's name.
func sentence(message string) string {
	return capital(strings.TrimSuffix(message, ".")) + "."
}

func rangeText(r mesh.Range) string { return metres(r.Low) + " to " + metres(r.High) }
