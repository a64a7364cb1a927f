// The parts of the reader of LLVM IR. It uses only what stays the same in newer LLVMs: whatever the
// C API numbers differently from one version to the next, or cannot tell, is taken from text.
#ifndef FOLDCHECK_READ_LLVM_READER_H
#define FOLDCHECK_READ_LLVM_READER_H

#include "oracle/dialects/llvm/syntax.h"
#include "oracle/read/llvm/scan.h"
#include "oracle/read/read.h"

#include <llvm-c/Core.h>
#include <setjmp.h>

typedef struct {
  LLVMContextRef context;
  LLVMModuleRef source;
  LLVMValueRef blank;             // a declaration in a module of its own, for describe.c
  unsigned first_custom_metadata; // the kinds from here on are not LLVM's own
  Module *module;

  Arena arena;  // lasts for the module
  Map known;    // what each type, constant, attribute or intrinsic has been read as
  Map refusals; // why a global or a declaration has no semantics
  Map metadata_names;
  jmp_buf on_unsupported;
  const char *unsupported;

  Arena scratch; // lasts for one function
  Function *function;
  Map ids; // the ValueId or BlockId of each local value, block and constant in use
  Cursor cursor;
} LlvmReader;

static inline void *recall(const Map *map, const void *handle) {
  return map_get(map, &handle, sizeof handle);
}
static inline void remember(Arena *arena, Map *map, const void *handle, const void *value) {
  map_put(arena, map, &handle, sizeof handle, value);
}

// parse.c. Sets `source`, which has passed LLVM's verifier, or else fills in `error`.
bool parse_llvm(LlvmReader *reader, const char *bytes, size_t size, const Scan *scan,
                ReadError *error);
// Sets `source` and returns NULL, or returns LLVM's complaint.
const char *parse_unverified(LlvmReader *reader, const char *bytes, size_t size);
// Once for each library.
void prepare_llvm_parser(void);
bool is_bitcode(const char *bytes, size_t size);

// describe.c
// Gives up on the function or global that is being read, naming what has no semantics.
__attribute__((format(printf, 2, 3))) _Noreturn void refuse(LlvmReader *reader, const char *format,
                                                            ...);
// The same for "`what` past the limit of `limit` `units`".
_Noreturn void refuse_past_limit(LlvmReader *reader, const char *what, int limit,
                                 const char *units);
// Moves a string that LLVM allocated into the arena.
char *take_message(Arena *arena, char *message);
// "" for a value with no name.
const char *llvm_value_name(LLVMValueRef value);
// These spell things as LLVM IR does.
const char *attribute_text(LlvmReader *reader, LLVMAttributeRef attribute);
const char *metadata_name(LlvmReader *reader, unsigned kind);
const char *instruction_keyword(LLVMValueRef instruction);
// What stands before the operands of a constant expression, such as "add nuw".
const char *expression_heading(LlvmReader *reader, LLVMValueRef expression);

// type.c. The second also refuses a type with too many lanes for a value.
const Type *read_llvm_type(LlvmReader *reader, LLVMTypeRef type);
const Type *read_llvm_value_type(LlvmReader *reader, LLVMValueRef value);

// constant.c. Returns NULL if it holds an expression that only instructions can state.
const Constant *read_llvm_constant(LlvmReader *reader, LLVMValueRef constant);
uint32_t read_gep_flags(LLVMValueRef gep);

// attributes.c
// Of a function or a call with `count` parameters.
CallAttributes read_llvm_attributes(LlvmReader *reader, LLVMValueRef holder, uint32_t count);

// metadata.c. Returns what the metadata of an instruction, function or global adds to `promises`.
ValueAttributes read_llvm_metadata(LlvmReader *reader, LLVMValueRef holder,
                                   ValueAttributes promises);

// operand.c
void set_local_id(LlvmReader *reader, const void *value_or_block, uint32_t id);
uint32_t local_id(const LlvmReader *reader, const void *value_or_block);
// A constant expression may add instructions at the cursor.
ValueId read_llvm_operand(LlvmReader *reader, LLVMValueRef operand);
void add_llvm_operands(LlvmReader *reader, Instr *instr, LLVMValueRef user, uint32_t first,
                       uint32_t end);
// Inserts the instruction at the cursor, unless its row does not take its types or flags.
void insert_checked(LlvmReader *reader, Instr *instr);

// instruction.c and call.c. `instr` has its result already, and nothing else.
void read_llvm_instruction(LlvmReader *reader, LLVMValueRef instruction, Instr *instr);
void read_llvm_call(LlvmReader *reader, LLVMValueRef call, Instr *instr);
uint32_t read_fast_math(LLVMValueRef instruction);
// True of every intrinsic but the few, such as llvm.trap, that are read as unknown functions.
bool is_operation_intrinsic(LLVMValueRef callee);

// bundle.c. Inserts an instruction for each bundle of an assumption, and refuses any other bundle.
void read_llvm_bundles(LlvmReader *reader, LLVMValueRef call, bool is_assumption);

// function.c. Fills in `function`. `written` may be NULL.
void read_llvm_function(LlvmReader *reader, LLVMValueRef source, const Definition *written);

// verbatim.c. Keeps the text of what is unsupported, and all that this text may refer to.
void keep_llvm_text(LlvmReader *reader);

#endif
