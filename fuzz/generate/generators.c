// The table of generators.
#include "fuzz/generate/cir.h"
#include "fuzz/generate/memref.h"

enum {
  SPIRV_FEATURES = FEATURE_VECTORS | FEATURE_STRUCTS | FEATURE_FLOATS | FEATURE_UNDEF,
  ARITH_FEATURES = FEATURE_VECTORS | FEATURE_FLOATS | FEATURE_ODD_WIDTHS | FEATURE_POISON,
  LLVM_FEATURES = FEATURES_ALL & ~FEATURE_MEMORY,
};

const Generator generators[] = {
    {"spirv", LANGUAGE_MLIR, generate_from_table, 1, SPIRV_FEATURES},
    {"arith", LANGUAGE_MLIR, generate_from_table, 1, ARITH_FEATURES},
    {"index", LANGUAGE_MLIR, generate_from_table, 1, FEATURE_ODD_WIDTHS},
    {"memref", LANGUAGE_MLIR, generate_memref, 1},
    {"cir", LANGUAGE_MLIR, generate_cir, 1},
    {"llvm", LANGUAGE_LLVM, generate_from_table, 6, LLVM_FEATURES},
    {0},
};
