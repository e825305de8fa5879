.PHONY: bench

# Times whole programs beside HotSpot. RUN is compute, threads, gc, startup, natives, api, model or scale;
# FLAGS and PEER_FLAGS are options of the two VMs.
bench: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 1h ./test -run "TestBenchmarks/$(RUN)" -measure \
		-flags "$(FLAGS)" -peer-flags "$(PEER_FLAGS)" -scale $(or $(SCALE),100) -rounds $(or $(ROUNDS),3)
