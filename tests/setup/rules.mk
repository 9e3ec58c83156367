# Checks for Debian packages, and installs them for the goals that may.

PACKAGES := $(if $(wildcard /etc/debian_version),tests/setup/packages,true)
INSTALL_WITH_GIMP := $(if $(WITH_GIMP),tests/setup/tree,$(PACKAGES)) install

.PHONY: packages setup setup-gimp

packages:
ifneq ($(filter bench run-unit $(PROGRAMS:%=build/%),$(MAKECMDGOALS)),)
	@$(PACKAGES) install $(BUILD_PACKAGES) $(TEST_PACKAGES)
else
	@$(PACKAGES) check $(BUILD_PACKAGES) $(if $(filter plug-in,$(MAKECMDGOALS)),$(GIMP_PACKAGES))
endif

setup-gimp:
	@$(INSTALL_WITH_GIMP) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(GIMP_PACKAGES)

setup:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(INSTALL_WITH_GIMP) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(GIMP_PACKAGES) $(GIMP_TEST_PACKAGES)
