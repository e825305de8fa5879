.PHONY: test-page test-readers test-pause-times bench-reports

CHROMIUM ?= chromium

test-page:
	@$(call need,$(CHROMIUM),chromium)
	go test -count=1 ./safepoint/report -run TestPageInABrowser -browser "$(CHROMIUM)"

test-readers: jdk
	@$(call jars,test/testdata/readers,readers)
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestReaders -readers "$(CURDIR)/bin/readers"

test-pause-times: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestLoggedTimesAreWhatAThreadSees -pause-times

bench-reports:
	go test ./safepoint/report -run '^$$' -bench Gigabyte -benchtime 1x
