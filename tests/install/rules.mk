# Installs from a clone, the source archive and the Debian package, and runs what was installed.

GIMP_TEST_PACKAGES += git dpkg-dev

.PHONY: install-tests
install-tests:
	@$(WITH_GIMP) tests/install/test-install
