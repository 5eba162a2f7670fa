package dem

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// words splits text at white space and at what spreadsheets put between values. It skips comments.
type words struct {
	text   []byte
	at     int
	commas bool // separate words, and are not decimal points
}

func (w *words) separates(c byte) bool {
	return c <= ' ' && c != 0 || c == ';' || c == '"' || c == ',' && w.commas || c == 0xc2 || c == 0xa0 // the last two: a no-break space
}

// next returns the next word, which is empty at the end.
func (w *words) next() []byte {
	for {
		for w.at < len(w.text) && w.separates(w.text[w.at]) {
			w.at++
		}
		start := w.at
		for w.at < len(w.text) && !w.separates(w.text[w.at]) {
			w.at++
		}
		word := w.text[start:w.at]
		if len(word) == 0 || word[0] != '#' && word[0] != '/' {
			return word
		}
		w.at += lineLength(w.text[w.at:])
	}
}

// line returns the number of the line that the last word was on.
func (w *words) line() int {
	return 1 + max(bytes.Count(w.text[:w.at], []byte("\n")), bytes.Count(w.text[:w.at], []byte("\r")))
}

func lineLength(text []byte) int {
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// number reads a decimal with a point or a comma. The words for no value give NaN.
func number(word []byte) (value float64, ok bool) {
	if value, ok := shortDecimal(word); ok {
		return value, true
	}
	text := strings.Replace(strings.Replace(strings.ToLower(string(word)), ",", ".", 1), "\u2212", "-", 1)
	switch text {
	case "null", "na", "*", "-nan", "-nan(ind)", "1.#qnan", "-1.#qnan", "-1.#ind":
		return math.NaN(), true
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !strings.ContainsAny(text, "x_")
}

// shortDecimal is the quick way for up to 15 digits, whose quotient by a power of ten rounds correctly.
func shortDecimal(word []byte) (value float64, ok bool) {
	sign := 1.0
	if len(word) > 0 && word[0] == '-' {
		sign, word = -1, word[1:]
	}
	if len(word) > 15 {
		return 0, false
	}
	digits, decimals := 0, -1
	for i, c := range word {
		switch {
		case c >= '0' && c <= '9':
			digits, ok = 10*digits+int(c-'0'), true
		case (c == '.' || c == ',') && decimals < 0:
			decimals = len(word) - 1 - i
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / math.Pow10(max(decimals, 0)), ok
}
