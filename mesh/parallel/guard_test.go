package parallel

import (
	"strings"
	"testing"
)

func TestGuardReportsAPanicAndLetsItGoOn(t *testing.T) {
	var report string
	OnPanic(func(r string) { report = r })
	defer OnPanic(nil)
	defer func() {
		if reason := recover(); reason != "broken" || !strings.Contains(report, "panic: broken") || !strings.Contains(report, "guard_test.go") {
			t.Errorf("recovered %v, with the report %q", reason, report)
		}
	}()
	defer Guard()
	panic("broken")
}
