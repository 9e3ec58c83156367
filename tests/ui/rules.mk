# The dialog under the sanitizers, and its timings.

$(call objects,tests/ui/test-worker.c): CPPFLAGS += $(GIMP_CPPFLAGS)

$(BIN)/ui-test-worker: $(call objects,tests/ui/test-worker.c tests/support/scenes.c) \
                       $(filter-out %/main.o,$(GIMP_OBJECTS)) $(BRIDGE_OBJECTS) $(ENGINE)
	@$(LINK) $(call package_libs,gimpui-3.0) $(ENGINE_LIBS) $(LDLIBS)

.PHONY: dialog-stress run-dialog-stress run-worker-test dialog-timings

dialog-stress:
	@$(MAKE) VARIANT=sanitize run-dialog-stress

# GTK never frees its globals, so only the test without a window looks for leaks.
run-dialog-stress: all
	@$(WITH_GIMP) $(MAKE) $(JOBS) run-worker-test
	@ASAN_OPTIONS=detect_leaks=0 $(call run_cases,desktop,tests/gimp/desktop/sanitized.py)

run-worker-test: $(BIN)/ui-test-worker
	@LSAN_OPTIONS=suppressions=tests/ui/leaks.supp:print_suppressions=0 $<

dialog-timings: all
	@$(call run_cases,desktop,tests/gimp/desktop/timings.py)
