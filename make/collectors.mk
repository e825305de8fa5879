.PHONY: bench-collectors bench-live-heap

# Times the gc benchmarks beside HotSpot's G1, its G1 at ajvm's pause target, and its ZGC.
bench-collectors:
	$(MAKE) bench RUN=gc
	$(MAKE) bench RUN=gc PEER_FLAGS=-XX:MaxGCPauseMillis=5
	$(MAKE) bench RUN=gc PEER_FLAGS=-XX:+UseZGC

bench-live-heap: jdk
	JAVA_HOME="$(JDK)" go test -count=1 -v ./test -run TestYoungPausesBesideLiveHeaps -measure
