package jit

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"golang.org/x/sys/unix"

	"actorjvm/actors"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/regcode"
	"actorjvm/heap/mem"
)

// reporter tells of the compiler's work, as far as the options ask.
type reporter struct {
	asked    *Options
	log      *zap.Logger
	start    time.Time
	perfFile *os.File
	perf     *zap.Logger
}

func newReporter(asked *Options, log *zap.Logger) (r *reporter, err error) {
	r = &reporter{asked: asked, log: log, start: time.Now()}
	if asked.PerfMap {
		// perf looks only here. The directory is shared, so follow no link that someone else has left.
		path := fmt.Sprintf("/tmp/perf-%d.map", os.Getpid())
		if r.perfFile, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND|unix.O_NOFOLLOW, 0o600); err != nil {
			return nil, fmt.Errorf("cannot write the perf map: %w", err)
		}
		r.perf = actors.NewLogger(r.perfFile, zapcore.InfoLevel)
	}
	return r, nil
}

func (r *reporter) close() error {
	if r.perfFile == nil {
		return nil
	}
	return r.perfFile.Close()
}

// nameOf is how logs and options name a method. A class file may put a line break in a name, so that is escaped.
func nameOf(b *regcode.Body) string {
	quoted := strconv.Quote(b.Method.Class.JavaName() + "::" + b.Method.Name)
	return quoted[1 : len(quoted)-1]
}

func (r *reporter) print(code *compiled.Code, what string) {
	name := nameOf(code.Body)
	if code.Loop != compiled.NoLoop {
		name += fmt.Sprintf(" @ %d", code.Body.Notes[code.Loop].BCI)
	}
	r.log.Info(fmt.Sprintf("%7d %-9v %s (%d bytes)   %s", time.Since(r.start).Milliseconds(), code.Tier, name, len(code.Body.Source.Bytes), what))
}

func (r *reporter) compiled(code *compiled.Code, took time.Duration, inlining string) {
	if r.asked.PrintCompilation || inlining != "" {
		r.print(code, fmt.Sprintf("compiled to %d bytes in %d us%s", code.Size, took.Microseconds(), inlining))
	}
	if r.perf != nil {
		r.mapForPerf(code.Start, code.Size, fmt.Sprintf("%s [%v]", nameOf(code.Body), code.Tier))
	}
}

// Retired implements vm.Compiler.
func (r *reporter) Retired(code *compiled.Code, why string) {
	if r.asked.PrintCompilation {
		r.print(code, "made not entrant: "+why)
	}
}

func (r *reporter) mapForPerf(start mem.Addr, size int, name string) {
	if r.perf != nil {
		r.perf.Info(fmt.Sprintf("%x %x %s", start, size, name))
	}
}

func (r *reporter) dumps(b *regcode.Body) bool {
	return r.asked.PrintIR != "" && strings.Contains(nameOf(b), r.asked.PrintIR)
}

func (r *reporter) dump(f *ir.Func, pass string) {
	if r.dumps(f.Body) {
		r.log.Info(fmt.Sprintf("%s after %s\n%v", nameOf(f.Body), pass, f))
	}
}

// explainer is nil unless the decisions about inlining are wanted.
func (r *reporter) explainer(b *regcode.Body, to *strings.Builder) func(int, *regcode.Body, string) {
	if !r.asked.PrintInlining && !r.dumps(b) {
		return nil
	}
	return func(depth int, callee *regcode.Body, objection string) {
		verdict := "inlined"
		if objection != "" {
			verdict = "called: " + objection
		}
		fmt.Fprintf(to, "\n%*s%s   %s", 18+2*depth, "", nameOf(callee), verdict)
	}
}
