.PHONY: test-random test-software test-releases

# Compares the interpreter with the compiler's tiers on random programs, from a new seed each time.
test-random: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestRandomPrograms -random-for 1h -random-seed "$$(date +%s)"

# Runs other people's programs on ajvm and on HotSpot. RUN selects some, as in RUN=Clojure.
test-software: build jdk
	@$(call jars,test/software/testdata,software) -Dmdep.stripVersion
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test/software -run "$(RUN)" -jars "$(CURDIR)/bin/software" -ajvm "$(CURDIR)/bin/ajvm"

test-releases: test-on-21 test-on-25

# Runs the whole-program tests and the census of natives on another release of the class library.
test-on-%: bin/jdk-% cc
	JAVA_HOME="$$(readlink -f $<)" go test -count=1 -timeout 30m ./engine ./test
