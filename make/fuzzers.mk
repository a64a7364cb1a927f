# The harnesses, under libFuzzer and AFL++ and for OSS-Fuzz. See docs/continuous.md.

BUILT_IN_HARNESSES := umod carry shuffle address cir oracle rules
COMPILER_HARNESSES := llvm mlir
HARNESSES := $(BUILT_IN_HARNESSES) $(COMPILER_HARNESSES)
AFL_CC ?= afl-clang-fast

# Only these report coverage to an engine. Counting the edges of the rest, such as the mutator and
# the batched interpreter, would slow each run and fill the corpus with inputs that differ there.
GUIDING := $(filter rewrites/% oracle/dialects/% oracle/exec/% oracle/step/% oracle/memory/% \
  oracle/ir/libc% oracle/tensor/fields.c oracle/tensor/descriptor.c \
  oracle/check/symbol% oracle/term/reference% oracle/term/normalise.c oracle/term/polynomial.c, \
  $(filter-out rewrites/prove/% rewrites/infer/% rewrites/tool/% rewrites/embedded.c %shapes.c,$(LIBRARY_SOURCES)))
UNGUIDING := $(filter-out $(GUIDING),$(LIBRARY_SOURCES))

%/fuzz/continuous/llvm_passes.o %/fuzz/continuous/mlir_passes.o: FILE_FLAGS = $(LLVM_INCLUDES)

# $(call harness_programs,ENGINE,COMPILER,LINKER,BUILD THAT HAS THE OTHER OBJECTS)
define harness_programs
$(call variant,$(BUILD)/guided/$(1),$(2))
$(BUILD)/guided/$(1)/libguided.a: $(GUIDING:%.c=$(BUILD)/guided/$(1)/obj/%.o) $(UNGUIDING:%.c=$(4)/obj/%.o)
	$$(QUIET)rm -f $$@ && $$(AR) rcs $$@ $$^
$(HARNESSES:%=$(BUILD)/$(1)/%): $(BUILD)/$(1)/%: $(4)/obj/fuzz/harnesses/%.o \
    $(4)/obj/fuzz/harnesses/entry.o $(4)/obj/fuzz/harnesses/$(1).o $(BUILD)/guided/$(1)/libguided.a
	@mkdir -p $$(@D)
	$$(QUIET)$(3) -fsanitize=fuzzer $$(LDFLAGS) $$(filter %.o,$$^) $$(filter %.a,$$^) \
	  $$(HARNESS_LIBS) $$(CORE_LIBS) -o $$@
$(COMPILER_HARNESSES:%=$(BUILD)/$(1)/%): $(4)/obj/fuzz/harnesses/in_process.o
$(COMPILER_HARNESSES:%=$(BUILD)/$(1)/%): HARNESS_LIBS = $$(READER_LIBS)
endef

# The tests look for stack variables used past their time. Here that would cost a tenth of the runs.
LIBFUZZER_CC = $(CC) $(SANITIZE) -O2 -fsanitize-address-use-after-return=never -fno-sanitize-address-use-after-scope
$(eval $(call variant,$(BUILD)/unguided,$$(LIBFUZZER_CC)))
EDGE_COUNTERS := -fsanitize-coverage=inline-8bit-counters,pc-table
$(eval $(call harness_programs,libfuzzer,$$(LIBFUZZER_CC) $$(EDGE_COUNTERS),$$(LIBFUZZER_CC),$(BUILD)/unguided))
$(eval $(call harness_programs,afl,$$(AFL_CC) $$(CFLAGS),$$(AFL_CC),$(BUILD)))
export AFL_QUIET := 1

# With its symbols kept to itself, the library can be made of the program's own objects.
$(BUILD)/afl/mutator.so: $(BUILD)/obj/fuzz/harnesses/afl_mutator.o $(BUILD)/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(CC) -shared -Wl,--exclude-libs,ALL -Wl,-z,defs $(LDFLAGS) $^ $(CORE_LIBS) -o $@
$(BUILD)/obj/fuzz/harnesses/afl_mutator.o: FILE_FLAGS = -fPIC

.PHONY: fuzzers fuzzers-libfuzzer fuzzers-afl oss-fuzz
fuzzers: fuzzers-libfuzzer fuzzers-afl ## build every harness for libFuzzer and for AFL++
fuzzers-libfuzzer: $(HARNESSES:%=$(BUILD)/libfuzzer/%)
fuzzers-afl: $(HARNESSES:%=$(BUILD)/afl/%) $(BUILD)/afl/mutator.so

fuzz-%: $(BUILD)/libfuzzer/% $(BUILD)/foldcheck ## run a harness under libFuzzer, for TIME seconds or for ever
	@BUILD=$(BUILD) fuzz/harnesses/run libfuzzer $* $(TIME)

afl-%: $(BUILD)/afl/% $(BUILD)/afl/mutator.so $(BUILD)/foldcheck ## the same under AFL++
	@BUILD=$(BUILD) fuzz/harnesses/run afl $* $(TIME)

# For fuzz/oss-fuzz/build.sh, whose CFLAGS choose the sanitizer. It needs neither LLVM nor MLIR.
WITHOUT_LLVM := $(filter-out oracle/read/% fuzz/coverage/% %_passes.c,$(LIBRARY_SOURCES))
OSS_FUZZ_ADAPTER := $(if $(filter afl,$(FUZZING_ENGINE)),afl,libfuzzer)
$(eval $(call variant,$(BUILD)/oss-fuzz,$$(CC) $$(CFLAGS)))
$(UNGUIDING:%.c=$(BUILD)/oss-fuzz/obj/%.o): FILE_FLAGS = \
  $(if $(filter libfuzzer,$(FUZZING_ENGINE)),-fno-sanitize=fuzzer-no-link)

$(BUILD)/oss-fuzz/libharness.a: $(WITHOUT_LLVM:%.c=$(BUILD)/oss-fuzz/obj/%.o)
	$(QUIET)rm -f $@ && $(AR) rcs $@ $^

# CaDiCaL is built against libstdc++, and under OSS-Fuzz's -stdlib=libc++ clang takes -lstdc++ for libc++.
$(BUILT_IN_HARNESSES:%=$(BUILD)/oss-fuzz/bin/%): $(BUILD)/oss-fuzz/bin/%: \
    $(BUILD)/oss-fuzz/obj/fuzz/harnesses/%.o \
    $(BUILD)/oss-fuzz/obj/fuzz/harnesses/entry.o \
    $(BUILD)/oss-fuzz/obj/fuzz/harnesses/$(OSS_FUZZ_ADAPTER).o $(BUILD)/oss-fuzz/libharness.a
	@mkdir -p $(@D)
	$(QUIET)$(CXX) $(CXXFLAGS) $(LDFLAGS) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib' $^ \
	  $(LIB_FUZZING_ENGINE) $(CORE_LIBS:-lstdc++=-l:libstdc++.so.6) -o $@

oss-fuzz: $(BUILT_IN_HARNESSES:%=$(BUILD)/oss-fuzz/bin/%)

.PHONY: test-oss-fuzz
test-oss-fuzz: ## test fuzz/oss-fuzz/build.sh as OSS-Fuzz would call it
	@tests/install/oss-fuzz

$(BUILD)/mutants/derive: $(BUILD)/obj/tests/mutation/derive.o $(BUILD)/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(CORE_LIBS) -o $@

$(BUILD)/mutants/mutants.tsv: $(BUILD)/mutants/derive
	$(QUIET)rm -rf $(@D)/rules && $< $(@D)/rules >$@

.PHONY: mutants
mutants: $(BUILD)/mutants/mutants.tsv fuzzers $(BUILD)/foldcheck ## time each engine on faulty rewrites
	@BUILD=$(BUILD) tests/mutation/run $<
