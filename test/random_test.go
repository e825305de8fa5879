package test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"actorjvm/test/randomjava"
)

var (
	fuzzFor  = flag.Duration("random-for", 0, "keep comparing random programs for this long")
	fuzzFrom = flag.Uint64("random-seed", 1, "the seed of the first random program")
	fuzzKeep = flag.String("random-keep", "", "a directory that keeps the random programs")
)

// TestRandomPrograms compares the interpreter with each tier of the compiler.
func TestRandomPrograms(t *testing.T) {
	const quickSeeds, methods, rounds = 2, 30, 600
	ways := []string{
		"-XX:-TieredCompilation -XX:CompileThresholdScaling=0.02",
		"-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.02",
		"-XX:CompileThresholdScaling=0.02 -XX:+DeoptimizeALot -XX:DeoptimizeALotInterval=997 -Xmn300k -XX:UseAVX=0",
		"-Xcomp -XX:CompileOnly=Random",
	}
	for seed, began := *fuzzFrom, time.Now(); seed < *fuzzFrom+quickSeeds || time.Since(began) < *fuzzFor; seed++ {
		class := fmt.Sprint("Random", seed)
		t.Run(class, func(t *testing.T) {
			directory := filepath.Join(t.TempDir(), class)
			if *fuzzKeep != "" {
				directory = filepath.Join(*fuzzKeep, class)
			}
			write(t, filepath.Join(directory, class+".java"), randomjava.Program(class, seed, methods, rounds))
			program := []string{"-cp", classesOf(t, directory), class}
			want := run(t, ajvm(t, append([]string{"-Xint"}, program...)...))
			if want.status != 0 || strings.Count(want.stdout, "\n") != methods {
				t.Fatalf("interpreted: %v", want)
			}
			for _, options := range ways {
				got := run(t, ajvm(t, slices.Concat(strings.Fields("-Xbatch -XX:+VerifyIR "+options), program)...))
				for i, line := range strings.Split(got.stdout, "\n") {
					if wanted := strings.Split(want.stdout, "\n")[i]; line != wanted {
						t.Errorf("%s: got %q, want %q\n%.1500s", options, line, wanted, got.stderr)
						break
					}
				}
			}
		})
	}
}
