// Operands. A constant expression that no Constant can state becomes instructions before its use.
#include "oracle/read/llvm/reader.h"

#include "oracle/ir/verify.h"

void set_local_id(LlvmReader *reader, const void *value_or_block, uint32_t id) {
  remember(&reader->scratch, &reader->ids, value_or_block, ARENA_COPY(&reader->scratch, &id, 1));
}

uint32_t local_id(const LlvmReader *reader, const void *value_or_block) {
  const uint32_t *id = recall(&reader->ids, value_or_block);
  return id ? *id : NO_VALUE;
}

void attach_attributes(LlvmReader *reader, Instr *instr, const CallAttributes *attributes) {
  if (!call_attributes_equal(attributes, NULL))
    instr->attributes = ARENA_COPY(reader->module->arena, attributes, 1);
}

void check_instr(LlvmReader *reader, const Instr *instr) {
  const char *fault = instr_verify(reader->function, instr);
  if (fault)
    refuse(reader, "%s, where %s", instr->op->name, fault);
}

void insert_checked(LlvmReader *reader, Instr *instr) {
  check_instr(reader, instr);
  cursor_insert(&reader->cursor, instr);
}

void add_llvm_operands(LlvmReader *reader, Instr *instr, LLVMValueRef user, uint32_t first,
                       uint32_t end) {
  for (uint32_t i = first; i < end; i++)
    LIST_PUSH(reader->module->arena, instr->operands,
              read_llvm_operand(reader, LLVMGetOperand(user, i)));
}

static ValueId expand_expression(LlvmReader *reader, LLVMValueRef expression, const Type *type) {
  char *words = arena_string(&reader->scratch, expression_heading(reader, expression));
  const char *keyword = strsep(&words, " ");
  const OpInfo *op = op_with_llvm_name(keyword);
  if (!op || op->form == FORM_SHUFFLE)
    refuse(reader, "the constant expression %s", keyword);
  Instr *instr = instr_new(reader->function, op, NULL, 0);
  for (const char *word; (word = strsep(&words, " ")) && *word;) {
    if (!flag_named(word))
      refuse(reader, "%s in a constant expression", word);
    instr->flags |= flag_named(word);
  }
  if (LLVMGetConstOpcode(expression) == LLVMGetElementPtr) {
    instr->flags = read_gep_flags(expression);
    instr->type = read_llvm_type(reader, LLVMGetGEPSourceElementType(expression));
  }
  add_llvm_operands(reader, instr, expression, 0, (uint32_t)LLVMGetNumOperands(expression));
  ValueId result = instr_add_result(reader->function, instr, type, NULL);
  insert_checked(reader, instr);
  return result;
}

static ValueId expand_composite(LlvmReader *reader, LLVMValueRef composite, const Type *type) {
  Function *function = reader->function;
  Arena *arena = reader->module->arena;
  ValueId whole = function_add_constant(function, constant_poison(arena, type));
  for (uint32_t i = 0; i < type->count; i++) {
    ValueId member = read_llvm_operand(reader, LLVMGetAggregateElement(composite, i));
    Instr *insertion;
    if (type->kind == TYPE_VECTOR) {
      ValueId position = function_add_constant(function, constant_int(arena, type_int(64), i));
      insertion = EMIT(&reader->cursor, "llvm.insertelement", type, whole, member, position);
    } else {
      insertion = EMIT(&reader->cursor, "llvm.insertvalue", type, whole, member);
      LIST_PUSH(arena, insertion->immediates, i);
    }
    whole = instr_result(insertion);
  }
  return whole;
}

ValueId read_llvm_operand(LlvmReader *reader, LLVMValueRef operand) {
  operand = resolve_aliases(reader, operand);
  ValueId id = local_id(reader, operand);
  if (id != NO_VALUE)
    return id;
  const Type *type = read_llvm_value_type(reader, operand);
  const Constant *constant = read_llvm_constant(reader, operand);
  if (!constant)
    return (LLVMIsAConstantExpr(operand) ? expand_expression : expand_composite)(reader, operand,
                                                                                 type);
  id = function_add_constant(reader->function, constant);
  set_local_id(reader, operand, id);
  return id;
}
