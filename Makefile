export CGO_ENABLED := 0

LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
# The JDK that the jdk target found. It is read by the shell, once that target has run.
JDK = $$(cat bin/java-home)

.PHONY: build demo test test-long lint clean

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

lint:
	GOBIN="$(CURDIR)/bin" go install $(LINTER)
	bin/golangci-lint run ./...
	go vet ./...

clean:
	rm -rf bin

# The long suites and the benchmarks, and what installs the tools that all of these need.
include make/*.mk
