# Each tests/bench/NAME_bench.c is one optimised program that prints its own figures, and so is
# each tests/bench/NAME_bench.sh.

BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/$(B)*_bench.c))

$(BUILD)/tests/bench/%_bench: $(BUILD)/obj/tests/bench/%_bench.o $(BUILD)/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(READER_LIBS) $(CORE_LIBS) -o $@

.PHONY: bench
bench: $(BENCH_PROGRAMS) $(BUILD)/foldcheck ## measure speed, as ratios within one run; B=pairs picks one
	@mkdir -p $(BUILD)/bench
	@for bench in $(BENCH_PROGRAMS) $(wildcard tests/bench/$(B)*_bench.sh); do \
	  FOLDCHECK=$(abspath $(BUILD)/foldcheck) DATA=$(CONFORMANCE_DATA) RESULTS=$(BUILD)/bench $$bench || exit; done
