# The C++ of every built-in rule, in the real tools. `make test` has a sample.

.PHONY: plugins
plugins: $(BUILD)/foldcheck $(BUILD)/asan/tests/cli/emit_test ## compile every rule's C++, and fuzz it in opt and mlir-opt
	@FOLDCHECK=$(abspath $<) EMIT='all tests/emit/functions.rules tests/emit/spirv.rules' ROUNDS=8 $(word 2,$^)
