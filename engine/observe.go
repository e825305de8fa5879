package engine

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/inspect"
	"actorjvm/engine/management"
	"actorjvm/engine/vm"
	"actorjvm/safepoint/pauselog"
)

func (v *VM) openBeans(collector pauselog.Collector) {
	o := &v.options
	v.classLog.log, v.classLog.start = actors.NewLogger(o.Stdout, zapcore.InfoLevel), time.Now()
	v.classLog.on.Store(o.VerboseClass)
	v.beans = management.New(management.Config{
		Collector: collector, Arguments: o.Arguments, Cores: o.Cores, InitialHeap: o.InitialHeap,
		VerboseClass: &v.classLog.on, VerboseGC: slices.Contains(o.Arguments, "-verbose:gc"),
		SpawnService: func(machine *vm.VM, name string, task func(*vm.Thread) error) error {
			return v.lang.SpawnService(machine, name, task)
		},
	})
}

// classLog is the output of -verbose:class, which the program may turn on and off.
type classLog struct {
	on    atomic.Bool
	log   *zap.Logger
	start time.Time
}

func (v *VM) reportClass(c *classloader.Class) {
	l := &v.classLog
	if !l.on.Load() {
		return
	}
	source := c.Source
	if module, inImage := v.image.ModuleOf(path.Dir(c.Name)); inImage && c.Loader.IsBoot() && !c.Hidden {
		source = "jrt:/" + module
	}
	// Names and sources are the program's to choose, and must not break the line.
	quoted := strconv.Quote(c.JavaName() + " source: " + cmp.Or(source, "__JVM_DefineClass__"))
	l.log.Info(fmt.Sprintf("[%.3fs][info][class,load] %s", time.Since(l.start).Seconds(), strings.Trim(quoted, `"`)))
}

// dumpThreads answers SIGQUIT.
func (v *VM) dumpThreads(t *vm.Thread) error {
	// As with System.out, nobody is told of a failure to print.
	text := inspect.Dump(t, fmt.Sprintf("ajvm 64-Bit VM (%s %s mode)", Version, v.options.Mode))
	t.Outside(func() { _, _ = io.WriteString(v.options.Stdout, text) })
	return nil
}
