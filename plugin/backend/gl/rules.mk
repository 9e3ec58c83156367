# The GLSL back ends, as a module that carries its shaders.

GL_MODULE := $(BIN)/mdl-gl.so
GL_OBJECTS := $(call objects,$(wildcard plugin/backend/gl/*.c))
GL_CPPFLAGS = -DGLEW_NO_GLU -DEGL_NO_X11 $(call package_cflags,glew egl)
GL_LIBS = $(call package_libs,glew egl)
SHADERS := $(addprefix $(BIN)/,$(wildcard shaders/*.vert shaders/*.frag shaders/*.comp))

MODULES += $(GL_MODULE)
BUILD_PACKAGES += libglew-dev libegl-dev
TEST_PACKAGES += libegl-mesa0 libgl1-mesa-dri
LINT_PACKAGES += glslang-tools
LINT_CPPFLAGS += $(GL_CPPFLAGS)

$(GL_OBJECTS): CPPFLAGS += $(GL_CPPFLAGS)

$(SHADERS): $(BIN)/%: % plugin/backend/gl/include.awk $(wildcard shaders/*.h shaders/*.glsl)
	@mkdir -p $(@D)
	@awk -f plugin/backend/gl/include.awk $< >$@

$(SHADERS:=.o): %.o: %
	@{ echo 'const char mdl_shader_$(subst -,_,$(subst .,_,$(<F)))[] = {'; \
	   od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } | \
	 $(CC) $(ALL_CFLAGS) -xc -c -o $@ -

$(GL_MODULE): $(GL_OBJECTS) $(SHADERS:=.o) $(ENGINE)
	@$(LINK) -shared -Wl,-Bsymbolic,--exclude-libs,ALL,--as-needed $(GL_LIBS) $(ENGINE_LIBS)

FAULTY_DRIVER := $(call objects,tests/unit/faulty-driver.c)
DRIVER_TESTS := $(addprefix $(BIN)/test-,backend backend-faults backend-solver)
$(FAULTY_DRIVER): CPPFLAGS += $(GL_CPPFLAGS)
$(DRIVER_TESTS): $(FAULTY_DRIVER)
$(DRIVER_TESTS): LDLIBS += -rdynamic -Wl,--no-as-needed $(GL_LIBS)
$(BIN)/test-backend-faults $(BIN)/test-runner: $(call objects,tests/unit/runner-job.c)

PROGRAMS += stage-bench
bench: $(BIN)/stage-bench
$(BIN)/stage-bench: $(call objects,$(addprefix tests/bench/,stage-bench.c timed-backend.c \
                                                            picture-file.c stopwatch.c)) $(ENGINE)
	@$(LINK) $(call package_libs,libpng libjpeg) $(ENGINE_LIBS)

.PHONY: lint-shaders
lint-shaders: $(SHADERS)
	@for shader in $^; do for channels in 1 3 5 16 48; do \
	    glslangValidator --quiet -l -DCHANNELS=$$channels $$shader || exit; done; done
