# The page that is generated. tests/gimp/test-commands fails while it is stale.

$(BIN)/print-arguments: $(call objects,tests/docs/print-arguments.c \
                                       $(addprefix plugin/base/,param-table.c params.c error.c))
	@$(LINK) $(ENGINE_LIBS)

$(BIN)/arguments.md: $(BIN)/print-arguments
	@$< >$@

.PHONY: docs check-docs
docs: $(BIN)/arguments.md
	cp $< docs/

check-docs: $(BIN)/arguments.md
	@diff docs/arguments.md $< || { echo "docs/arguments.md is stale: run 'make docs'." >&2; exit 1; }
