# Which lines of the rewrites and of the semantics the seed corpus reaches.

LLVM_TOOLS = $(call ask_once,LLVM_TOOLS,$(LLVM_CONFIG) --bindir)
COVERED := $(BUILD)/coverage
COVERAGE_CC = $(CC) -O0 -fprofile-instr-generate -fcoverage-mapping
$(eval $(call variant,$(COVERED),$$(COVERAGE_CC)))

# The shapes are the prover's, and no harness proves, prints or infers a rule.
COVERED_rewrites := $(filter-out %shapes.c %shape_builder.c, \
  $(call sources_in,rewrites/address rewrites/cir rewrites/shuffle)) rewrites/apply.c \
  $(addprefix rewrites/rules/,engine.c match.c fire.c build.c evaluate.c place.c)
# Semantics files and reports are no part of any harness.
COVERED_semantics := $(filter-out oracle/dialects/defined/% %/describe.c, \
  $(call sources_in,oracle/dialects oracle/exec oracle/step oracle/memory) \
  $(wildcard oracle/ir/libc*.c) oracle/tensor/fields.c oracle/tensor/descriptor.c)

$(COVERED)/replay: $(patsubst %.c,$(COVERED)/obj/%.o,tests/fuzz/harness_test.c $(call sources_in,tests/support)) \
    $(COVERED)/libfoldcheck.a
	$(QUIET)$(COVERAGE_CC) $(LDFLAGS) $^ $(READER_LIBS) $(CORE_LIBS) -lcmocka -o $@

$(COVERED)/seeds.profdata: $(COVERED)/replay $(wildcard corpus/seeds/*)
	$(QUIET)LLVM_PROFILE_FILE=$(COVERED)/seeds.profraw $< 'every_harness_has_seeds*' >$(COVERED)/log 2>&1
	$(QUIET)$(LLVM_TOOLS)/llvm-profdata merge $(COVERED)/seeds.profraw -o $@

LLVM_COV = $(LLVM_TOOLS)/llvm-cov $(1) $(COVERED)/replay -instr-profile=$(COVERED)/seeds.profdata
lines_reached = $(call LLVM_COV,export) -summary-only $(COVERED_$(1)) | jq -r '.data[0].totals.lines | \
  "$(1): \(.covered) of \(.count) lines, \(.percent * 10 | floor / 10)%"'

.PHONY: coverage
coverage: $(COVERED)/seeds.profdata ## show how much the seed corpus reaches; each line is in build/coverage/lines.txt
	@$(call LLVM_COV,show) $(COVERED_rewrites) $(COVERED_semantics) >$(COVERED)/lines.txt
	@$(call lines_reached,rewrites)
	@$(call lines_reached,semantics)
