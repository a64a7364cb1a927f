# Benchmarks on real code. They take too long to be part of `make bench`.

REAL_BENCH = mkdir -p $(BUILD)/bench && FOLDCHECK=$(abspath $(BUILD)/foldcheck) RESULTS=$(BUILD)/bench

.PHONY: bench-real bench-self
bench-real: $(BUILD)/foldcheck ## check single passes over real code beside Alive2; EVERY=8 takes a sample
	@$(REAL_BENCH) DATA=$(CONFORMANCE_DATA) tests/bench/real.sh

bench-self: $(BUILD)/foldcheck ## check foldcheck's own sources at -O2, and again with the cache; CLANG= names the compiler
	@$(REAL_BENCH) FLAGS='$(COMPILE_FLAGS) $(LLVM_INCLUDES)' tests/bench/self.sh
