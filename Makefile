export CGO_ENABLED := 0

LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
# The JDK that the jdk target found. It is read by the shell, once that target has run.
JDK = $$(cat bin/java-home)

.PHONY: build demo test test-long lint jdk clean

build:
	go build -o bin/ajvm ./cmd/ajvm

demo: build jdk
	"$(JDK)/bin/javac" -d bin/examples examples/*.java
	bin/ajvm --java-home "$(JDK)" -Xmx32m -Xlog:gc,safepoint+late:stdout:uptime -cp bin/examples Bank
	bin/ajvm litmus examples/MessagePassing.litmus --explain '1:data=0; 1:ready=1'
	bin/ajvm check --java-home "$(JDK)" --races=off -cp bin/examples LazySettings; test $$? = 1

# Go's test cache cannot see that package test runs a binary built from the sources.
test: jdk cc
	JAVA_HOME="$(JDK)" go test -count=1 -timeout 12m ./...

test-long: jdk cc
	JAVA_HOME="$(JDK)" go test -count=1 -timeout 0 ./test -long
	JAVA_HOME="$(JDK)" go test -count=10 -timeout 0 ./test -run 'TestPrograms/(mixed|compiled)$$/(threads|gc|system)'

.PHONY: bench
# Times whole programs beside HotSpot. RUN is compute, threads, gc, startup or scale; FLAGS and PEER_FLAGS are options of the two VMs.
bench: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 1h ./test -run "TestBenchmarks/$(RUN)" -measure \
		-flags "$(FLAGS)" -peer-flags "$(PEER_FLAGS)" -scale $(or $(SCALE),100)

.PHONY: test-random
# Compares the interpreter with the compiler's tiers on random programs, from a new seed each time.
test-random: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestRandomPrograms -random-for 1h -random-seed "$$(date +%s)"

.PHONY: test-page test-readers test-pause-times bench-reports

# Installs Debian's package $(2) unless the program $(1) is on PATH.
need = command -v $(1) > /dev/null || { \
	command -v apt-get > /dev/null || { echo "This target needs $(1) on PATH." >&2; exit 1; }; \
	[ "$$(id -u)" = 0 ] || as_root=sudo; \
	$$as_root apt-get update && $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(2); }
CHROMIUM ?= chromium

test-page:
	@$(call need,$(CHROMIUM),chromium)
	go test -count=1 ./safepoint/report -run TestPageInABrowser -browser "$(CHROMIUM)"

test-readers: jdk
	@$(call need,mvn,maven)
	JAVA_HOME="$(JDK)" mvn -B -q -f test/testdata/readers/pom.xml -DoutputDirectory="$(CURDIR)/bin/readers" \
		org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestReaders -readers "$(CURDIR)/bin/readers"

test-pause-times: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestLoggedTimesAreWhatAThreadSees -pause-times

.PHONY: cc test-software

# The test of JNI builds a library. ajvm itself needs no C compiler.
cc:
	@$(call need,cc,gcc libc6-dev)

# Runs other people's programs on ajvm and on HotSpot. RUN selects some, as in RUN=Clojure.
test-software: build jdk
	@$(call need,mvn,maven)
	JAVA_HOME="$(JDK)" mvn -B -q -f test/software/testdata/pom.xml -DoutputDirectory="$(CURDIR)/bin/software" -Dmdep.stripVersion \
		org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test/software -run "$(RUN)" -jars "$(CURDIR)/bin/software" -ajvm "$(CURDIR)/bin/ajvm"

bench-reports:
	go test ./safepoint/report -run '^$$' -bench Gigabyte -benchtime 1x

lint:
	GOBIN="$(CURDIR)/bin" go install $(LINTER)
	bin/golangci-lint run ./...
	go vet ./...

.PHONY: test-releases

test-releases: test-on-21 test-on-25

# Runs the whole-program tests and the census of natives on another release of the class library.
test-on-%: bin/jdk-% cc
	JAVA_HOME="$$(readlink -f $<)" go test -count=1 -timeout 30m ./engine ./test

# A link to the JDK in JAVA21_HOME or JAVA25_HOME, or to the distribution's, or else to one that micromamba installs.
.PRECIOUS: bin/jdk-%
bin/jdk-%:
	@mkdir -p bin; for home in "$(JAVA$*_HOME)" /usr/lib/jvm/*; do \
		if [ -x "$$home/bin/javac" ] && grep -qs '^JAVA_VERSION="$*[."]' "$$home/release"; then ln -sfn "$$home" $@; exit; fi; \
	done; \
	command -v micromamba > /dev/null || { echo "This target needs a JDK $*. Set JAVA$*_HOME, or install micromamba." >&2; exit 1; }; \
	micromamba create -y -q -p "$(CURDIR)/bin/conda-$*" -c conda-forge openjdk=$* && ln -sfn conda-$*/lib/jvm $@

# Looks at JAVA_HOME, the javac on PATH and the distribution's directory, and installs a JDK 17 if none is one.
jdk:
	@find17() { \
		for home in "$$JAVA_HOME" "$$(dirname "$$(dirname "$$(readlink -f "$$(command -v javac)")")")" /usr/lib/jvm/*; do \
			if [ -x "$$home/bin/javac" ] && grep -qs '^JAVA_VERSION="17[."]' "$$home/release"; then \
				echo "$$home" > bin/java-home; return; \
			fi; \
		done; false; \
	}; \
	mkdir -p bin; find17 && exit; \
	command -v apt-get > /dev/null || { echo "ajvm needs a JDK 17. Install one and set JAVA_HOME." >&2; exit 1; }; \
	echo "No JDK 17 was found. Installing openjdk-17-jdk-headless with apt-get."; \
	[ "$$(id -u)" = 0 ] || as_root=sudo; \
	$$as_root apt-get update && $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y openjdk-17-jdk-headless && find17

clean:
	rm -rf bin

.PHONY: compare-jcstress test-model bench-litmus

# Runs jcstress on HotSpot, checks that ajvm lists every outcome that it sees, and prints both tools' figures.
compare-jcstress: jdk
	@$(call need,mvn,maven)
	JAVA_HOME="$(JDK)" mvn -B -q -f test/testdata/litmus/pom.xml -DoutputDirectory="$(CURDIR)/bin/jcstress" \
		org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestJcstressSeesOnlyWhatWeList -jcstress "$(CURDIR)/bin/jcstress"

# Checks small tests over JCTools, Guava and Caffeine, written for JUnit 4 and 5.
.PHONY: test-check-libraries
test-check-libraries: jdk
	@$(call need,mvn,maven)
	JAVA_HOME="$(JDK)" mvn -B -q -f test/testdata/check/libraries/pom.xml -DoutputDirectory="$(CURDIR)/bin/check-libraries" \
		org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestCheckRunsJUnitTestsOfLibraries -check-libraries "$(CURDIR)/bin/check-libraries"

test-model:
	go test -count=1 ./jmm/litmus/herd -run TestTheExplorerAgreesWithTheAxioms -programs 20000

bench-litmus:
	go test ./jmm/litmus/herd -run NONE -bench Corpora

include $(wildcard make/*.mk)
