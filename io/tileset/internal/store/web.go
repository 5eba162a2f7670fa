package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	defaultTimeout = 10 * time.Second
	attempts       = 3
	mostRedirects  = 5
	// slowestByte is the time that a byte may take on average: 8 kB a second.
	slowestByte = time.Second / 8192
)

// web is a folder on a static server.
type web struct {
	base    url.URL // its path ends in a slash
	client  http.Client
	own     *http.Transport // nil if the transport is the caller's
	timeout time.Duration
}

func openWeb(location, index string, options Options) (Store, error) {
	base, err := url.Parse(location)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err) // without the URL's secrets
	case base.Scheme != "http" && base.Scheme != "https" || base.Host == "":
		return nil, errors.New("a URL must be http or https, and name a server")
	case options.Timeout < 0:
		return nil, fmt.Errorf("a time-out of %v is below zero", options.Timeout)
	}
	base = base.ResolveReference(base) // removes dots
	base.Path, base.RawPath, base.Fragment = strings.TrimRight(strings.TrimSuffix(base.Path, "/"+index), "/")+"/", "", ""
	w := &web{base: *base, timeout: cmp.Or(options.Timeout, defaultTimeout)}
	w.client = http.Client{Transport: options.Transport, CheckRedirect: w.checkRedirect}
	if usual, ok := http.DefaultTransport.(*http.Transport); ok && options.Transport == nil {
		w.own = usual.Clone()
		w.own.MaxIdleConnsPerHost = 32 // the usual two would have most loads connect anew
		w.own.MaxResponseHeaderBytes = 1 << 16
		w.client.Transport = w.own
	}
	return w, nil
}

func (w *web) Close() error {
	if w.own != nil {
		w.own.CloseIdleConnections()
	}
	return nil
}

// finalError is one that asking again would not mend.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func (w *web) checkRedirect(request *http.Request, before []*http.Request) error {
	to := request.URL
	name, below := strings.CutPrefix(to.Path, w.base.Path)
	switch {
	case to.Scheme != w.base.Scheme || !strings.EqualFold(to.Host, w.base.Host) || !below || !Inside(name):
		return finalError{fmt.Errorf("the server redirects to %.200q, outside the export's URL", Printable(to.String()))}
	case len(before) > mostRedirects:
		return finalError{errors.New("the server redirects too often")}
	}
	return nil
}

func (w *web) Read(ctx context.Context, name string, most int64) ([]byte, error) {
	if !Inside(name) {
		return nil, ErrOutside
	}
	address := w.base
	address.Path += name
	for attempt, pause := 1, w.timeout/50; ; attempt, pause = attempt+1, 4*pause {
		data, err := w.get(ctx, address.String(), most)
		if _, final := errors.AsType[finalError](err); err == nil || final || errors.Is(err, ErrTooLong) || attempt == attempts {
			return data, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (w *web) get(ctx context.Context, address string, most int64) (data []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	body := &timedReader{timeout: w.timeout, deadline: time.Now().Add(w.timeout)}
	body.timer = time.AfterFunc(w.timeout, func() { cancel(fmt.Errorf("the server is too slow: it timed out after %v", w.timeout)) })
	defer body.timer.Stop()
	defer func() {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		if err != nil {
			err = cmp.Or(context.Cause(ctx), err)
		}
	}()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return nil, finalError{err}
	}
	response, err := w.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response.StatusCode)
	}
	body.Reader = response.Body
	return readAll(ctx, body, response.ContentLength, most)
}

func statusError(status int) error {
	err := fmt.Errorf("the server answers %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusNotFound || status == http.StatusGone:
		return finalError{missingError{}}
	case status >= 500 || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests:
		return err
	}
	return finalError{err}
}

// timedReader puts off a timer as bytes come, so that a large file may take long but a trickle may not.
type timedReader struct {
	io.Reader
	timer    *time.Timer
	timeout  time.Duration
	deadline time.Time
}

func (r *timedReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	left := min(time.Until(r.deadline)+time.Duration(n)*slowestByte, r.timeout)
	r.deadline = time.Now().Add(left)
	r.timer.Reset(left)
	return n, err
}
