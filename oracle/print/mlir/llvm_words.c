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
