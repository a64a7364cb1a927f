# The library that traces a tool's blocks. foldcheck embeds it. It runs inside the tool, so it is
# built once, and with no sanitizer.

TRACER := $(BUILD)/tracer.so

$(TRACER): fuzz/coverage/tracer/tracer.c fuzz/coverage/request.h
	@mkdir -p $(@D)
	$(QUIET)$(CC) -O2 $(COMPILE_FLAGS) -shared -fPIC -Wl,-z,now -s $< -o $@

TRACING := $(foreach variant,. asan coverage unguided guided/libfuzzer guided/afl, \
  $(BUILD)/$(patsubst ./%,%,$(variant)/obj/fuzz/coverage/coverage.o))
$(TRACING): $(TRACER)
$(TRACING): LAUNCHER =
$(TRACING) $(BUILD)/lint/fuzz/coverage/coverage.ok: CPPFLAGS += -DTRACER_PATH='"$(TRACER)"'

REACH_SECONDS ?= 600
$(BUILD)/tests/bench/reach: $(BUILD)/obj/tests/bench/reach.o $(BUILD)/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(READER_LIBS) $(CORE_LIBS) -o $@

.PHONY: bench-reach
bench-reach: $(BUILD)/tests/bench/reach $(BUILD)/foldcheck ## how much of InstCombine fuzzing reaches; REACH_SECONDS=600 for each of two runs
	@FOLDCHECK=$(BUILD)/foldcheck REACH=$< ARCHIVE=$(LLVM_LIB_DIR)/libLLVMInstCombine.a tests/bench/reach $(REACH_SECONDS) $(OPTIONS)
