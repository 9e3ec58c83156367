# `make lint`. clang-tidy runs where GIMP's headers are.

LINT_PACKAGES += clang-format shellcheck flake8 mypy
TIDY_PACKAGES := clang-tidy libomp-dev

find_files = $(shell find . -name build -prune -o -name .git -prune -o -type f \( $1 \) -printf '%P\n')
C_SOURCES := $(wildcard plugin/*/*.c plugin/*/*/*.c ui/*.c tests/*/*.c)
FORMATTED = $(call find_files,-name '*.[ch]' -o -name '*.cu' -o -name '*.cuh')
SHELL_SCRIPTS = $(shell grep -lE '^.(!/bin/(ba)?sh| shellcheck)' $(call find_files,-perm -u+x -o -name '*.sh'))
PYTHON_FILES = $(call find_files,-name '*.py')
PRODUCT_PYTHON = $(filter-out tests/%,$(PYTHON_FILES))

.PHONY: lint format tidy lint-shaders $(C_SOURCES:%=tidy/%)

lint:
	@$(PACKAGES) install $(LINT_PACKAGES)
	@$(INSTALL_WITH_GIMP) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(GIMP_PACKAGES) $(TIDY_PACKAGES)
	@clang-format --dry-run -Werror $(FORMATTED)
	@shellcheck $(SHELL_SCRIPTS)
	@flake8 --max-line-length=100 $(PYTHON_FILES)
	@$(if $(PRODUCT_PYTHON),mypy --strict $(PRODUCT_PYTHON))
	@$(MAKE) lint-shaders
	@$(WITH_GIMP) $(MAKE) $(JOBS) --keep-going --output-sync tidy

format:
	@clang-format -i $(FORMATTED)

tidy: $(C_SOURCES:%=tidy/%)

# Building first provides the generated headers.
$(C_SOURCES:%=tidy/%): tidy/%: $(MODULES)
	@clang-tidy --quiet $* -- -std=gnu11 -fopenmp -Wall -Wextra -fno-caret-diagnostics -Itests \
	    $(ENGINE_CPPFLAGS) $(GIMP_CPPFLAGS) $(LINT_CPPFLAGS)
