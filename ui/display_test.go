//go:build linux

package ui

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const ownDisplay = "TERRAIN_EDITOR_TEST_DISPLAY"

// playedFile appears in an export that the viewer was started on.
const playedFile = "played"

// mainThread takes the work that GLFW and GTK want on the program's first thread.
var mainThread = make(chan func())

func init() { runtime.LockOSThread() }

// TestMain runs the tests again on an X server of their own, since they move the real pointer.
// It must be a new process: GTK connects to the display before main starts.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "view" { // the Play button starts this very program
		if os.WriteFile(filepath.Join(os.Args[2], playedFile), nil, 0o666) != nil {
			os.Exit(1)
		}
		return
	}
	if os.Getenv(ownDisplay) == "" {
		if err := rerunOnOwnDisplay(); err != nil {
			fmt.Fprintln(os.Stderr, "window tests (they need Xvfb, openbox, xdotool and locales):", err)
			os.Exit(1)
		}
		return
	}
	go func() {
		m.Run()
		close(mainThread)
	}()
	for work := range mainThread {
		work()
	}
}

func rerunOnOwnDisplay() error {
	home, err := os.MkdirTemp("", "terrain-editor-test")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(home) }()
	diesWithUs := &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	stop := func(c *exec.Cmd) { _, _ = c.Process.Signal(os.Interrupt), c.Wait() }

	// -r stops held keys repeating, which a slow window would never finish digesting.
	server := exec.Command("Xvfb", "-r", "-displayfd", "1", "-screen", "0", "2600x1500x24", "-nolisten", "tcp", "-noreset")
	server.SysProcAttr = diesWithUs
	output, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return err
	}
	defer stop(server)
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return fmt.Errorf("no display came up: %w", err)
	}
	environment := append(os.Environ(), ownDisplay+"=1", "DISPLAY=:"+strings.TrimSpace(number), "GDK_BACKEND=x11",
		"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1")

	// Every number that the tests type is typed in a locale that writes 1,5.
	const locale = "de_DE.UTF-8"
	if output, err := exec.Command("localedef", "-i", "de_DE", "-f", "UTF-8", filepath.Join(home, locale)).CombinedOutput(); err != nil {
		return fmt.Errorf("localedef: %w: %s", err, output)
	}
	environment = append(environment, "LOCPATH="+home, "LC_ALL="+locale, "LANGUAGE=en")

	// Openbox runs its start-up command once it is managing windows.
	manager := exec.Command("openbox", "--startup", "echo ready")
	manager.Env, manager.SysProcAttr = environment, diesWithUs
	output, err = manager.StdoutPipe()
	if err = errors.Join(err, manager.Start()); err != nil {
		return err
	}
	defer stop(manager)
	for lines := bufio.NewScanner(output); lines.Scan() && lines.Text() != "ready"; {
		continue
	}

	tests := exec.Command(os.Args[0], os.Args[1:]...)
	tests.Env, tests.Stdout, tests.Stderr = environment, os.Stdout, os.Stderr
	tests.SysProcAttr = diesWithUs
	return tests.Run()
}
