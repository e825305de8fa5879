package herd

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
)

var programs = flag.Int("programs", 600, "how many random programs to compare with the axioms")

func randomProgram(random *rand.Rand) (program []statement, locations int) {
	pick := func(modes ...string) string { return modes[random.IntN(len(modes))] }
	locations = [...]int{1, 2, 2, 2, 3}[random.IntN(5)]
	for location := range locations {
		program = append(program, statement{thread: -1, location: location, kind: store})
	}
	threads := 2 + random.IntN(3)
	for thread := range threads {
		for range max(1, 9/threads-random.IntN(2)-1/locations) {
			s := statement{thread: thread, location: random.IntN(locations), value: len(program), expected: random.IntN(2) * random.IntN(len(program))}
			switch n := random.IntN(20); {
			case n < 7:
				s.kind, s.mode = load, pick("", "", "Opaque", "Acquire", "Volatile")
			case n < 14:
				s.kind, s.mode = store, pick("", "", "Opaque", "Release", "Volatile")
			default:
				s.kind, s.mode = [...]accessKind{add, exchange, fence}[n%3], pick("Acquire", "Release", "Volatile")
			}
			program = append(program, s)
		}
	}
	return program, locations
}

func sourceOf(program []statement, locations int) string {
	var bindings, threads, shown strings.Builder
	for i, s := range program[locations:] {
		if i += locations; s.thread != program[i-1].thread {
			fmt.Fprintf(&threads, "}\nThread%d {", s.thread)
			for location := range locations {
				fmt.Fprintf(&bindings, "%d:%c=%c; ", s.thread, 'X'+location, 'x'+location)
			}
		}
		handle, suffix := 'X'+s.location, strings.TrimPrefix(s.mode, "Volatile")
		if s.kind != store && s.kind != fence {
			fmt.Fprintf(&threads, " int %s =", localOf(i))
			fmt.Fprintf(&shown, "%d:%s; ", s.thread, localOf(i))
		}
		threads.WriteString([...]string{
			load:     fmt.Sprintf(" %c.get%s();", handle, s.mode),
			store:    fmt.Sprintf(" %c.set%s(%d);", handle, s.mode, s.value),
			add:      fmt.Sprintf(" %c.getAndAdd%s(%d);", handle, suffix, s.value),
			exchange: fmt.Sprintf(" %c.compareAndExchange%s(%d, %d);", handle, suffix, s.expected, s.value),
			fence:    " " + strings.Replace(strings.ToLower(s.mode), "volatile", "full", 1) + "Fence();",
		}[s.kind])
	}
	return fmt.Sprintf("Java random\n{ %s%s}\nlocations [%s%s]\nexists (true)\n", &bindings, &threads, &shown, "x; y; z; "[:3*locations])
}

func TestTheExplorerAgreesWithTheAxioms(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*programs) {
		program, locations := randomProgram(rand.New(rand.NewPCG(seed, 0)))
		source := sourceOf(program, locations)
		got, want := idsOf(run(t, source, explore.Options{})), referenceOutcomes(program, locations)
		for _, id := range got {
			if _, legal := want[id]; !legal {
				t.Fatalf("seed %d:\n%s%s is not allowed", seed, source, id)
			}
			delete(want, id)
		}
		for id, certain := range want {
			if certain {
				t.Fatalf("seed %d:\n%s%s is missing", seed, source, id)
			}
		}
	}
}

func TestASequentialSearchFindsJustWhatIsNotWeak(t *testing.T) {
	t.Parallel()
	for _, source := range sources("corpus") {
		all := run(t, source, explore.Options{})
		all.Outcomes = slices.DeleteFunc(all.Outcomes, func(o litmus.Outcome) bool { return o.Weak })
		if got := idsOf(run(t, source, explore.Options{SequentialOnly: true})); !slices.Equal(got, idsOf(all)) {
			t.Errorf("%s\ngives %q, and not %q", source, got, idsOf(all))
		}
	}
}
