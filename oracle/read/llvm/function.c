// A function's signature and body. Every block and value is made before any instruction is read,
// because a use may come before its definition in the text.
#include "oracle/read/llvm/reader.h"

#include "oracle/ir/layout.h"
#include "oracle/support/limits.h"

// Gives each parameter, block and result that has no name the number that it has in the file.
typedef struct {
  const Definition *written;
  uint32_t unnamed[LOCAL_KINDS]; // how many are still to come
  uint32_t next;
} Numbering;

static bool has_result(LLVMValueRef instruction) {
  return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind;
}

#define EACH_BLOCK(block, function)                                                                \
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                          \
       (block) = LLVMGetNextBasicBlock(block))
#define EACH_INSTRUCTION(instruction, block)                                                       \
  for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;                     \
       (instruction) = LLVMGetNextInstruction(instruction))

static Numbering survey(LlvmReader *reader, LLVMValueRef source, const Definition *written) {
  Numbering numbering = {.written = written};
  uint32_t size = 0;
  for (LLVMValueRef value = LLVMGetFirstParam(source); value; value = LLVMGetNextParam(value))
    numbering.unnamed[LOCAL_PARAMETER] += !*llvm_value_name(value);
  EACH_BLOCK(block, source) {
    numbering.unnamed[LOCAL_BLOCK] += !*llvm_value_name(LLVMBasicBlockAsValue(block));
    EACH_INSTRUCTION(instruction, block) {
      numbering.unnamed[LOCAL_RESULT] += has_result(instruction) && !*llvm_value_name(instruction);
      size++;
    }
  }
  if (size > LIMIT_FUNCTION_OPERATIONS)
    refuse_past_limit(reader, "a function", LIMIT_FUNCTION_OPERATIONS, "operations");
  return numbering;
}

// The text may leave numbers out, as it mostly does the entry's. Those that it gives are taken to
// be the last ones.
static const char *local_name(LlvmReader *reader, Numbering *numbering, LocalKind kind,
                              LLVMValueRef value) {
  if (*llvm_value_name(value))
    return llvm_value_name(value);
  uint32_t to_come = numbering->unnamed[kind]--;
  uint32_t written = numbering->written ? numbering->written->numbers[kind].count : 0;
  if (to_come <= written)
    numbering->next =
        MAX(numbering->next, numbering->written->numbers[kind].items[written - to_come]);
  return arena_format(&reader->scratch, "%u", numbering->next++);
}

// A parameter has no flags, so those of a phi go on a select that passes it on.
static ValueId declare_phi(LlvmReader *reader, LLVMValueRef phi, BlockId block, const char *name) {
  Function *function = reader->function;
  const Type *type = read_llvm_value_type(reader, phi);
  uint32_t flags = read_fast_math(phi);
  read_llvm_metadata(reader, phi, &(CallAttributes){0});
  ValueId parameter = function_add_parameter(function, block, type, flags ? NULL : name);
  if (!flags)
    return parameter;
  ValueId yes =
      function_add_constant(function, constant_int(reader->module->arena, type_int(1), 1));
  Instr *select =
      instr_new(function, op_named("llvm.select"), (ValueId[]){yes, parameter, parameter}, 3);
  select->flags = flags;
  ValueId result = instr_add_result(function, select, type, name);
  reader->cursor = cursor_at_end(function, block);
  insert_checked(reader, select);
  return result;
}

static void declare_results(LlvmReader *reader, LLVMBasicBlockRef block, Numbering *numbering) {
  EACH_INSTRUCTION(instruction, block) {
    if (!has_result(instruction))
      continue;
    const char *name = local_name(reader, numbering, LOCAL_RESULT, instruction);
    ValueId id =
        LLVMIsAPHINode(instruction)
            ? declare_phi(reader, instruction, local_id(reader, block), name)
            : instr_add_result(reader->function, instr_new(reader->function, NULL, NULL, 0),
                               read_llvm_value_type(reader, instruction), name);
    set_local_id(reader, instruction, id);
  }
}

static void declare_blocks(LlvmReader *reader, LLVMValueRef source, Numbering *numbering) {
  Function *function = reader->function;
  EACH_BLOCK(block, source) {
    const char *name = local_name(reader, numbering, LOCAL_BLOCK, LLVMBasicBlockAsValue(block));
    bool is_entry = block == LLVMGetFirstBasicBlock(source);
    if (is_entry)
      function->blocks.items[0].name = arena_string(reader->module->arena, name);
    set_local_id(reader, block, is_entry ? 0 : function_add_block(function, name));
    declare_results(reader, block, numbering);
  }
}

static void read_block(LlvmReader *reader, LLVMBasicBlockRef block) {
  Function *function = reader->function;
  reader->cursor = cursor_at_end(function, local_id(reader, block));
  EACH_INSTRUCTION(instruction, block) {
    if (LLVMIsAPHINode(instruction))
      continue;
    Instr *instr = has_result(instruction)
                       ? value_of(function, local_id(reader, instruction))->instr
                       : instr_new(function, NULL, NULL, 0);
    bool calls = LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction) ||
                 LLVMIsAVAArgInst(instruction);
    (calls ? read_llvm_call : read_llvm_instruction)(reader, instruction, instr);
  }
}

void read_llvm_signature(LlvmReader *reader, LLVMValueRef source) {
  Function *function = reader->function;
  LLVMTypeRef type = LLVMGlobalGetValueType(source);
  const Type *result = read_llvm_type(reader, LLVMGetReturnType(type));
  if (result != type_void())
    LIST_PUSH(reader->module->arena, function->results, result);
  function->variadic = LLVMIsFunctionVarArg(type);
  for (LLVMValueRef value = LLVMGetFirstParam(source); value; value = LLVMGetNextParam(value))
    function_add_parameter(function, 0, read_llvm_value_type(reader, value), NULL);
  function->attributes = read_llvm_attributes(reader, source, LLVMCountParams(source));
  function->align =
      layout_function_align(layout_of(reader->module->data_layout), LLVMGetAlignment(source));
  read_llvm_metadata(reader, source, &(CallAttributes){0});
}

static void name_parameters(LlvmReader *reader, LLVMValueRef source, Numbering *numbering) {
  const ValueId *parameter = function_parameters(reader->function)->items;
  for (LLVMValueRef value = LLVMGetFirstParam(source); value; value = LLVMGetNextParam(value)) {
    const char *name = local_name(reader, numbering, LOCAL_PARAMETER, value);
    value_of(reader->function, *parameter)->name = arena_string(reader->module->arena, name);
    set_local_id(reader, value, *parameter++);
  }
}

static const char *read_personality(LlvmReader *reader, LLVMValueRef source) {
  if (!LLVMHasPersonalityFn(source))
    return NULL;
  LLVMValueRef personality = resolve_aliases(reader, LLVMGetPersonalityFn(source));
  if (!LLVMIsAFunction(personality))
    refuse(reader, "a personality that is no function");
  return read_symbol_name(reader, personality);
}

void read_llvm_body(LlvmReader *reader, LLVMValueRef source, const Definition *written) {
  Numbering numbering = survey(reader, source, written);
  name_parameters(reader, source, &numbering);
  if (LLVMHasPrologueData(source) || LLVMHasPrefixData(source))
    refuse(reader, "%s data", LLVMHasPrefixData(source) ? "prefix" : "prologue");
  reader->function->personality = read_personality(reader, source);
  declare_blocks(reader, source, &numbering);
  EACH_BLOCK(block, source)
  read_block(reader, block);
}
