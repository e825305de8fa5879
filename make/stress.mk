.PHONY: soak

# Runs all four collectors at once for DURATION, each on SHARE percent of a core, and checks that they use no more and more of anything.
soak: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestSoak -soak $(or $(DURATION),30m) -soak-share $(or $(SHARE),10)
