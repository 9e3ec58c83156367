# One run of make builds one variant with one toolchain, into its own folder under build/.
#
# A folder with needs of its own has a rules.mk, which may use
#   BIN       the folder of this variant's programs and modules; objects go under $(BIN)/obj
#   ENGINE    the static library of everything that needs GLib alone; link it with ENGINE_LIBS
#   objects   $(call objects,SOURCES) names their object files; set CPPFLAGS on those for more flags
#   LINK      links the target from the objects and archives among its prerequisites
# and may append to
#   MODULES           loadable modules in $(BIN), built and installed beside each program
#   PROGRAMS          names of programs in $(BIN) that `make build/NAME` copies out
#   BUILD_PACKAGES    Debian packages that building the product needs
#   TEST_PACKAGES     Debian packages that the tests and the benchmark need as well
#   LINT_PACKAGES     Debian packages that `make lint` needs as well
#   LINT_CPPFLAGS     flags that clang-tidy needs to read the folder's sources

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

VERSION := 1.0.0

VARIANT := release
FLAGS_release :=
FLAGS_strict := -Werror
FLAGS_sanitize := -Werror -O1 -fsanitize=address,undefined -fno-sanitize-recover=all \
                  -fno-omit-frame-pointer

TOOLCHAIN := $(shell . /etc/os-release && echo $$ID$$VERSION_ID)
BIN := build/$(TOOLCHAIN)-$(VARIANT)
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# Other projects' headers are system headers, so that their warnings are not ours.
package_cflags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1))
package_libs = $(shell pkg-config --libs $1)
objects = $(patsubst %.c,$(BIN)/obj/%.o,$1)

ENGINE_CPPFLAGS = -Iplugin -Ishaders $(call package_cflags,gmodule-no-export-2.0)
ENGINE_LIBS = $(call package_libs,gmodule-no-export-2.0) -lm
ALL_CFLAGS = -std=gnu11 -O3 -g -fPIC -fopenmp -fno-trapping-math -fno-math-errno \
             -ffp-contract=fast -Wall -Wextra $(FLAGS_$(VARIANT)) $(CFLAGS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^)

ENGINE := $(BIN)/libmdl.a
ENGINE_SOURCES := $(filter-out plugin/bridge/% plugin/gimp/%,$(wildcard plugin/*/*.c))

MODULES :=
PROGRAMS :=
BUILD_PACKAGES := gcc libc6-dev make pkgconf libglib2.0-dev
TEST_PACKAGES :=
LINT_PACKAGES :=
LINT_CPPFLAGS =

# Debian 12 has no GIMP 3, so what needs it runs in a private Debian 13 tree, through WITH_GIMP.
ifeq ($(TOOLCHAIN),debian12)
WITH_GIMP := tests/setup/tree run
GIMP_TOOLCHAIN := debian13
else
WITH_GIMP :=
GIMP_TOOLCHAIN := $(TOOLCHAIN)
endif

-include $(wildcard plugin/*/*/rules.mk plugin/*/rules.mk tests/*/rules.mk)

$(BIN)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(ENGINE_CPPFLAGS) $(CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites so that a deleted source leaves the archive.
$(ENGINE): $(call objects,$(ENGINE_SOURCES)) $(sort $(dir $(ENGINE_SOURCES)))
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(PROGRAMS:%=build/%): build/%: $(BIN)/% $(MODULES)
	cp -f $^ build/

# Each tests/unit/test-NAME.c is a program. `make unit T=NAME` runs one.
UNIT_NAMES := $(basename $(notdir $(wildcard tests/unit/test-$(or $T,*).c)))
UNIT_TESTS := $(addprefix $(BIN)/,$(filter-out $(SKIPPED_TESTS),$(UNIT_NAMES)))

$(BIN)/obj/tests/%.o: CPPFLAGS += -Itests
$(BIN)/test-%: $(BIN)/obj/tests/unit/test-%.o $(call objects,$(wildcard tests/support/*.c)) $(ENGINE)
	@$(LINK) $(ENGINE_LIBS) $(LDLIBS)

.PHONY: test unit run-unit clean
test: setup
	@tests/setup/tally '$(MAKE) unit' '$(MAKE) gimp-tests' tests/gimp/test-commands \
	    '$(MAKE) dialog-stress' '$(MAKE) install-tests'

unit:
	@$(MAKE) $(JOBS) VARIANT=sanitize run-unit

run-unit: $(UNIT_TESTS) $(MODULES)
	$(if $(UNIT_TESTS),,$(error There is no tests/unit/test-$T.c))
	@status=0; for test in $(UNIT_TESTS); do $(EMULATOR) $$test || status=1; done; exit $$status

clean:
	rm -rf build

-include $(wildcard $(BIN)/obj/*/*.d $(BIN)/obj/*/*/*.d $(BIN)/obj/*/*/*/*.d)
