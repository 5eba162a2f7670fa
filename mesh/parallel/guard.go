package parallel

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// lastWords is global because a panic on any goroutine ends the whole program.
var lastWords atomic.Pointer[func(report string)]

// OnPanic has handle called when a goroutine under [Guard] panics, with the reason and the stack.
// The panic goes on once handle returns. Nil removes the handler.
func OnPanic(handle func(report string)) { lastWords.Store(&handle) }

// Guard gives a panic to the handler of [OnPanic], if there is one. Every goroutine that the editor
// starts begins with "defer parallel.Guard()".
func Guard() {
	handle := lastWords.Load()
	if handle == nil || *handle == nil {
		return
	}
	if reason := recover(); reason != nil {
		(*handle)(fmt.Sprintf("panic: %v\n\n%s", reason, debug.Stack()))
		panic(reason)
	}
}
