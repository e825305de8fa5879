package test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// timing is the seconds that one case took on ajvm and on its peer.
type timing struct {
	name       string
	ours, peer float64
}

func (c timing) ratio() float64 { return c.ours / c.peer }

// medianTimings times some cases repeatedly, and keeps for each the pair with the median ratio.
func medianTimings(timeAll func() []timing) (medians []timing) {
	rounds := make([][]timing, *benchRounds)
	for i := range rounds {
		rounds[i] = timeAll()
	}
	for c := range rounds[0] {
		slices.SortFunc(rounds, func(a, b []timing) int { return cmp.Compare(a[c].ratio(), b[c].ratio()) })
		medians = append(medians, rounds[len(rounds)/2][c])
	}
	return medians
}

// timeSmallAndLarge shows each case at a tenth of its size and at ten times it, where a cost that grows faster than its job stands out.
func timeSmallAndLarge(t *testing.T, program string, timeAll func(t *testing.T, percent int) []timing) {
	t.Run(program, func(t *testing.T) {
		percent := must(strconv.Atoi(*benchScale))
		small := medianTimings(func() []timing { return timeAll(t, max(percent/10, 1)) })
		for i, large := range medianTimings(func() []timing { return timeAll(t, percent*10) }) {
			fmt.Printf("| %s | %s | %.1f | %.1f | %.1f | %.0f | %.0f | %.1f |\n", program, large.name,
				1e3*small[i].ours, 1e3*small[i].peer, small[i].ratio(), 1e3*large.ours, 1e3*large.peer, large.ratio())
		}
	})
}

func benchNatives(t *testing.T) {
	fmt.Println("| program | case | small: ajvm ms | HotSpot ms | ratio | large: ajvm ms | HotSpot ms | ratio |")
	programs := []string{"Filing", "Sockets", "Zipping", "Reflecting", "Traces", "Foreign", "Loading", "Services", "Faults", "Loops", "Library"}
	if feature(t) >= 25 {
		programs = append(programs, "jdk25/Newer")
	}
	for _, program := range programs {
		timeSmallAndLarge(t, program, func(t *testing.T, percent int) []timing { return timeCases(t, program, percent) })
	}
	timeSmallAndLarge(t, "source", timeSourceLauncher)
}

// timeCases runs a program that times itself, as Cases.java does.
func timeCases(t *testing.T, program string, percent int) (cases []timing) {
	source := filepath.Join(benchDirectory, "natives", program+".java")
	library := " " + libraryPath(t, "cc", benchDirectory+"/natives/foreign.c")
	peer := measureRun(t, true, false, *peerFlags+library, source, strconv.Itoa(percent))
	ours := measureRun(t, false, false, *benchFlags+library, source, strconv.Itoa(percent))
	if ours.stdout != peer.stdout {
		t.Fatal(firstDifference(ours.stdout, peer.stdout))
	}
	row := regexp.MustCompile(`(?m)^seconds (\S+) (\S+)$`)
	peerRows := row.FindAllStringSubmatch(peer.stderr, -1)
	for i, own := range row.FindAllStringSubmatch(ours.stderr, -1) {
		cases = append(cases, timing{own[1], must(strconv.ParseFloat(own[2], 64)), must(strconv.ParseFloat(peerRows[i][2], 64))})
	}
	return cases
}

// timeSourceLauncher runs a source file that no cache has seen, and then runs it again. It has a method for each percent.
func timeSourceLauncher(t *testing.T, percent int) []timing {
	text := fmt.Sprintf("// %v\nimport java.util.*;\nclass Script {\npublic static void main(String[] args) { System.out.println(m0(List.of(1))); }\n", time.Now())
	var methods strings.Builder
	for i := range percent {
		fmt.Fprintf(&methods, "static String m%d(List<Integer> list) { return list.stream().map(n -> n * %[1]d + \"!\").findFirst().orElse(\"\"); }\n", i)
	}
	file := write(t, filepath.Join(t.TempDir(), "Script.java"), text+methods.String()+"}\n")
	launch := func(peer bool, options string) float64 {
		return measureCommand(t, peer, append(strings.Fields(options), file)...).seconds
	}
	peer := launch(true, *peerFlags)
	return []timing{{"cold", launch(false, *benchFlags), peer}, {"cached", launch(false, *benchFlags), peer}}
}

// benchModel sets --memory=jmm beside -Xint, as whole processes.
func benchModel(t *testing.T) {
	fmt.Println("| program | --memory=jmm s | -Xint s | ratio |")
	row := func(source string, args ...string) {
		name := classIn(source)
		t.Run(name, func(t *testing.T) {
			c := medianTimings(func() []timing {
				modelled, host := measureRun(t, false, false, "--memory=jmm "+*benchFlags, source, args...), measureRun(t, false, false, "-Xint", source, args...)
				if modelled.stdout != host.stdout {
					t.Fatal(firstDifference(modelled.stdout, host.stdout))
				}
				return []timing{{name, modelled.seconds, host.seconds}}
			})[0]
			fmt.Printf("| %s | %.3f | %.3f | %.1f |\n", name, c.ours, c.peer, c.ratio())
		})
	}
	for _, source := range glob(programsDirectory + "/threads/*.java") {
		row(source)
	}
	for _, source := range glob(benchDirectory + "/threads/*.java") {
		row(source, strconv.Itoa(max(must(strconv.Atoi(*benchScale))/50, 1)))
	}
}
