package herd

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t testing.TB, source string, options explore.Options) *litmus.Report {
	t.Helper()
	test, err := Parse("t.litmus", source)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, source)
	}
	return must(test.Run(t.Context(), options))
}

func idsOf(r *litmus.Report) (ids []string) {
	for _, o := range r.Outcomes {
		ids = append(ids, o.ID)
	}
	return ids
}

func sources(folder string) (texts []string) {
	for _, path := range must(filepath.Glob("testdata/" + folder + "/*.litmus")) {
		texts = append(texts, string(must(os.ReadFile(path))))
	}
	return texts
}

func TestOutputIsHerd7s(t *testing.T) {
	t.Parallel()
	// herd7 counts its own choices, of which there are more.
	counts := regexp.MustCompile(`(?m)^Positive: .*\n| \d+ \d+$`)
	for _, folder := range []string{"corpus", "scale"} {
		expected := counts.ReplaceAllString(string(must(os.ReadFile("testdata/"+folder+"/expected.txt"))), "")
		blocks := strings.SplitAfter(expected, "\n\n")
		for i, source := range sources(folder) {
			if got := counts.ReplaceAllString(run(t, source, explore.Options{Cores: explore.IdleCores(3)}).Herd(), ""); got != blocks[i] {
				t.Errorf("got:\n%.600s\nwant:\n%.600s", got, blocks[i])
			}
		}
	}
}

func TestMoreCoresFindTheSameExecutions(t *testing.T) {
	t.Parallel()
	for _, source := range sources("scale") {
		if alone, helped := run(t, source, explore.Options{}), run(t, source, explore.Options{Cores: explore.IdleCores(5)}); alone.JSON() != helped.JSON() {
			t.Errorf("%s differs", alone.Test)
		}
	}
}

func twoThreads(first, second, question string) string {
	return "Java T\n{ 0:X=x; 0:Y=y; 1:X=x; 1:Y=y; }\nThread0 { " + first + " }\nThread1 { " + second + " }\n" + question
}

func TestConditions(t *testing.T) {
	t.Parallel()
	const both = `exists (0:a=1 /\ 1:b=1)`
	for name, c := range map[string]struct {
		source    string
		reachable bool
	}{
		"opaque reads are coherent":     {twoThreads("X.setOpaque(1);", "int a = X.getOpaque(); int b = X.getOpaque();", `exists (1:a=1 /\ 1:b=0)`), false},
		"even those of a plain write":   {twoThreads("X.set(1);", "int a = X.getOpaque(); int b = X.getOpaque();", `exists (1:a=1 /\ 1:b=0)`), false},
		"names and comments as in Java": {twoThreads("/*/ one */ X.set(1);", "int\u00a0größe = X.get(); // two\n", `exists (1:größe=1)`), true},
		"plain reads are not":           {twoThreads("X.setOpaque(1);", "int a = X.get(); int b = X.get();", `exists (1:a=1 /\ 1:b=0)`), true},
		"no copy out of thin air":       {twoThreads("int a = X.get(); Y.set(a);", "int b = Y.get(); X.set(b);", both), false},
		"no guarded store of thin air":  {twoThreads("int a = X.get(); if (a) Y.set(1);", "int b = Y.get(); if (b) X.set(1);", both), false},
		"a false dependency is none":    {twoThreads("int a = X.get(); Y.set(1 + a * a - a);", "int b = Y.get(); X.set(b);", both), true},
		"a filter drops executions":     {twoThreads("int a = X.get();", "X.set(1); int b = 1;", "filter (0:a=0) "+both), false},
	} {
		if got := run(t, c.source, explore.Options{}).Condition.Holds > 0; got != c.reachable {
			t.Errorf("%s: reachable is %v", name, got)
		}
	}
}

const storeBuffering = `Java SB
{ 0:X=x; 0:Y=y; 1:X=x; 1:Y=y; }
Thread0 { X.set(1);
  int a = Y.get(); }
Thread1 { Y.set(1); int b = X.get(); }
~exists (0:a=0 /\ 1:b=0)`

func TestAWeakOutcomeIsMarkedAndExplained(t *testing.T) {
	t.Parallel()
	r := run(t, storeBuffering, explore.Options{Explain: func(id string) bool { return id == "0:a=0; 1:b=0;" }})
	for i, o := range r.Outcomes {
		if o.Weak != (i == 0) || (o.Expect == litmus.Forbidden) != (i == 0) {
			t.Errorf("outcome %d is %+v", i, o)
		}
	}
	if table := r.Table(); !r.Failed() || !strings.HasPrefix(table, "[FAILED] SB\n") {
		t.Error(table)
	}
	if story := litmus.Story(r.Test, r.Explained()[0]); !strings.Contains(story, "t.litmus:5  plain read x = 0, which sees the initial value and misses step 1") {
		t.Error(story)
	}
	decoder, err := xml.NewDecoder(strings.NewReader(litmus.Graph("<&>", r.Explained()[0]))), error(nil)
	for err == nil {
		_, err = decoder.Token()
	}
	if !errors.Is(err, io.EOF) {
		t.Error("the graph is not well formed:", err)
	}
	if ids := idsOf(run(t, storeBuffering, explore.Options{SequentialOnly: true})); !slices.Equal(ids, idsOf(r)[1:]) {
		t.Errorf("sequential consistency allows %q", ids)
	}
}

func TestACutSearchSaysSo(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range []*litmus.Report{
		must(must(Parse("", sources("scale")[1])).Run(ctx, explore.Options{})), run(t, storeBuffering, explore.Options{MaxActions: 1}),
	} {
		if !strings.Contains(r.JSON(), `"complete":false`) || !strings.Contains(r.Herd(), "incomplete") || !strings.HasPrefix(r.Table(), "[INCOMPLETE]") {
			t.Errorf("%.300s", r.Table())
		}
	}
}

// countdown is a context that ends at some look at it.
type countdown struct {
	context.Context
	cancel func()
	looks  int
}

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestASearchMayBeCutAtAnyPoint(t *testing.T) {
	t.Parallel()
	source := twoThreads("X.setOpaque(1);"+strings.Repeat(" releaseFence();", 12), "X.setOpaque(2); int a = X.getOpaque(); int b = X.getOpaque();", "exists (1:a=1 /\\ 1:b=1)")
	all := idsOf(run(t, source, explore.Options{}))
	for looks := range 20 {
		ctx, cancel := context.WithCancel(t.Context())
		r, err := must(Parse("", source)).Run(&countdown{ctx, cancel, looks}, explore.Options{})
		if cancel(); err != nil {
			t.Fatalf("after %d looks: %.300v", looks, err)
		}
		if ids := idsOf(r); slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(all, id) }) || r.Cut == "" && len(ids) < len(all) {
			t.Errorf("after %d looks: %s", looks, r.Table())
		}
	}
}

func TestDivisionByZeroIsAnError(t *testing.T) {
	t.Parallel()
	r := run(t, twoThreads("X.set(1);", "int a = 1 / X.get();", "exists (1:a=1)"), explore.Options{})
	if len(r.Outcomes) != 1 || len(r.Errors) != 1 || r.Errors[0].ID != "division by zero at t.litmus:4" {
		t.Error(r.Table())
	}
}

func TestFaultsAreLocated(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"X86 T":                                            `f:1:1: a test starts with "Java"`,
		twoThreads("X.put(1);", "", ""):                    `f:3:13: herd7's syntax has no method "put"`,
		twoThreads("", "Z.set(1);", ""):                    "f:4:11: the first block does not bind 1:Z",
		twoThreads("X.set(4294967296);", "", ""):           "f:3:17: expected a 32-bit integer",
		twoThreads("X.set(1)", "", ""):                     `f:3:20: expected ";", found "}"`,
		twoThreads("", "", "exists (2:a=0)"):               "f:5:9: there is no thread 2",
		twoThreads("", "", "exists (1:a=0)"):               `f:5:11: the thread has no local "a"`,
		twoThreads(strings.Repeat("{", 1_000_000), "", ""): "nested more than",
	} {
		if _, err := Parse("f", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDamagedTestsRunOrAreRefused(t *testing.T) {
	t.Parallel()
	random, corpus, refused := rand.New(rand.NewPCG(1, 2)), sources("corpus"), 0
	for range 3000 {
		source := corpus[random.IntN(len(corpus))]
		cut := random.IntN(len(source))
		source = source[:cut] + source[max(0, min(len(source), cut+random.IntN(24)-8)):]
		if test, err := Parse("f", source); err == nil {
			must(test.Run(t.Context(), explore.Options{}))
		} else if fault, is := errors.AsType[*SyntaxError](err); is && fault.Line > 0 && fault.Column > 0 {
			refused++
		} else {
			t.Fatal(err)
		}
	}
	if refused < 1000 {
		t.Errorf("only %d were refused", refused)
	}
}

func TestTheClassicShapesPass(t *testing.T) {
	t.Parallel()
	tests := must(Classic())
	if len(tests) == 0 {
		t.Fatal("there are none")
	}
	for _, test := range tests {
		if r := must(test.Run(t.Context(), explore.Options{})); r.Failed() || len(r.Outcomes) == 0 {
			t.Error(r.Table())
		}
	}
}

func BenchmarkCorpora(b *testing.B) {
	for _, folder := range []string{"corpus", "scale"} {
		b.Run(folder, func(b *testing.B) {
			for texts := sources(folder); b.Loop(); {
				for _, source := range texts {
					run(b, source, explore.Options{})
				}
			}
		})
	}
}
