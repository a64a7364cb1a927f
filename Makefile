# `make deps` installs what is needed on Debian 12. `make help` lists the other targets.

LLVM_CONFIG ?= llvm-config-22
ifeq ($(origin CC),default)
CC := clang-22
endif
CFLAGS ?= -O2 -g
BUILD ?= build

include make/flags.mk

# Goals run in parallel, so where one installs or removes what others need, each gets its own make.
ifneq ($(and $(word 2,$(MAKECMDGOALS)),$(filter deps clean,$(MAKECMDGOALS))),)
.PHONY: $(MAKECMDGOALS) in-turn
$(sort $(MAKECMDGOALS)): in-turn
	@:
in-turn:
	@for goal in $(MAKECMDGOALS); do $(MAKE) --no-print-directory $$goal || exit; done
else

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
READER_SOURCES := $(call sources_in,oracle/read)
# fuzz/harnesses has entry points of its own, built by make/fuzzers.mk; see also make/tracer.mk.
LIBRARY_SOURCES := $(filter-out fuzz/harnesses/% fuzz/coverage/tracer/%,$(call sources_in,oracle rewrites fuzz))
CLI_SOURCES := $(call sources_in,cli)
# Files that the program embeds.
EMBEDDED := $(shell find rewrites -name '*.rules' -o -name '*.bindings' -o -name '*.cpp.in' 2>/dev/null)

.PHONY: all clean help
all: $(BUILD)/foldcheck ## build the program

# $(call variant,DIRECTORY,COMPILER AND FLAGS) builds objects, libfoldcheck.a and foldcheck there.
define variant
$(1)/obj/%.o: %.c
	@mkdir -p $$(@D)
	$$(QUIET)$$(LAUNCHER) $(2) $$(COMPILE_FLAGS) $$(FILE_FLAGS) -MMD -MP -c $$< -o $$@
$(1)/obj/oracle/read/%.o $(1)/obj/tests/%.o: FILE_FLAGS = $$(LLVM_INCLUDES)
$(1)/obj/rewrites/embedded.o: $$(EMBEDDED)
$(1)/obj/fuzz/generate/sketches/text.o: $(wildcard fuzz/generate/sketches/*.sketch)
$(1)/obj/rewrites/embedded.o $(1)/obj/fuzz/generate/sketches/text.o: LAUNCHER =
$(1)/libfoldcheck.a: $$(LIBRARY_SOURCES:%.c=$(1)/obj/%.o)
	$$(QUIET)rm -f $$@ && $$(AR) rcs $$@ $$^
$(1)/foldcheck: $$(CLI_SOURCES:%.c=$(1)/obj/%.o) $(1)/libfoldcheck.a
	$$(QUIET)$(2) $$(LDFLAGS) $$^ $$(READER_LIBS) $$(CORE_LIBS) -o $$@
-include $$(shell find $(1)/obj -name '*.d' 2>/dev/null)
endef

$(eval $(call variant,$(BUILD),$$(CC) $$(CFLAGS)))
$(eval $(call variant,$(BUILD)/asan,$$(CC) $$(SANITIZE)))

include $(filter-out make/flags.mk,$(sort $(wildcard make/*.mk)))

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list the targets
	@grep -hE '^[a-z%-]+:.*## ' Makefile make/*.mk | sed -E 's/:.*## /\t/' | sort | expand -t 16

.SECONDARY:
.DELETE_ON_ERROR:
endif
