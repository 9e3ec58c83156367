# Installation, the source archive and the Debian package.

FOLDER_SCRIPT := mdl-partition-folder.scm
DIST := mdl-partition-$(VERSION)
DIST_FILES := Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy .gitignore \
              docs plugin screenshots shaders tests ui
DEB_ROOT := $(BIN)/deb

.PHONY: install uninstall dist deb pack-deb

# GIMP keeps one profile per minor version, and one system folder for all of version 3. It takes a
# relative GIMP3_DIRECTORY from the home folder.
gimp_variable = $(shell $(WITH_GIMP) pkg-config $1 gimp-3.0)
USUAL_PROFILE = $(or $(XDG_CONFIG_HOME),$(HOME)/.config)/GIMP/$(GIMP_SERIES)
GIMP_SERIES = $(basename $(call gimp_variable,--modversion))
CHOSEN_PROFILE = $(if $(filter /%,$(firstword $(GIMP3_DIRECTORY))),,$(HOME)/)$(GIMP3_DIRECTORY)
PROFILE = $(if $(GIMP3_DIRECTORY),$(CHOSEN_PROFILE),$(USUAL_PROFILE))
system_dir = $(call gimp_variable,--define-variable=prefix='$(PREFIX)' --variable=$1)
install_dir = $(DESTDIR)$(if $(PREFIX),$(call system_dir,$1),$(PROFILE))
quote = '$(subst ','\'',$1)'
INSTALL_DIR = $(call quote,$(call install_dir,gimplibdir)/plug-ins/mdl-partition)
SCRIPT_DIR = $(call quote,$(call install_dir,gimpdatadir)/scripts)

install: all
	@install -d $(INSTALL_DIR)/locale $(SCRIPT_DIR)
	@install $(PLUG_IN)/mdl-partition $(INSTALL_DIR)
	@install -m 644 $(PLUG_IN)/*.so $(INSTALL_DIR)
	@install -m 644 plugin/gimp/$(FOLDER_SCRIPT) $(SCRIPT_DIR)
	@echo Installed in $(INSTALL_DIR).
	@echo "Restart GIMP, and choose Filters > Artistic > MDL Partition."

uninstall:
	rm -rf $(INSTALL_DIR) $(SCRIPT_DIR)/$(FOLDER_SCRIPT)

dist:
	@mkdir -p build
	@tar --create --gzip --file build/$(DIST).tar.gz --transform 's,^,$(DIST)/,' --sort=name \
	    --owner=0 --group=0 --exclude=__pycache__ $(DIST_FILES)
	@echo "Wrote build/$(DIST).tar.gz"

deb:
	@$(INSTALL_WITH_GIMP) $(BUILD_PACKAGES) $(GIMP_PACKAGES) dpkg-dev
	@$(WITH_GIMP) $(MAKE) pack-deb

pack-deb:
	@rm -rf $(DEB_ROOT)
	@$(MAKE) all
	@$(MAKE) install PREFIX=/usr DESTDIR=$(DEB_ROOT) >/dev/null
	@plugin/packaging/pack-deb $(DEB_ROOT) $(VERSION) build
