// The harnesses that run the passes of the linked LLVM or MLIR in process.
#ifndef FOLDCHECK_CONTINUOUS_COMPILER_H
#define FOLDCHECK_CONTINUOUS_COMPILER_H

#include "fuzz/continuous/harness.h"
#include "fuzz/findings/cause.h"

typedef struct {
  const Harness *harness;
  Examples known; // from the folders in FOLDCHECK_KNOWN
} Compiler;

// Tries the passes on an empty module. Returns NULL after setting `*error`.
Compiler *compiler_open(Arena *arena, const Harness *harness, const char **error);
// Returns NULL, or the report of a fault that is not known. A crash is the engine's to catch.
const char *test_compiler(Arena *arena, const Compiler *compiler, Input input);

// The command that does what the harness does.
const char *compiler_command(Arena *arena, const Harness *harness);

// llvm_passes.c and mlir_passes.c. These give the outcome's `text`, or refuse with a `reason`.
Outcome run_llvm_passes(Arena *arena, const char *passes, const char *text);
Outcome run_mlir_passes(Arena *arena, const char *passes, const char *text);
// As mlir-opt's --pass-pipeline spells it, with its anchor.
const char *mlir_pipeline(Arena *arena, const char *passes);

#endif
