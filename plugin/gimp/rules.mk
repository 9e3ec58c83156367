# The plug-in itself, and its installation.

GIMP_PACKAGES := gimp libgimp-3.0-dev
GIMP_CPPFLAGS = -I. $(call package_cflags,gimpui-3.0)

BRIDGE_OBJECTS := $(call objects,$(wildcard plugin/bridge/*.c))
GIMP_OBJECTS := $(call objects,$(wildcard plugin/gimp/*.c ui/*.c))
$(BRIDGE_OBJECTS): CPPFLAGS += $(call package_cflags,gegl-0.4)
$(GIMP_OBJECTS): CPPFLAGS += $(GIMP_CPPFLAGS)

$(BIN)/mdl-partition: $(GIMP_OBJECTS) $(BRIDGE_OBJECTS) $(ENGINE)
	@$(LINK) $(call package_libs,gimpui-3.0) $(ENGINE_LIBS) $(LDLIBS)

# The folder that GIMP is given. libgimp looks for translations in its `locale`, and warns without.
PLUG_IN := build/$(GIMP_TOOLCHAIN)-$(VARIANT)/plug-ins/mdl-partition

$(PLUG_IN)/mdl-partition: $(BIN)/mdl-partition $(MODULES)
	@mkdir -p $(@D)/locale
	@cp --remove-destination $^ $(@D)

.PHONY: all plug-in install uninstall
all:
	@$(WITH_GIMP) $(MAKE) $(JOBS) plug-in

plug-in: $(PLUG_IN)/mdl-partition

# GIMP keeps one profile per minor version, and one system folder for all of version 3.
gimp_variable = $(shell $(WITH_GIMP) pkg-config $1 gimp-3.0)
PROFILE = $(or $(XDG_CONFIG_HOME),$(HOME)/.config)/GIMP/$(basename $(call gimp_variable,--modversion))
system_dir = $(call gimp_variable,--define-variable=prefix='$(PREFIX)' --variable=$1)
install_dir = $(DESTDIR)$(if $(PREFIX),$(call system_dir,$1),$(PROFILE))
INSTALL_DIR = $(call install_dir,gimplibdir)/plug-ins/mdl-partition
SCRIPT_DIR = $(call install_dir,gimpdatadir)/scripts
FOLDER_SCRIPT := mdl-partition-folder.scm

install: all
	install -d '$(INSTALL_DIR)/locale' '$(SCRIPT_DIR)'
	install $(PLUG_IN)/mdl-partition $(addprefix $(PLUG_IN)/,$(notdir $(MODULES))) '$(INSTALL_DIR)'
	install -m 644 plugin/gimp/$(FOLDER_SCRIPT) '$(SCRIPT_DIR)'

uninstall:
	rm -rf '$(INSTALL_DIR)' '$(SCRIPT_DIR)/$(FOLDER_SCRIPT)'
