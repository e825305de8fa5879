.PHONY: compare-jcstress compare-herd7 test-model test-exhaustive bench-litmus

# Runs jcstress on HotSpot, checks that ajvm lists every outcome that it sees, and prints both tools' figures.
compare-jcstress: jdk
	@$(call jars,test/testdata/litmus,jcstress)
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestJcstressSeesOnlyWhatWeList -jcstress "$(CURDIR)/bin/jcstress"

# Checks that herd7 lists the same states, and prints both tools' times. It ships no model of Java, so MODEL is your copy of jam21.cat.
compare-herd7:
	@[ -f "$(MODEL)" ] || { echo "Set MODEL to the path of jam21.cat; see docs/litmus.md." >&2; exit 1; }
	@$(call need,herd7,herdtools7)
	cd test && go test -count=1 -timeout 0 -run TestLitmusBesideHerd7 -herd7-model "$(abspath $(MODEL))" -herd7-budget $(or $(BUDGET),20s)

test-model:
	go test -count=1 ./jmm/litmus/herd -run TestTheExplorerAgreesWithTheAxioms -programs 20000

bench-litmus:
	go test ./jmm/litmus/herd -run NONE -bench Corpora

# Compares check --exhaustive with litmus on every outcome of the JLS's tests, and litmus with and without --inside-library.
test-exhaustive: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -timeout 0 ./test -run 'Exhaustive|InsideLibrary' -all-explored
