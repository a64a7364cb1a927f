#include "oracle/print/mlir/llvm_words.h"

#include "oracle/support/list.h"

static const char *const linkage_names[] = {"external",  "available_externally",
                                            "linkonce",  "linkonce_odr",
                                            "weak",      "weak_odr",
                                            "appending", "internal",
                                            "private",   "extern_weak",
                                            "common"};
const Predicates mlir_linkages = {COUNT_OF(linkage_names), linkage_names};

const FlagSpelling mlir_conventions[] = {
    {"ccc", 0},
    {"fastcc", 8},
    {"coldcc", 9},
    {"preserve_mostcc", 14},
    {"preserve_allcc", 15},
    {"swiftcc", 16},
    {"tailcc", 18},
    {"ptx_kernelcc", 71},
    {"ptx_devicecc", 72},
    {"spir_funccc", 75},
    {"spir_kernelcc", 76},
    {"x86_64_sysvcc", 78},
    {"win64cc", 79},
    {"amdgpu_kernelcc", 91},
    {NULL, 0},
};

const FlagSpelling mlir_memory_locations[] = {
    {"other", NO_OTHER_READ},
    {"argMem", NO_ARGUMENT_READ},
    {"inaccessibleMem", NO_INACCESSIBLE_READ},
    {"errnoMem", NO_ERRNO_READ},
    {"targetMem0", NO_TARGET0_READ},
    {"targetMem1", NO_TARGET1_READ},
    {NULL, 0},
};

const char *mlir_value_attribute_name(Arena *arena, const AttributeRow *row) {
  return arena_format(arena, "llvm.%s", row->kind == FIELD_CAPTURES ? "nocapture" : row->name);
}
