# Dependencies, and a first run.

BUILD_PACKAGES := make dpkg-dev gcc libc6-dev libstdc++-12-dev clang-22 libclang-rt-22-dev llvm-22-dev \
  libmlir-22-dev libz3-dev libcadical-dev libgmp-dev libmpfr-dev libjansson-dev libxxhash-dev libzydis-dev
TEST_PACKAGES := libcmocka-dev llvm-16 llvm-19 llvm-22 mlir-16-tools mlir-19-tools mlir-22-tools \
  clang-format-22 clang-tidy-22 cvc5 jq shellcheck libxml2-utils groff-base pkg-config afl++ zip unzip time \
  libc++-22-dev libc++abi-22-dev
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: deps demo
deps: ## install the Debian packages that building and testing need
	@missing=$$(for package in $(BUILD_PACKAGES) $(TEST_PACKAGES); do \
	  dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; done); \
	if [ -n "$$missing" ]; then $(AS_ROOT) apt-get update && \
	  $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing; fi

# Status 1 means that something was found, which is the point.
demo: $(BUILD)/foldcheck ## fuzz the real mlir-opt-19 for half a minute
	@rm -rf $(BUILD)/demo
	$(BUILD)/foldcheck fuzz --with 'mlir-opt-19 --canonicalize' --dialect spirv --time 30 --out $(BUILD)/demo; test $$? = 1
