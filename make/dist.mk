.PHONY: dist test-dist

# Builds a tarball and a .deb in bin/dist, for this processor or for GOARCH.
dist:
	@$(call need,dpkg-deb,dpkg)
	packaging/build bin/dist

# Installs ajvm from each of them and with go install, and uses it. Only committed work is cloned for the last.
test-dist: dist jdk
	@$(call need,zsh,zsh)
	@$(call need,fish,fish)
	@$(call need,script,bsdutils)
	JAVA_HOME="$(JDK)" go test -count=1 -v -timeout 30m ./test -run 'TestInstalled|TestShellsComplete' -dist "$(CURDIR)/bin/dist"
