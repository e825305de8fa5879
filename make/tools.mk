.PHONY: cc jdk

# Installs Debian's packages $(1), or without apt-get fails with the words $(2).
install = { command -v apt-get > /dev/null || { echo "$(2)" >&2; exit 1; }; \
	echo "Installing $(1) with apt-get."; \
	[ "$$(id -u)" = 0 ] || as_root=sudo; \
	$$as_root apt-get update && $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(1); }

# Installs the packages $(2) unless the program $(1) is on PATH.
need = command -v $(1) > /dev/null || $(call install,$(2),This target needs $(1) on PATH.)

# Copies the dependencies of the pom.xml in $(1) to bin/$(2). Options of Maven may follow the call.
jars = $(call need,mvn,maven); JAVA_HOME="$(JDK)" mvn -B -q -f $(1)/pom.xml -DoutputDirectory="$(CURDIR)/bin/$(2)" \
	org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies

# The test of JNI builds a library. ajvm itself needs no C compiler.
cc:
	@$(call need,cc,gcc libc6-dev)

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
	mkdir -p bin; find17 || { $(call install,openjdk-17-jdk-headless,ajvm needs a JDK 17. Install one and set JAVA_HOME.) && find17; }
