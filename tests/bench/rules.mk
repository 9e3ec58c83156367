# The benchmark programs, which need no GIMP.

PROGRAMS += partition-bench sweep-bench expansion-bench
TEST_PACKAGES += libpng-dev libjpeg-dev
PICTURE_FILE_CPPFLAGS = $(call package_cflags,libpng libjpeg)
LINT_CPPFLAGS += $(PICTURE_FILE_CPPFLAGS)

$(call objects,tests/bench/picture-file.c): CPPFLAGS += $(PICTURE_FILE_CPPFLAGS)

$(BIN)/partition-bench: $(call objects,$(addprefix tests/bench/,partition-bench.c picture-file.c \
                                                                picture-stack.c stopwatch.c)) $(ENGINE)
	@$(LINK) $(call package_libs,libpng libjpeg) $(ENGINE_LIBS)

$(BIN)/expansion-bench: $(call objects,$(addprefix tests/bench/,expansion-bench.c picture-file.c \
                                                                stopwatch.c)) $(ENGINE)
	@$(LINK) $(call package_libs,libpng libjpeg) $(ENGINE_LIBS)

$(BIN)/sweep-bench: $(call objects,tests/bench/sweep-bench.c tests/bench/stopwatch.c) $(ENGINE)
	@$(LINK) $(ENGINE_LIBS)

BENCH_PACKAGES := python3-opencv python3-matplotlib python3-skimage mate-backgrounds
LINT_PACKAGES += python3-numpy

.PHONY: bench paper lint-bench

# `make bench ARGS=--help` lists the options.
bench: $(BIN)/partition-bench $(BIN)/sweep-bench $(BIN)/expansion-bench $(MODULES)
	@$(PACKAGES) install $(BENCH_PACKAGES)
	@/usr/bin/python3 tests/bench/bench.py --programs=$(BIN) $(ARGS)

# The comparison of Ivanovska et al. 2011, on this machine.
paper:
	@$(MAKE) bench ARGS='--section paper_sweeps --section paper_methods $(ARGS)'

lint: lint-bench
lint-bench:
	@$(PACKAGES) install $(LINT_PACKAGES)
	@mypy --strict tests/bench
