# Installing, and the two kinds of release.

PREFIX ?= /usr/local
DESTDIR ?=
OBJCOPY ?= objcopy
DEB_MAINTAINER ?= foldcheck maintainers
VERSION := $(shell sed -n 's/^.define FOLDCHECK_VERSION "\(.*\)"/\1/p' oracle/foldcheck.h)

ROOT = $(DESTDIR)$(PREFIX)
SHIPPED := $(addprefix $(BUILD)/ship/,libfoldcheck.a foldcheck.1 foldcheck.bash)

# One object that shows only the public names, so that no other can clash with a user's.
$(BUILD)/ship/libfoldcheck.a: $(BUILD)/obj/oracle/foldcheck.o $(BUILD)/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(LD) -r $^ -o $(@D)/foldcheck.o
	$(QUIET)$(OBJCOPY) --wildcard --keep-global-symbol='foldcheck_*' $(@D)/foldcheck.o
	$(QUIET)rm -f $@ && $(AR) rcs $@ $(@D)/foldcheck.o

$(BUILD)/ship/foldcheck.1: $(BUILD)/foldcheck
	@mkdir -p $(@D)
	$(QUIET)$< --man-page >$@

$(BUILD)/ship/foldcheck.bash: $(BUILD)/foldcheck
	@mkdir -p $(@D)
	$(QUIET)$< --bash-completion >$@

all: $(SHIPPED)

.PHONY: install uninstall dist deb
install: $(BUILD)/foldcheck $(SHIPPED) ## install under PREFIX (/usr/local), inside DESTDIR if it is set
	$(QUIET)install -D $(BUILD)/foldcheck "$(ROOT)/bin/foldcheck"
	$(QUIET)install -Dm644 $(BUILD)/ship/libfoldcheck.a -t "$(ROOT)/lib"
	$(QUIET)install -Dm644 oracle/foldcheck.h -t "$(ROOT)/include"
	$(QUIET)install -Dm644 $(BUILD)/ship/foldcheck.1 -t "$(ROOT)/share/man/man1"
	$(QUIET)install -Dm644 $(BUILD)/ship/foldcheck.bash "$(ROOT)/share/bash-completion/completions/foldcheck"
	$(QUIET)install -Dm644 LICENSE $(wildcard README.md) -t "$(ROOT)/share/doc/foldcheck"
	$(QUIET)find docs examples -type f -exec install -Dm644 {} "$(ROOT)/share/doc/foldcheck/{}" \;
	$(QUIET)printf '%s\n' 'prefix=$(subst $() ,\ ,$(PREFIX))' '' 'Name: foldcheck' \
	  'Description: Equivalence checker for MLIR and LLVM IR' 'Version: $(VERSION)' \
	  'Cflags: -I$${prefix}/include' \
	  'Libs: -L$${prefix}/lib -lfoldcheck $(strip $(LIBRARY_PATHS) $(READER_LIBS) $(CORE_LIBS))' | \
	  install -Dm644 /dev/stdin "$(ROOT)/lib/pkgconfig/foldcheck.pc"

# Where the build found its libraries, a program that links this one must find them too.
comma := ,
LIBRARY_PATHS = $(filter -L% -Wl$(comma)-rpath$(comma)%,$(LDFLAGS))

uninstall: ## remove what install put there
	$(QUIET)cd "$(ROOT)" && rm -rf bin/foldcheck lib/libfoldcheck.a lib/pkgconfig/foldcheck.pc \
	  include/foldcheck.h share/man/man1/foldcheck.1 share/bash-completion/completions/foldcheck \
	  share/doc/foldcheck

DISTRIBUTED := $(wildcard Makefile README.md LICENSE .ci .clang-* .clusterfuzzlite .github .gitignore \
  cli corpus docs examples fuzz make oracle rewrites tests)

dist: ## pack the sources as build/foldcheck-VERSION.tar.gz
	@mkdir -p $(BUILD)
	$(QUIET)tar -czf $(BUILD)/foldcheck-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	  --numeric-owner --transform 's,^,foldcheck-$(VERSION)/,S' $(DISTRIBUTED)
	@echo $(BUILD)/foldcheck-$(VERSION).tar.gz

# dpkg-shlibdeps wants to run in a source package, so it gets an empty one. It finds no version
# for libLLVM, which it meets through a link; the package of libMLIR pins that.
DEB_TREE := $(BUILD)/deb/debian/foldcheck
deb: $(BUILD)/foldcheck $(SHIPPED) ## build a Debian package in build/
	$(QUIET)rm -rf $(BUILD)/deb && install -d -m755 $(DEB_TREE)/DEBIAN && touch $(BUILD)/deb/debian/control
	$(QUIET)$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=$(abspath $(DEB_TREE))
	$(QUIET)cd $(DEB_TREE)/usr && strip bin/foldcheck && strip -g lib/libfoldcheck.a && \
	  gzip -9n share/man/man1/foldcheck.1 && cp share/doc/foldcheck/LICENSE share/doc/foldcheck/copyright
	$(QUIET)cd $(BUILD)/deb && depends=$$(dpkg-shlibdeps --ignore-missing-info -O debian/foldcheck/usr/bin/foldcheck) && \
	  printf '%s\n' 'Package: foldcheck' 'Version: $(VERSION)' 'Section: devel' 'Priority: optional' \
	  "Architecture: $$(dpkg --print-architecture)" 'Maintainer: $(DEB_MAINTAINER)' \
	  "Installed-Size: $$(du -sk debian/foldcheck | cut -f1)" "Depends: $${depends#*=}" \
	  'Suggests: llvm-22, mlir-22-tools' \
	  'Description: equivalence checker and fuzzer for MLIR and LLVM rewrites' \
	  ' Finds miscompiles in folds and lowerings, and proves rewrite rules sound.' \
	  >debian/foldcheck/DEBIAN/control
	$(QUIET)dpkg-deb --root-owner-group --build $(DEB_TREE) $(BUILD)

.PHONY: test-install test-releases
test-install: all ## test an installation, with the example program
	@MAKE='$(MAKE)' tests/install/run
test-releases: all ## the same, and the .deb, the source archive and a clone
	@MAKE='$(MAKE)' tests/install/run --releases

ACTIONLINT ?= actionlint
.PHONY: lint-workflows
lint-workflows: ## check the workflows with actionlint, which Debian does not package
	$(QUIET)$(ACTIONLINT) $(wildcard docs/workflows/*.yml .github/workflows/*.yml)
