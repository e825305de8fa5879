package engine

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/classloader"
)

// classLog is the output of -verbose:class, which the program may turn on and off.
type classLog struct {
	on    atomic.Bool
	log   *zap.Logger
	start time.Time
}

func (l *classLog) open(out io.Writer, on bool) {
	l.log, l.start = actors.NewLogger(out, zapcore.InfoLevel), time.Now()
	l.on.Store(on)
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
