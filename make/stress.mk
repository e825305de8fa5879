.PHONY: soak

# Runs all four collectors at once for DURATION, each on SHARE percent of a core, and checks that their use of memory, descriptors and threads is flat.
soak: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestSoak -soak $(or $(DURATION),30m) -soak-share $(or $(SHARE),10)

.PHONY: fuzz

# Runs each fuzz target for FUZZTIME. RUN selects some, as in RUN=Log.
fuzz: jdk
	@grep -r --include='*_test.go' -o '^func Fuzz\w*$(RUN)\w*' . | while IFS=': ' read -r file _ target; do \
		echo "$$target in $${file%/*}"; \
		JAVA_HOME="$(JDK)" go test "$${file%/*}" -run NONE -fuzz "^$$target\$$" -fuzztime $(or $(FUZZTIME),20s) -fuzzminimizetime 5x || exit; \
	done

.PHONY: test-race

# Of the whole-program tests, it runs those that keep several goroutines busy, on a launcher that has the detector too.
RACING := Soak|Embedded|VMs|Signals|Logs|Ending|Quit|JNI|Programs/(mixed|serial|parallel|cms|eight-cores)$$/(threads|gc|loader|system)
test-race: export CGO_ENABLED := 1
test-race: export GORACE := suppressions=$(CURDIR)/test/testdata/races.txt
test-race: jdk cc
	JAVA_HOME="$(JDK)" go test -race -count=1 -timeout 1h $$(go list ./... | grep -v '/test$$')
	JAVA_HOME="$(JDK)" go test -race -count=1 -timeout 1h ./test -run '$(RACING)'
