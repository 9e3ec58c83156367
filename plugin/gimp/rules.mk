# The plug-in itself.

GIMP_PACKAGES := gimp libgimp-3.0-dev
GIMP_CPPFLAGS = -I. $(call package_cflags,gimpui-3.0)

BRIDGE_OBJECTS := $(call objects,$(wildcard plugin/bridge/*.c))
GIMP_OBJECTS := $(call objects,$(wildcard plugin/gimp/*.c ui/*.c))
$(BRIDGE_OBJECTS): CPPFLAGS += $(call package_cflags,gegl-0.4 pangocairo)
$(GIMP_OBJECTS): CPPFLAGS += $(GIMP_CPPFLAGS)

$(BIN)/mdl-partition: $(GIMP_OBJECTS) $(BRIDGE_OBJECTS) $(ENGINE)
	@$(LINK) $(call package_libs,gimpui-3.0) $(ENGINE_LIBS) $(LDLIBS)

# The folder that GIMP is given. libgimp looks for translations in its `locale`, and warns without.
PLUG_IN := build/$(GIMP_TOOLCHAIN)-$(VARIANT)/plug-ins/mdl-partition

$(PLUG_IN)/mdl-partition: $(BIN)/mdl-partition $(MODULES)
	@mkdir -p $(@D)/locale
	@cp --remove-destination $^ $(@D)

.PHONY: all plug-in
all:
	@$(WITH_GIMP) $(MAKE) $(JOBS) plug-in

plug-in: $(PLUG_IN)/mdl-partition
