//go:build cgo && !windows

package main

func leaveOwnConsole() {}
