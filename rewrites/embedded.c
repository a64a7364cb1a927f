#include "rewrites/embedded.h"

#include <stddef.h>

#define RULE_FILES(FILE)                                                                           \
  FILE(spirv_published) FILE(spirv) FILE(arith) FILE(llvm_arithmetic) FILE(llvm_comparison)

EMBED(embedded_bindings, "rewrites/import/upstream.bindings")
EMBED(embedded_common_cpp, "rewrites/emit/common.cpp.in")
EMBED(embedded_llvm_cpp, "rewrites/emit/llvm.cpp.in")
EMBED(embedded_mlir_cpp, "rewrites/emit/mlir.cpp.in")

#define EMBED_RULES(name)                                                                          \
  EMBED(rules_##name, "rewrites/library/" #name ".rules")                                          \
  extern const char rules_##name[];
RULE_FILES(EMBED_RULES)

#define FILE_ROW(name) {"rewrites/library/" #name ".rules", rules_##name},
const EmbeddedFile embedded_rule_files[] = {RULE_FILES(FILE_ROW){NULL, NULL}};
