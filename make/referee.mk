# The referee, which judges verdicts by real execution. It links none of the checker.

REFEREE := $(BUILD)/referee/referee
REFEREE_SOURCES := $(filter-out %_test.c,$(call sources_in,tests/referee)) oracle/support/arena.c
PAIRS ?= 2000
SEED ?= 1
STEPS ?= $(CONFORMANCE_DATA)/suites/real/steps

$(REFEREE): $(REFEREE_SOURCES:%.c=$(BUILD)/obj/%.o)
	@mkdir -p $(@D)
	$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $^ -L$(LLVM_LIB_DIR) -Wl,-rpath,$(LLVM_LIB_DIR) $(LLVM_LIBS) -ljansson -o $@

$(patsubst %.c,$(BUILD)/asan/%,$(wildcard tests/referee/*_test.c)): | $(REFEREE)
test: export REFEREE := $(abspath $(REFEREE))

JUDGE = FOLDCHECK=$(or $(FOLDCHECK),$(BUILD)/foldcheck) $(REFEREE) --seed $(SEED) --out $(BUILD)/referee/failures

.PHONY: referee referee-loops referee-steps
referee: $(REFEREE) $(BUILD)/foldcheck ## judge verdicts by real execution: PAIRS=2000 SEED=1 OPTIONS='--jobs 1'
	@$(JUDGE) --pairs $(PAIRS) -- $(OPTIONS)
referee-loops: $(REFEREE) $(BUILD)/foldcheck ## the same on loops, with faults that come late
	@$(JUDGE) --pairs $(PAIRS) --loops -- $(OPTIONS)
referee-steps: $(REFEREE) $(BUILD)/foldcheck ## the same on real pairs from STEPS, each damaged by one edit
	@$(JUDGE) --pairs $(PAIRS) --steps $(STEPS) -- $(OPTIONS)
