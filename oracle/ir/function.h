// Functions in SSA form. Blocks take parameters, as in MLIR; an LLVM phi is a block parameter.
// Values and blocks are named by index, and all storage is in the module's arena.
#ifndef FOLDCHECK_IR_FUNCTION_H
#define FOLDCHECK_IR_FUNCTION_H

#include "oracle/ir/attributes.h"
#include "oracle/ir/constant.h"
#include "oracle/ir/op.h"
#include "oracle/support/list.h"

typedef struct Module Module;

typedef uint32_t ValueId;
typedef uint32_t BlockId;
typedef LIST(ValueId) ValueIds;
#define NO_VALUE UINT32_MAX

// A constant, the result of an instruction, or else a block's parameter. Function.values may hold
// values that nothing defines or uses any more.
typedef struct {
  const Type *type;
  const char *name; // without the %; NULL leaves it to the printer
  const Constant *constant;
  Instr *instr;
  // The dialect whose operation defines a constant in MLIR; NULL leaves it to the printer.
  const Dialect *dialect;
} Value;

typedef struct {
  BlockId block;
  ValueIds arguments;
} Successor;

struct Instr {
  const OpInfo *op;
  uint32_t flags;     // OpFlag
  uint32_t predicate; // an index into op->predicates
  ValueIds operands, results;
  LIST(int64_t) immediates;
  LIST(Successor) successors;
  LIST(BlockId) regions; // their entry blocks; a region is all that its entry reaches
  const Type *type;   // what a getelementptr steps over, an alloca holds, or a variadic call calls
  uint64_t align;     // of an access or allocation; 0 is the type's own
  const char *symbol; // the callee
  CallAttributes *attributes; // of a call or intrinsic, or metadata; may be NULL
  Atomicity atomicity;
};

typedef struct {
  const char *name; // may be NULL
  ValueIds parameters;
  LIST(Instr *) instrs; // the last is the terminator
} Block;

struct Function {
  Module *module;
  const char *name;       // without the @
  const Dialect *dialect; // whose `func` defines it: func, llvm, spirv or cir
  LIST(Value) values;
  // The first is the entry, whose parameters are the function's. In a declaration it is the only
  // one and has no instructions.
  LIST(Block) blocks;
  LIST(const Type *) results;
  bool variadic;
  CallAttributes attributes;
  SymbolAttributes symbol;
  uint64_t align;          // that its address is known to have; 0 for none
  const char *personality; // may be NULL
  // Set by a reader that met something with no semantics, which it names. The body is then
  // meaningless, and `verbatim` is the function's text, for printers.
  const char *unsupported, *verbatim;
  bool is_past_limit; // it is unsupported for its size alone
};

Arena *function_arena(const Function *function);
static inline const ValueIds *function_parameters(const Function *function) {
  return &function->blocks.items[0].parameters;
}
static inline bool function_is_declaration(const Function *function) {
  return !function->verbatim && function->blocks.items[0].instrs.count == 0;
}
// Inline assembly and va_arg are calls of declarations whose names start so. The first goes on as
// LLVM IR spells the assembly, and both end with a type.
#define ASSEMBLY_PREFIX "llvm.asm "
#define VA_ARG_PREFIX "llvm.va_arg "
static inline bool function_is_assembly(const Function *function) {
  return strncmp(function->name, ASSEMBLY_PREFIX, strlen(ASSEMBLY_PREFIX)) == 0 &&
         strchr(function->name, '"');
}
static inline bool function_is_va_arg(const Function *function) {
  return strncmp(function->name, VA_ARG_PREFIX, strlen(VA_ARG_PREFIX)) == 0;
}
// The pointer lasts until the next value is added.
static inline Value *value_of(const Function *function, ValueId value) {
  return &function->values.items[value];
}
static inline const Type *value_type(const Function *function, ValueId value) {
  return value_of(function, value)->type;
}
static inline const Type *operand_type(const Function *function, const Instr *instr, uint32_t i) {
  return value_type(function, instr->operands.items[i]);
}
static inline const Type *result_type(const Function *function, const Instr *instr, uint32_t i) {
  return value_type(function, instr->results.items[i]);
}
// Takes NULL for no instruction.
static inline bool instr_is(const Instr *instr, const char *op_name) {
  return instr && strcmp(instr->op->name, op_name) == 0;
}
// NULL if the operand is no constant.
static inline const Constant *operand_constant(const Function *function, const Instr *instr,
                                               uint32_t i) {
  return value_of(function, instr->operands.items[i])->constant;
}

// What reports call a value or block, and what printers write after the sigil: its own name, else
// `v` or `bb` and its index, with underscores added until no other has that name.
const char **function_value_names(Arena *arena, const Function *function);
const char **function_block_names(Arena *arena, const Function *function);

// Building. Names are copied, and may be NULL.
BlockId function_add_block(Function *function, const char *name);
ValueId function_add_parameter(Function *function, BlockId block, const Type *type,
                               const char *name);
ValueId function_add_constant(Function *function, const Constant *constant);
// Makes an instruction that is in no block yet and has no results.
Instr *instr_new(Function *function, const OpInfo *op, const ValueId *operands, uint32_t count);
ValueId instr_add_result(Function *function, Instr *instr, const Type *type, const char *name);
void instr_add_successor(Function *function, Instr *instr, BlockId block, const ValueId *arguments,
                         uint32_t count);

// A place between instructions. Each insertion moves it past the new one.
typedef struct {
  Function *function;
  BlockId block;
  uint32_t position;
} Cursor;

static inline Cursor cursor_at_end(Function *function, BlockId block) {
  return (Cursor){function, block, function->blocks.items[block].instrs.count};
}
void cursor_insert(Cursor *cursor, Instr *instr);
// Inserts a known operation with one result, or none if `result` is NULL.
Instr *cursor_emit(Cursor *cursor, const char *op_name, const Type *result, const ValueId *operands,
                   uint32_t count);
#define EMIT(cursor, op_name, result, ...)                                                         \
  cursor_emit(cursor, op_name, result, (const ValueId[]){__VA_ARGS__},                             \
              sizeof((const ValueId[]){__VA_ARGS__}) / sizeof(ValueId))
static inline ValueId instr_result(const Instr *instr) { return instr->results.items[0]; }

#endif
