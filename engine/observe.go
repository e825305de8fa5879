package engine

import (
	"fmt"
	"io"
	"slices"

	"actorjvm/engine/inspect"
	"actorjvm/engine/management"
	"actorjvm/engine/vm"
	"actorjvm/safepoint/pauselog"
)

func (v *VM) openBeans(collector pauselog.Collector) {
	o := &v.options
	v.beans = management.New(management.Config{
		Collector: collector, Arguments: o.Arguments, Cores: o.Cores, InitialHeap: o.InitialHeap,
		VerboseClass: &v.classLog.on, VerboseGC: slices.Contains(o.Arguments, "-verbose:gc"),
		SpawnService: func(machine *vm.VM, name string, task func(*vm.Thread) error) error {
			return v.lang.SpawnService(machine, name, task)
		},
	})
}

// dumpThreads answers SIGQUIT.
func (v *VM) dumpThreads(t *vm.Thread) error {
	// As with System.out, nobody is told of a failure to print.
	text := inspect.Dump(t, fmt.Sprintf("ajvm 64-Bit VM (%s %s mode)", Version, v.options.Mode))
	t.Outside(func() { _, _ = io.WriteString(v.options.Stdout, text) })
	return nil
}
