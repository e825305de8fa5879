// Package process holds the natives that start child processes and describe running ones.
package process

import (
	"os"
	"strings"
	"sync"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Processes is the children of one VM.
type Processes struct {
	table  *descriptor.Table
	closed chan struct{}

	mu       sync.Mutex
	children map[int64]*child
}

// New makes an empty set of children.
func New(table *descriptor.Table) *Processes {
	return &Processes{table: table, closed: make(chan struct{}), children: map[int64]*child{}}
}

// Close ends the waits for children. They run on, as they would if the VM's process had ended.
func (p *Processes) Close() { close(p.closed) }

// Natives lists the natives of a class.
func (p *Processes) Natives(class string) []vm.Native {
	switch class {
	case "java/lang/ProcessEnvironment":
		return []vm.Native{vm.Func0("environ", environment)}
	case "java/lang/ProcessImpl":
		return []vm.Native{vm.Nothing("init"), vm.Func11("forkAndExec", p.forkAndExec)}
	case "java/lang/ProcessHandleImpl":
		return append(handleNatives(), vm.Func2("waitForProcessExit0", p.await))
	case "java/lang/ProcessHandleImpl$Info":
		return []vm.Native{vm.Nothing("initIDs"), vm.Proc2("info0", describe)}
	}
	return nil
}

// environment lists names and values in turn.
func environment(t *vm.Thread) (heap.Ref, error) {
	var parts [][]byte
	for _, variable := range os.Environ() {
		if name, value, found := strings.Cut(variable, "="); found {
			parts = append(parts, []byte(name), []byte(value))
		}
	}
	return build.Array("[B", parts, build.Bytes)(t)
}
