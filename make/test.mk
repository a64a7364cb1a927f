# Each tests/**/NAME_test.c is one cmocka program, built with ASan and UBSan.

TEST_SOURCES := $(filter %_test.c,$(call sources_in,tests))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/asan/%)
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/asan/obj/%.o,$(call sources_in,tests/support))

$(BUILD)/asan/libtestsupport.a: $(TEST_SUPPORT)
	$(QUIET)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/asan/tests/%_test: $(BUILD)/asan/obj/tests/%_test.o $(BUILD)/asan/libtestsupport.a \
    $(BUILD)/asan/libfoldcheck.a
	@mkdir -p $(@D)
	$(QUIET)$(CC) $(SANITIZE) $(LDFLAGS) $^ $(READER_LIBS) $(CORE_LIBS) -lcmocka -o $@

# The built-in harnesses must link without LLVM and MLIR.
$(BUILD)/asan/tests/fuzz/standalone_test: READER_LIBS =

CHOSEN_TESTS := $(if $(T),$(foreach program,$(TEST_PROGRAMS),$(if $(findstring $(T),$(program)),$(program))),$(TEST_PROGRAMS))

.PHONY: test
test: $(CHOSEN_TESTS) $(if $(and $(T),$(if $(findstring /cli/,$(CHOSEN_TESTS))$(findstring /referee/,$(CHOSEN_TESTS)),,1)),,$(BUILD)/asan/foldcheck) ## run the tests; T=word picks those whose path has it
	@FOLDCHECK=$(abspath $(BUILD)/asan/foldcheck) tests/run $(CHOSEN_TESTS)

.PHONY: stress
stress: $(BUILD)/foldcheck $(BUILD)/asan/foldcheck ## test the limits, huge files, sudden deaths and every outside test file
	@FOLDCHECK=$(abspath $<) SANITIZED=$(abspath $(word 2,$^)) SUITES=$(abspath $(CONFORMANCE_DATA)/suites) tests/stress/run

.PHONY: test-newer-llvm
test-newer-llvm: $(BUILD)/foldcheck ## test that LIBLLVM=path/to/libLLVM.so reads IR as the linked one does
	@FOLDCHECK=$< tests/install/newer-llvm '$(LIBLLVM)' corpus
