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
	randomFor  = flag.Duration("random-for", 0, "keep comparing random programs for this long")
	randomSeed = flag.Uint64("random-seed", 1, "the seed of the first random program")
	randomKeep = flag.String("random-keep", "", "a directory that keeps the random programs")
)

// TestRandomPrograms compares the interpreter with each tier of the compiler.
func TestRandomPrograms(t *testing.T) {
	const quickSeeds, methods, rounds = 2, 30, 600
	ways := []string{
		"-XX:-TieredCompilation -XX:CompileThresholdScaling=0.02",
		"-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.02",
		"-XX:CompileThresholdScaling=0.02 -XX:+DeoptimizeALot -XX:DeoptimizeALotInterval=997 -Xmn300k -XX:UseAVX=0",
		"-Xcomp -XX:CompileOnly=Random",
		"-XX:CompileThresholdScaling=0.05 -XX:UseAVX=2",
	}
	for seed, began := *randomSeed, time.Now(); seed < *randomSeed+quickSeeds || time.Since(began) < *randomFor; seed++ {
		class := fmt.Sprint("Random", seed)
		t.Run(class, func(t *testing.T) {
			directory := filepath.Join(t.TempDir(), class)
			if *randomKeep != "" {
				directory = filepath.Join(*randomKeep, class)
			}
			write(t, filepath.Join(directory, class+".java"), randomjava.Program(class, seed, methods, rounds))
			program := []string{"-cp", classesOf(t, directory), class}
			want := run(t, ajvm(t, append([]string{"-Xint"}, program...)...))
			if want.status != 0 || strings.Count(want.stdout, "\n") != methods {
				t.Fatalf("interpreted: %v", want)
			}
			for _, options := range ways {
				got := run(t, ajvm(t, slices.Concat(strings.Fields("-Xbatch -XX:+VerifyIR "+options), program)...))
				if got.stdout != want.stdout {
					t.Errorf("%s: %s\n%.1500s", options, firstDifference(got.stdout, want.stdout), got.stderr)
				}
			}
		})
	}
}
