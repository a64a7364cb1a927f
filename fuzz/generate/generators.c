// The table of generators.
#include "fuzz/generate/cir.h"
#include "fuzz/generate/expressions.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/memory.h"
#include "fuzz/generate/memref.h"
#include "fuzz/generate/shaped/shaped.h"
#include "fuzz/generate/sketches/sketches.h"

enum {
  SPIRV_FEATURES =
      FEATURE_VECTORS | FEATURE_STRUCTS | FEATURE_FLOATS | FEATURE_UNDEF | FEATURE_POISON_POSITIONS,
  ARITH_FEATURES = FEATURE_VECTORS | FEATURE_FLOATS | FEATURE_ODD_WIDTHS | FEATURE_POISON,
  SCF_FEATURES = ARITH_FEATURES | FEATURE_INTEGER_LOOPS,
  VECTOR_FEATURES =
      ARITH_FEATURES | FEATURE_ROWS | FEATURE_DYNAMIC_POSITIONS | FEATURE_POISON_POSITIONS,
  LLVM_FEATURES = SPIRV_FEATURES | ARITH_FEATURES | FEATURE_SCALABLE | FEATURE_POISON_LANES |
                  FEATURE_NOUNDEF | FEATURE_RANGE | FEATURE_NOFPCLASS | FEATURE_MEMORY,
};

const Generator generators[] = {
    {"spirv", LANGUAGE_MLIR, generate_from_table, 1, SPIRV_FEATURES},
    {"arith", LANGUAGE_MLIR, generate_from_table, 1, SCF_FEATURES, .companions = {"scf", "cf"}},
    {"math", LANGUAGE_MLIR, generate_from_table, 1, ARITH_FEATURES, .companions = {"arith"}},
    {"scf", LANGUAGE_MLIR, generate_from_table, 1, SCF_FEATURES, .companions = {"arith"}},
    {"cf", LANGUAGE_MLIR, generate_from_table, 1, ARITH_FEATURES, .companions = {"arith"}},
    {"vector", LANGUAGE_MLIR, generate_from_table, 1, VECTOR_FEATURES, .companions = {"arith"}},
    {"affine", LANGUAGE_MLIR, generate_from_table, 1},
    {"affine", LANGUAGE_MLIR, generate_nests, 1, .needs = FEATURE_NESTS,
     .strategy = STRATEGY_MEMORY, .writes_text = true},
    {"index", LANGUAGE_MLIR, generate_from_table, 1, FEATURE_ODD_WIDTHS},
    {"memref", LANGUAGE_MLIR, generate_memref, 1},
    {"tensor", LANGUAGE_MLIR, generate_tensors, 1, .writes_text = true},
    {"linalg", LANGUAGE_MLIR, generate_tensors, 1, .writes_text = true},
    {"bufferization", LANGUAGE_MLIR, generate_tensors, 1, .writes_text = true},
    {"cir", LANGUAGE_MLIR, generate_cir, 1},
    {"llvm", LANGUAGE_LLVM, generate_from_table, 25, LLVM_FEATURES},
    {"llvm", LANGUAGE_LLVM, generate_memory, 1, LLVM_FEATURES, FEATURE_MEMORY,
     .strategy = STRATEGY_MEMORY},
    {"llvm", LANGUAGE_LLVM, generate_loops, 1, LLVM_FEATURES, FEATURE_MEMORY,
     .strategy = STRATEGY_LOOPS},
    {"llvm", LANGUAGE_LLVM, generate_calls, 1, LLVM_FEATURES, FEATURE_MEMORY,
     .strategy = STRATEGY_CALLS},
    {"llvm", LANGUAGE_LLVM, generate_from_idiom, 2, LLVM_FEATURES, FEATURE_IDIOMS,
     .strategy = STRATEGY_IDIOMS},
    {"llvm", LANGUAGE_LLVM, generate_from_sketch, 1, LLVM_FEATURES, FEATURE_IDIOMS | FEATURE_MEMORY,
     .strategy = STRATEGY_SKETCHES, .writes_text = true},
    {0},
};
