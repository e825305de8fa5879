.PHONY: vet-arm64 test-arm64

# Cross-compiles and vets everything for linux/arm64.
vet-arm64:
	GOARCH=arm64 go vet ./...

ARM64_ROOT := $(CURDIR)/bin/arm64-root
ARM64_JDK := $(ARM64_ROOT)/usr/lib/jvm/java-17-openjdk-arm64

# Runs programs on an arm64 build under qemu. RUN selects the groups, as in RUN=gc.
test-arm64: jdk $(ARM64_JDK)
	@$(call need,qemu-aarch64,qemu-user)
	@$(call need,aarch64-linux-gnu-gcc,gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
	JAVA_HOME="$(JDK)" GOARCH=arm64 go test -exec qemu-aarch64 -timeout 1h ./heap/mem ./engine/strictmath
	JAVA_HOME="$(JDK)" QEMU_LD_PREFIX="$(ARM64_ROOT)" go test -count=1 -v -timeout 1h ./test -arm64-jdk "$(ARM64_JDK)" \
		-run 'TestPrograms/^mixed$$/^($(or $(RUN),lang|threads))$$|TestJNI'

# Unpacks Debian's arm64 C library and JDK. apt gets a state of its own, so the machine's packages stay as they are.
$(ARM64_JDK):
	@command -v apt-get > /dev/null || { echo "This target needs apt-get, to fetch an arm64 JDK." >&2; exit 1; }
	set -e; work="$(ARM64_ROOT).new"; rm -rf "$$work"; mkdir -p "$$work/apt/lists/partial"; cd "$$work/apt"; touch status; \
	apt="apt-get -q -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State=$$PWD -o Dir::State::status=$$PWD/status -o Dir::Cache=$$PWD"; \
	$$apt update; $$apt download libc6 openjdk-17-jre-headless; \
	for package in *.deb; do dpkg-deb -x "$$package" ..; done; cd ..; rm -rf apt; \
	find . -lname '/*' | while read -r link; do \
		target="$$(readlink "$$link")"; [ ! -e ".$$target" ] || ln -sfnr ".$$target" "$$link"; \
	done; \
	rm -rf "$(ARM64_ROOT)"; mv "$$work" "$(ARM64_ROOT)"
