# foldcheck against outside test sets, and the manual's page that is generated from the table of
# operations.

CONFORMANCE_DATA ?= ../shared
CONFORMANCE = FOLDCHECK=$(BUILD)/foldcheck RESULTS=$(BUILD)/conformance tests/conformance/run

.PHONY: conformance conformance-quick conformance-pin operations
conformance: $(BUILD)/foldcheck ## compare verdicts with outside test sets; SETS='pairs alive2' picks some
	@$(CONFORMANCE) $(CONFORMANCE_DATA) $(SETS)

conformance-quick: $(BUILD)/foldcheck ## the same on a sample
	@$(CONFORMANCE) --quick $(CONFORMANCE_DATA) $(SETS)

conformance-pin: $(BUILD)/foldcheck ## write the pinned verdicts and decided shares afresh
	@$(CONFORMANCE:%/run=%/pin) $(CONFORMANCE_DATA)

operations: $(BUILD)/asan/tests/oracle/operations_test ## write docs/operations.md afresh
	@$< --print >docs/operations.md
