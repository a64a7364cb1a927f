# How many known miscompiles the fuzzer finds with no hint.

RECALL_SECONDS ?= 600
RECALL_CASES ?= corpus/miscompiles/*/*

.PHONY: bench-recall
bench-recall: $(BUILD)/foldcheck ## fuzz each known miscompile's command; RECALL_SECONDS=600 for each
	@FOLDCHECK=$(BUILD)/foldcheck RESULTS=$(BUILD)/recall tests/bench/recall $(RECALL_SECONDS) $(RECALL_CASES)

.PHONY: bench-review
bench-review: $(BUILD)/foldcheck ## fuzz from each known miscompile's neighbour, against an older version
	@FOLDCHECK=$(BUILD)/foldcheck RESULTS=$(BUILD)/review tests/bench/regressions 120 \
	  $(patsubst %/,%,$(dir $(wildcard $(RECALL_CASES:%=%/neighbour.*))))
