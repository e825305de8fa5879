.PHONY: test-check test-check-twins test-check-junit test-check-libraries

test-check: test-check-twins test-check-junit test-check-libraries

# Checks every buggy program over the class library and its correct twin, on the oldest JDK and the newest.
test-check-twins: jdk bin/jdk-25
	for home in "$(JDK)" "$$(readlink -f bin/jdk-25)"; do \
		JAVA_HOME="$$home" go test -count=1 -timeout 0 ./test -run "TestCheckTellsTwinsApart|TestCheckFindsEachBug" -long || exit; \
	done

# Checks each form of test, with the oldest releases of JUnit that are supported and with later ones.
test-check-junit: jdk
	@$(call jars,test/testdata/check/junit,check-junit/5.8.2) -Dfour=4.12 -Djupiter=5.8.2
	@$(call jars,test/testdata/check/junit,check-junit/5.13.4) -Dfour=4.13.2 -Djupiter=5.13.4
	@$(call jars,test/testdata/check/junit,check-junit/6.0.0) -Dfour=4.13.2 -Djupiter=6.0.0
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestCheckRunsEachFormOfJUnitTest -long -check-junit "$(CURDIR)/bin/check-junit"

# Checks small tests over JCTools, Guava and Caffeine, written for JUnit 4 and 5.
test-check-libraries: jdk
	@$(call jars,test/testdata/check/libraries,check-libraries)
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestCheckRunsJUnitTestsOfLibraries -check-libraries "$(CURDIR)/bin/check-libraries"

.PHONY: compare-fray bench-check

# Fray needs a JDK whose classes it has instrumented.
FRAY_LINKER = $$(ls jars/asm*.jar jars/kotlin*.jar jars/fray-runtime.jar jars/fray-instrumentation-base.jar jars/fray-instrumentation-jdk.jar | paste -sd:)
bin/fray/libjvmti.so: test/testdata/check/fray/pom.xml | jdk bin/jdk-25
	rm -rf bin/fray
	@$(call jars,test/testdata/check/fray,fray/jars) -Dmdep.stripVersion
	cd bin/fray && ../jdk-25/bin/jlink -J-javaagent:jars/fray-instrumentation-jdk.jar -J--module-path=$(FRAY_LINKER) -J--class-path=$(FRAY_LINKER) \
		-J--add-modules=org.pastalab.fray.instrumentation.jdk --fray-instrumentation --output=java \
		--add-modules=java.instrument,java.logging,java.management,java.rmi,jdk.unsupported
	cd bin/fray && ../jdk-25/bin/jar xf jars/fray-jvmti-*.jar libjvmti.so && touch libjvmti.so

# Runs ajvm check and Fray on the same programs and JDK. RUN selects programs, and BUDGET is each search's time.
compare-fray: bin/fray/libjvmti.so
	cd test && JAVA_HOME="$$(readlink -f ../bin/jdk-25)" go test -count=1 -timeout 0 -run "TestCheckBesideFray/$(RUN)" \
		-fray "$(CURDIR)/bin/fray" -fray-budget $(or $(BUDGET),5s)

bench-check: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 0 ./test -run TestCheckIsFastAndItsMemoryFlat -long -check-speed
