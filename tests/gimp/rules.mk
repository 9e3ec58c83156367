# Everything that starts GIMP.

GIMP_TEST_PACKAGES += python3-gi python3-numpy python3-pil python3-pytest gir1.2-atspi-2.0 \
    at-spi2-core dbus-daemon xvfb xauth openbox xdotool fonts-dejavu-core librsvg2-common \
    bubblewrap locales

IN := screenshots/sample.png
OUT := build/demo.png
# The recipes take these from the environment, so that file names need no quoting.
export IN OUT SCRIPT

# `make gimp-tests T=NAME` runs the one file test_NAME.py.
cases_in = $(wildcard tests/gimp/$1/test_$(or $T,*).py)
run_cases = $(if $2,$(WITH_GIMP) tests/gimp/run-cases $(PLUG_IN) $1 $2,true)

.PHONY: demo batch gimp gimp-tests run-gimp-tests screenshots

demo: setup-gimp
	@test -f "$$IN" || { echo "There is no picture '$$IN'." >&2; exit 2; }
	@$(MAKE) all
	@MDL_TREE_KEEP="$$IN:$$(dirname "$$OUT")" $(WITH_GIMP) tests/gimp/batch $(PLUG_IN) \
	    tests/gimp/demo.scm "input=$$(realpath "$$IN")" "output=$$(realpath -m "$$OUT")"

batch: all
	@MDL_TREE_KEEP="$$SCRIPT" $(WITH_GIMP) tests/gimp/batch $(PLUG_IN) "$$SCRIPT"

gimp: all
	@$(WITH_GIMP) tests/gimp/start-gimp $(PLUG_IN) gimp-3.0 --new-instance

gimp-tests:
	@$(MAKE) VARIANT=strict run-gimp-tests

run-gimp-tests: all
	$(if $(call cases_in,*),,$(error There is no tests/gimp/*/test_$T.py))
	@status=0; $(foreach kind,console limits desktop,\
	    $(call run_cases,$(kind),$(call cases_in,$(kind))) || status=1;) exit $$status

screenshots: setup
	@$(MAKE) all
	@$(call run_cases,desktop,tests/gimp/desktop/screenshots.py)
