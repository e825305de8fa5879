.PHONY: soak

# Runs all four collectors at once for DURATION, each on SHARE percent of a core, and checks that they use no more and more of anything.
soak: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestSoak -soak $(or $(DURATION),30m) -soak-share $(or $(SHARE),10)

.PHONY: fuzz

# Runs each fuzz target for FUZZTIME. RUN selects some, as in RUN=Log.
fuzz: jdk
	@grep -r --include='*_test.go' -o '^func Fuzz\w*$(RUN)\w*' . | while IFS=': ' read -r file _ target; do \
		echo "$$target in $${file%/*}"; \
		JAVA_HOME="$(JDK)" go test "$${file%/*}" -run NONE -fuzz "^$$target\$$" -fuzztime $(or $(FUZZTIME),20s) -fuzzminimizetime 5x || exit; \
	done
