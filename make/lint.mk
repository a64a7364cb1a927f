# Formatting, clang-tidy, and warnings as errors under both compilers.

CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
ALL_C := $(call sources_in,oracle rewrites fuzz cli tests examples)
ALL_HEADERS := $(shell find oracle rewrites fuzz cli tests -name '*.h')
SCRIPTS = $(shell grep -rlE '^\#!.*\b(ba)?sh\b' .ci .clusterfuzzlite tests fuzz 2>/dev/null)
# F='a.c b.c' checks those files alone.
LINTED := $(if $(F),$(filter %.c,$(F)),$(ALL_C))

# An example includes the public header as an installed one.
$(BUILD)/lint/examples/%.ok: CPPFLAGS += -Ioracle
$(BUILD)/lint/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	$(QUIET)gcc -O1 $(COMPILE_FLAGS) $(LLVM_INCLUDES) -Werror -MMD -MP -MT $@ -MF $(@:.ok=.d) -S $< -o /dev/null
	$(QUIET)clang-22 $(COMPILE_FLAGS) $(LLVM_INCLUDES) -Werror -fsyntax-only $<
	$(QUIET)$(CLANG_TIDY) --quiet $< -- $(COMPILE_FLAGS) $(LLVM_INCLUDES)
	@touch $@
-include $(shell find $(BUILD)/lint -name '*.d' 2>/dev/null)

.PHONY: lint format
lint: $(LINTED:%.c=$(BUILD)/lint/%.ok) ## check includes, formatting, clang-tidy and both compilers' warnings
	$(QUIET)tests/includes/run
	$(QUIET)$(CLANG_FORMAT) --dry-run -Werror $(or $(F),$(ALL_C) $(ALL_HEADERS))
	$(QUIET)$(if $(F),,shellcheck -x $(SCRIPTS))

format: ## format the C sources
	$(QUIET)$(CLANG_FORMAT) -i $(or $(F),$(ALL_C) $(ALL_HEADERS))
