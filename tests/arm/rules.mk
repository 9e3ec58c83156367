# `make test-aarch64 [T=NAME]`: the engine's tests, cross-compiled and run under qemu-user.

ARM := aarch64-linux-gnu
ARM_ROOT := $(CURDIR)/build/aarch64-sysroot
ARM_LIBS := $(ARM_ROOT)/usr/lib/$(ARM)

$(ARM_LIBS)/libglib-2.0.so:
	@tests/arm/sysroot '$(ARM_ROOT)'

.PHONY: test-aarch64
test-aarch64: $(ARM_LIBS)/libglib-2.0.so
	@$(PACKAGES) install gcc-$(ARM) libc6-dev-arm64-cross qemu-user
	@PKG_CONFIG_LIBDIR='$(ARM_LIBS)/pkgconfig' PKG_CONFIG_SYSROOT_DIR='$(ARM_ROOT)' \
	    tests/setup/tally "$(MAKE) $(JOBS) run-unit TOOLCHAIN=aarch64 VARIANT=strict MODULES= \
	    CC=$(ARM)-gcc AR=$(ARM)-ar LDFLAGS=-Wl,-rpath-link,$(ARM_LIBS) \
	    SKIPPED_TESTS='$(notdir $(DRIVER_TESTS)) test-runner' \
	    EMULATOR='qemu-aarch64 -L /usr/$(ARM) -E LD_LIBRARY_PATH=$(ARM_LIBS)'"
