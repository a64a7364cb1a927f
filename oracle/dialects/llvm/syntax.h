// How the operations of the llvm dialect are spelled in LLVM IR.
#ifndef FOLDCHECK_DIALECTS_LLVM_SYNTAX_H
#define FOLDCHECK_DIALECTS_LLVM_SYNTAX_H

#include "oracle/ir/attribute_table.h"
#include "oracle/ir/op.h"

// The OpInfo.syntax of an intrinsic. One that has none is overloaded on its first operand.
typedef struct {
  // The types in its mangled name: a digit for an operand, `r` for the result, `m` for the
  // result's last member.
  const char *overloads;
  const char *immediate; // the attribute that holds its last operand in MLIR, or NULL
} IntrinsicSyntax;
#define INTRINSIC(...) .syntax = (&(const IntrinsicSyntax){__VA_ARGS__})

bool op_is_intrinsic(const OpInfo *op);
IntrinsicSyntax intrinsic_syntax(const OpInfo *op);
// An instruction's keyword, or an intrinsic's name without "llvm." and the mangled types.
const char *op_llvm_name(const OpInfo *op);
// The reverse, except that an intrinsic's name starts with "llvm.", and that "br" is the branch
// with one successor. Returns NULL for an unknown name.
const OpInfo *op_with_llvm_name(const char *name);

// The function type that a call must spell out, or NULL if its arguments and result say it all.
const Type *stated_call_type(Arena *arena, const Function *function, const Instr *call);

#endif
