// Terrain-editor turns heightmaps into game-ready terrain, in a window or from the command line.
// docs/commands.md describes its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second Ctrl+C kills at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
