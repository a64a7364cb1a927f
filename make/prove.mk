# The prover's work, put to other tools.

.PHONY: cross-check
cross-check: $(BUILD)/foldcheck ## put prove's queries to cvc5, and its LLVM rules to Alive2 if ALIVE_TV is set
	@rm -rf $(BUILD)/queries
	@$< prove --smt $(BUILD)/queries | tail -n 1
	@tests/prove/cross-check $(BUILD)/queries
	@FOLDCHECK=$< tests/prove/alive2-check
