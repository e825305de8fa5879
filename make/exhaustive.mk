.PHONY: test-exhaustive

# Compares check --exhaustive with litmus on every outcome of the JLS's tests, and litmus with and without --inside-library.
test-exhaustive: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -timeout 0 ./test -run 'Exhaustive|InsideLibrary' -all-explored
