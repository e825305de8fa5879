.PHONY: compare-jcstress test-model test-exhaustive bench-litmus

# Runs jcstress on HotSpot, checks that ajvm lists every outcome that it sees, and prints both tools' figures.
compare-jcstress: jdk
	@$(call jars,test/testdata/litmus,jcstress)
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestJcstressSeesOnlyWhatWeList -jcstress "$(CURDIR)/bin/jcstress"

test-model:
	go test -count=1 ./jmm/litmus/herd -run TestTheExplorerAgreesWithTheAxioms -programs 20000

bench-litmus:
	go test ./jmm/litmus/herd -run NONE -bench Corpora

# Compares check --exhaustive with litmus on every outcome of the JLS's tests, and litmus with and without --inside-library.
test-exhaustive: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -timeout 0 ./test -run 'Exhaustive|InsideLibrary' -all-explored
