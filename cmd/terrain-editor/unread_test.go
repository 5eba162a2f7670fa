package main

import (
	"errors"
	"os"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestOnlyAnErrorThatNobodyReadsCallsForAMessageBox(t *testing.T) {
	reader, pipe, err := os.Pipe()
	meshtest.Must(t, err)
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	meshtest.Must(t, err)
	if unread(pipe) || unread(new(strings.Builder)) || !unread(null) {
		t.Errorf("unread: a pipe %t, a buffer %t, the null device %t", unread(pipe), unread(new(strings.Builder)), unread(null))
	}
	meshtest.Must(t, errors.Join(reader.Close(), pipe.Close(), null.Close()))
}
