// The parts of the printer of LLVM IR. Where versions differ, it writes the oldest spelling that
// LLVM 22 still reads.
#ifndef FOLDCHECK_PRINT_LLVM_PRINTER_H
#define FOLDCHECK_PRINT_LLVM_PRINTER_H

#include "oracle/dialects/llvm/effects.h"
#include "oracle/dialects/llvm/syntax.h"
#include "oracle/print/print.h"

typedef struct {
  FILE *out;
  const Module *module;
  bool sizes_lifetimes;

  Arena arena;                     // lasts for the module
  Map declared;                    // the mangled names of the intrinsics in use
  LIST(const char *) declarations; // of those intrinsics
  Map node_names, type_names;      // by the text of each node of metadata, and by each TypeNode
  LIST(const char *) nodes;        // their definitions
  uint32_t next_node;

  Arena scratch; // lasts for one function
  const Function *function;
  const char **values, **labels; // as they are spelled after the %
  const Instr **flag_bearers;    // by ValueId: the select that has a phi's flags, or NULL
} LlvmPrinter;

// constant.c
// A name as it stands after its sigil, in quotes if it needs them.
const char *llvm_identifier(Arena *arena, const char *name);
void print_llvm_string(FILE *out, const char *text);
void print_llvm_symbol(LlvmPrinter *printer, const char *name);
// Without its type.
void print_llvm_constant(LlvmPrinter *printer, const Constant *constant);

// attributes.c. Each attribute is printed after a space.
void print_llvm_value_attributes(FILE *out, const ValueAttributes *attributes);
void print_llvm_call_attributes(FILE *out, const CallAttributes *attributes);
void print_llvm_convention(FILE *out, uint32_t convention);

// metadata.c
// The first number that the module's verbatim text leaves free.
uint32_t first_free_node(const Module *module);
// Returns the name of a node, such as "!3", and notes its definition.
const char *llvm_scope_list(LlvmPrinter *printer, Scopes scopes);
// Each is printed after a comma.
void print_llvm_metadata(LlvmPrinter *printer, const Instr *instr);

// instruction.c
void print_llvm_value(LlvmPrinter *printer, ValueId value);
void print_llvm_typed_value(LlvmPrinter *printer, ValueId value);
void print_llvm_flags(FILE *out, uint32_t flags);
// One line. `targets` are the labels that its block goes on to.
void print_llvm_instruction(LlvmPrinter *printer, const Instr *instr, const char *const *targets);

// call.c
bool lifetimes_can_take_sizes(const Module *module);
// These also note the declaration that an intrinsic needs.
void print_llvm_call(LlvmPrinter *printer, const Instr *instr);
void print_llvm_assume_bundle(LlvmPrinter *printer, const Instr *instr);
void print_llvm_assume_callee(LlvmPrinter *printer, const Instr *instr);

// body.c
// Fills in `values`, `labels` and `flag_bearers` for `function`.
void name_llvm_locals(LlvmPrinter *printer);
void print_llvm_body(LlvmPrinter *printer);

#endif
