# Compiler and linker flags.

# V=1 shows the commands. LAUNCHER may be a compiler cache.
QUIET := $(if $(V),,@)
LAUNCHER ?=
ifeq ($(filter -j%,$(MAKEFLAGS))$(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

# Table rows give their leading fields in order, and name the few others that they set.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
# The interpreters must round each float operation by itself.
COMPILE_FLAGS = -std=c17 -D_GNU_SOURCE -ffp-contract=off -I. $(WARNINGS) $(CPPFLAGS)
SANITIZE := -O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined \
  -fno-sanitize-recover=all

# Asked on first use, so that `make deps` works before LLVM is there.
ask_once = $(eval $(1) := $$(shell $(2)))$($(1))
LLVM_INCLUDE_DIR = $(call ask_once,LLVM_INCLUDE_DIR,$(LLVM_CONFIG) --includedir)
LLVM_LIB_DIR = $(call ask_once,LLVM_LIB_DIR,$(LLVM_CONFIG) --libdir)
LLVM_LIBS = $(call ask_once,LLVM_LIBS,$(LLVM_CONFIG) --libs --system-libs)
LLVM_INCLUDES = -isystem $(LLVM_INCLUDE_DIR)

MLIR_LIBS := -lMLIRCAPIRegisterEverything -lMLIRCAPILinalg -lMLIRCAPIIR -lMLIR
# What the built-in harnesses do without: the readers, and the disassembler for coverage.
READER_LIBS = -Wl,--as-needed -L$(LLVM_LIB_DIR) -Wl,-rpath,$(LLVM_LIB_DIR) $(MLIR_LIBS) $(LLVM_LIBS) -lZydis -lstdc++
CORE_LIBS := -lcadical -lstdc++ -lz3 -lmpfr -lgmp -lxxhash -ljansson -lm
