package engine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/engine/lang/unchecked"
	"actorjvm/engine/snapshot"
	"actorjvm/engine/vm"
	"actorjvm/jmm"
)

// MemoryKind says what a thread's working memory is.
type MemoryKind uint8

// The memories.
const (
	// HostMemory is the processor's.
	HostMemory MemoryKind = iota
	// JMM is the memory model's: threads take turns, nothing is compiled, and racy plain reads may be stale.
	JMM
	// SequentialMemory is JMM with every read fresh.
	SequentialMemory
)

// Memory chooses the memory. Seed and Trace are only for those of the model.
type Memory struct {
	Kind MemoryKind
	// Seed steers which thread runs and which write a read sees.
	Seed uint64
	// Trace names a file that gets a line of JSON for each action that reaches main memory.
	Trace string

	world *snapshot.World
}

// newMachine is vm.New on the memory that the options ask for.
func (v *VM) newMachine(config vm.Config) (*vm.VM, error) {
	m := v.options.Memory
	if m.Kind == HostMemory {
		if m.Seed != 0 || m.Trace != "" {
			return nil, errors.New("--seed and --trace need --memory=jmm or --memory=sc")
		}
		return vm.New(config)
	}
	if config.Intrinsics = m.intrinsics(); m.world != nil {
		config.Dispatcher, config.Memory, config.Divert = m.world.Dispatcher, m.world.Memory, m.world.Divert
		config.WrapNative = m.world.Natives
		return vm.New(config)
	}
	trace, err := v.openTrace(m.Trace)
	if err != nil {
		return nil, err
	}
	dispatcher := actors.NewSeeded(m.Seed)
	history := jmm.NewHistory(jmm.HistoryConfig{Seed: m.Seed, Fresh: m.Kind == SequentialMemory, Preempt: dispatcher.Preempt, Trace: trace})
	config.Dispatcher, config.Memory = dispatcher, history.NewWorking
	machine, err := vm.New(config)
	if err == nil {
		machine.MainMemory().Keep(history)
	}
	return machine, err
}

func (m Memory) intrinsics() func(class string) []vm.Native {
	accesses := unchecked.Intrinsics()
	return func(class string) []vm.Native {
		if class != "jdk/internal/misc/CDS" {
			return accesses(class)
		}
		// Given zero, the library orders Set.of and Map.of by the clock, and no run would repeat.
		return []vm.Native{vm.Constant("getRandomSeedForDumping", int64(vm.Mix(m.Seed, 1)|1))}
	}
}

func (v *VM) openTrace(path string) (*zap.Logger, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write the trace: %w", err)
	}
	v.trace, v.resources = bufio.NewWriter(file), append(v.resources, file)
	encoder := zapcore.NewJSONEncoder(zapcore.EncoderConfig{MessageKey: "action"})
	// The writer keeps its first error for flushTrace.
	log := zap.New(zapcore.NewCore(encoder, zapcore.AddSync(v.trace), zap.InfoLevel), zap.ErrorOutput(zapcore.AddSync(io.Discard)))
	log.Info("start", zap.Int("version", jmm.TraceVersion), zap.Uint64("seed", v.options.Memory.Seed))
	return log, nil
}

// flushTrace is called once the world has stopped.
func (v *VM) flushTrace() error {
	if v.trace == nil || v.unstoppable {
		return nil
	}
	if err := v.trace.Flush(); err != nil {
		return fmt.Errorf("cannot write the trace: %w", err)
	}
	return nil
}
