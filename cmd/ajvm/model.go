package main

import (
	"fmt"

	"actorjvm/engine"
)

func modelOptions() []option {
	return []option{
		row("--memory", separate, "host|jmm|sc", "the processor's memory (the default), the model's with stale reads, or the model's without", chooseMemory),
		row("--seed", separate, "N", "steer the model's choices of thread and of stale reads", func(c *commandLine, g given) error {
			return g.explain(seed(&c.options.Memory.Seed)(g.value))
		}),
		row("--trace", separate, "FILE", "log each action that reaches the model's main memory",
			modelTrace.option(func(c *commandLine) *string { return &c.options.Memory.Trace })),
	}
}

func chooseMemory(c *commandLine, g given) error {
	kind, known := map[string]engine.MemoryKind{"host": engine.HostMemory, "jmm": engine.JMM, "sc": engine.SequentialMemory}[g.value]
	if c.options.Memory.Kind = kind; !known {
		return fmt.Errorf("--memory is host, jmm or sc, not %q", g.value)
	}
	return nil
}
