#include "oracle/dialects/llvm/syntax.h"

#include <string.h>

static const char dialect_prefix[] = "llvm.";
static const char intrinsic_prefix[] = "llvm.intr.";

bool op_is_intrinsic(const OpInfo *op) {
  return strncmp(op->name, intrinsic_prefix, strlen(intrinsic_prefix)) == 0;
}

IntrinsicSyntax intrinsic_syntax(const OpInfo *op) {
  return op->syntax ? *(const IntrinsicSyntax *)op->syntax : (IntrinsicSyntax){.overloads = "0"};
}

const char *op_llvm_name(const OpInfo *op) {
  if (op->llvm_name)
    return op->llvm_name;
  return op->name + strlen(op_is_intrinsic(op) ? intrinsic_prefix : dialect_prefix);
}
