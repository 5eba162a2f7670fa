// Package store reads whole files from a folder or from under a URL, and none from outside it.
package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// Store may be read from any number of goroutines.
type Store interface {
	// Read returns a file of at most so many bytes. If there is none, the error is [fs.ErrNotExist].
	Read(ctx context.Context, name string, most int64) ([]byte, error)
	Close() error
}

// Errors of every store.
var (
	ErrTooLong = errors.New("it is longer than such a file can be")
	ErrOutside = errors.New("the name does not stay inside the export")
)

type missingError struct{}

func (missingError) Error() string { return "it is missing" }
func (missingError) Unwrap() error { return fs.ErrNotExist }

// Options is for a store on the web. Zero members have defaults.
type Options struct {
	Timeout   time.Duration
	Transport http.RoundTripper
}

// Open returns the store at a path or a URL, which may end in the name of its index file.
func Open(location, index string, options Options) (Store, error) {
	if isURL(location) {
		return openWeb(location, index, options)
	}
	return openFolder(location, index)
}

func isURL(location string) bool {
	scheme, _, found := strings.Cut(location, "://")
	return found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\.`)
}

// Printable returns a location without what may be secret: a URL's user and query.
func Printable(location string) string {
	if !isURL(location) {
		return location
	}
	u, err := url.Parse(location)
	if err != nil {
		return "the URL"
	}
	u.User, u.RawQuery = nil, ""
	return u.String()
}

// Inside reports whether a name means a file below the folder on every system and server, and can be printed.
func Inside(name string) bool {
	const longest = 1024
	return len(name) <= longest && name != "." && fs.ValidPath(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || r == ':' || unicode.IsControl(r) })
}

// readAll makes room for the claimed length, within reason, and for more only as it comes.
func readAll(ctx context.Context, r io.Reader, claimed, most int64) ([]byte, error) {
	const chunk = 64 << 20
	if claimed > most {
		return nil, ErrTooLong
	}
	var data bytes.Buffer
	data.Grow(int(min(max(claimed, 0), chunk)) + bytes.MinRead)
	for ctx.Err() == nil {
		n, err := data.ReadFrom(io.LimitReader(r, min(chunk, most+1-int64(data.Len()))))
		switch {
		case int64(data.Len()) > most:
			return nil, ErrTooLong
		case err != nil || n < chunk:
			return data.Bytes(), err
		}
	}
	return nil, context.Cause(ctx)
}
