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
  Map known;    // what each type, constant, attribute or node has been read as
  Map refusals; // why a global, or a function's signature, has no semantics
  Map rows;     // of each attribute and kind of metadata, in each place
  Map metadata_names, intrinsic_names, sync_scopes;
  Map type_nodes;    // the node of !tbaa that each TypeNode was read from
  bool has_verbatim; // something has no semantics, so its text is needed
  jmp_buf on_unsupported;
  const char *unsupported;

  Arena scratch;           // lasts for one function
  Function *function;      // NULL while a global is read
  Map ids;                 // the ValueId or BlockId of each local value, block and constant in use
  Map scopes, scope_names; // the name of each alias scope and domain, and the names in use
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

// new_flags.c. Refuses a function that has a flag which only a later LLVM knows.
void refuse_new_flags(LlvmReader *reader, LLVMValueRef function);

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
// NULL for the whole system.
const char *sync_scope_name(LlvmReader *reader, LLVMValueRef atomic);
// What stands before the operands of a constant expression, such as "add nuw".
const char *expression_heading(LlvmReader *reader, LLVMValueRef expression);

// type.c. The second also refuses a type with too many lanes for a value.
const Type *read_llvm_type(LlvmReader *reader, LLVMTypeRef type);
const Type *read_llvm_value_type(LlvmReader *reader, LLVMValueRef value);

// constant.c. Returns NULL if it holds an expression that only instructions can state.
const Constant *read_llvm_constant(LlvmReader *reader, LLVMValueRef constant);
uint32_t read_gep_flags(LLVMValueRef gep);
// What a value is under the aliases that cannot be interposed.
LLVMValueRef resolve_aliases(const LlvmReader *reader, LLVMValueRef value);
// The name of a function or global that has semantics.
const char *read_symbol_name(LlvmReader *reader, LLVMValueRef symbol);

// attributes.c
// Of a function or a call with `count` parameters.
CallAttributes read_llvm_attributes(LlvmReader *reader, LLVMValueRef holder, uint32_t count);

// metadata.c. Adds what the metadata of an instruction, function or global promises.
void read_llvm_metadata(LlvmReader *reader, LLVMValueRef holder, CallAttributes *into);
typedef struct {
  uint32_t count;
  LLVMValueRef *items; // each may be NULL
} NodeOperands;
// Empty for what is no node.
NodeOperands node_operands(LlvmReader *reader, LLVMValueRef node);
// NULL for what is no string.
const char *metadata_string(LlvmReader *reader, LLVMValueRef value);

// aliasing.c. Fills in the row's field.
void read_alias_metadata(LlvmReader *reader, const AttributeRow *row, LLVMValueRef node,
                         Aliasing *into);
Scopes read_scopes(LlvmReader *reader, LLVMValueRef list);

// operand.c
void set_local_id(LlvmReader *reader, const void *value_or_block, uint32_t id);
uint32_t local_id(const LlvmReader *reader, const void *value_or_block);
// A constant expression may add instructions at the cursor.
ValueId read_llvm_operand(LlvmReader *reader, LLVMValueRef operand);
void add_llvm_operands(LlvmReader *reader, Instr *instr, LLVMValueRef user, uint32_t first,
                       uint32_t end);
// Keeps a copy of the attributes, if there are any.
void attach_attributes(LlvmReader *reader, Instr *instr, const CallAttributes *attributes);
// Refuses an instruction whose row does not take its types or flags.
void check_instr(LlvmReader *reader, const Instr *instr);
// The same, and inserts it at the cursor.
void insert_checked(LlvmReader *reader, Instr *instr);

// instruction.c and call.c. `instr` has its result already, and nothing else.
void read_llvm_instruction(LlvmReader *reader, LLVMValueRef instruction, Instr *instr);
void read_llvm_call(LlvmReader *reader, LLVMValueRef call, Instr *instr);
uint32_t read_fast_math(LLVMValueRef instruction);
void read_llvm_successors(LlvmReader *reader, LLVMValueRef terminator, Instr *instr);

// intrinsic.c
// True of every intrinsic but those, such as llvm.trap, that are read as declared functions.
bool is_operation_intrinsic(LlvmReader *reader, LLVMValueRef callee);
void read_llvm_intrinsic(LlvmReader *reader, LLVMValueRef call, Instr *instr,
                         CallAttributes *attributes);

// bundle.c. Inserts an instruction for each bundle of an assumption, and refuses any other bundle.
void read_llvm_bundles(LlvmReader *reader, LLVMValueRef call, bool is_assumption);
// Inserts the assumption that the pointer is one of the call's `!callees`, if it has any.
// `pointer` is NO_VALUE for a direct call.
void read_llvm_callees(LlvmReader *reader, LLVMValueRef call, ValueId pointer);

// function.c. These fill in `function`. `written` may be NULL.
void read_llvm_signature(LlvmReader *reader, LLVMValueRef source);
void read_llvm_body(LlvmReader *reader, LLVMValueRef source, const Definition *written);

// verbatim.c. Keeps the text of what is unsupported, and all that this text may refer to. It also
// finds dso_local, which the C API does not tell.
void read_llvm_text(LlvmReader *reader);

// old_bitcode.c
void mend_old_bitcode(Module *module, const char *bytes, size_t size);

#endif
