// Calls and invokes. Inline assembly and va_arg become calls of declarations made up for them.
#include "oracle/read/llvm/reader.h"

#include "oracle/dialects/dialects.h"
#include "oracle/ir/libc.h"
#include "oracle/print/print.h"
#include "oracle/support/text.h"

// Its name is `stem` and its type.
static Function *declare(LlvmReader *reader, const char *stem, const Type *type) {
  Text text;
  fprintf(text_begin(&text), "%s ", stem);
  print_llvm_type(text.stream, type);
  const char *name = text_finish(&text, &reader->scratch);
  Function *function = module_function(reader->module, name);
  if (function)
    return function;
  function = module_add_function(reader->module, name, &llvm_dialect);
  for (uint32_t i = 0; i < type->count; i++)
    function_add_parameter(function, 0, type->members[i], NULL);
  if (type->element != type_void())
    LIST_PUSH(reader->module->arena, function->results, type->element);
  return function;
}

// LangRef, Inline Assembler Expressions: it unwinds only if it says so.
static const char *declare_assembly(LlvmReader *reader, LLVMValueRef assembly) {
  const char *text = take_message(&reader->scratch, LLVMPrintValueToString(assembly));
  Function *function =
      declare(reader, arena_format(&reader->scratch, "llvm.%s", strstr(text, "asm ")),
              read_llvm_type(reader, LLVMGetInlineAsmFunctionType(assembly)));
  function->attributes.flags = LLVMGetInlineAsmCanUnwind(assembly) ? 0 : CALL_NOUNWIND;
  return function->name;
}

// It writes only the list, and reads the arguments from wherever that points.
static void read_va_arg(LlvmReader *reader, LLVMValueRef source, Instr *instr) {
  add_llvm_operands(reader, instr, source, 0, 1);
  const Type *list = operand_type(reader->function, instr, 0);
  Function *function = declare(reader, "llvm.va_arg",
                               type_intern((Type){.kind = TYPE_FUNCTION,
                                                  .family = FAMILY_LLVM,
                                                  .element = read_llvm_value_type(reader, source),
                                                  .count = 1,
                                                  .members = &list}));
  CallAttributes *attributes = &function->attributes;
  attributes->flags = CALL_NOUNWIND | CALL_WILLRETURN | CALL_NOFREE | CALL_NOSYNC | CALL_NOCALLBACK;
  attributes->bans = NO_WRITE & ~(uint32_t)NO_ARGUMENT_WRITE;
  attributes_edit_parameter(reader->module->arena, attributes, 0)->uncaptured = CAPTURE_ANY;
  instr->symbol = function->name;
}

static void read_callee(LlvmReader *reader, LLVMValueRef call, Instr *instr) {
  LLVMValueRef callee = resolve_aliases(reader, LLVMGetCalledValue(call));
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  bool is_mistyped = LLVMIsAFunction(callee) && LLVMGlobalGetValueType(callee) != type;
  read_llvm_bundles(reader, call, false);
  add_llvm_operands(reader, instr, call, 0, LLVMGetNumArgOperands(call));
  if (is_mistyped || LLVMIsFunctionVarArg(type))
    instr->type = read_llvm_type(reader, type);
  if (LLVMIsAInlineAsm(callee))
    instr->symbol = declare_assembly(reader, callee);
  else if (LLVMIsAFunction(callee) && !is_mistyped)
    instr->symbol = read_symbol_name(reader, callee);
  else
    LIST_PUSH(reader->module->arena, instr->operands, read_llvm_operand(reader, callee));
  read_llvm_callees(reader, call, instr->symbol ? NO_VALUE : LIST_LAST(instr->operands));
}

static bool has_string_attribute(LLVMValueRef function, const char *key) {
  return LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                       key, (unsigned)strlen(key));
}

// What -fno-builtin and -ffreestanding say of a function is said of each call in it.
static void apply_no_builtins(LlvmReader *reader, LLVMValueRef call, const char *callee,
                              CallAttributes *attributes) {
  LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
  if (callee && (!is_library_function(callee) || strncmp(callee, "llvm.", strlen("llvm.")) == 0))
    return;
  if (has_string_attribute(caller, "no-builtins") ||
      (callee &&
       has_string_attribute(caller, arena_format(&reader->scratch, "no-builtin-%s", callee))))
    attributes->flags = (attributes->flags | CALL_NOBUILTIN) & ~(uint32_t)CALL_BUILTIN;
}

// What its edges pass may take instructions, and those must not part it from its branch.
static void insert_invoke(LlvmReader *reader, LLVMValueRef source, Instr *invoke) {
  ValueId unwound = instr_add_result(reader->function, invoke, type_int(1), NULL);
  Instr *branch = instr_new(reader->function, op_named("llvm.cond_br"), &unwound, 1);
  read_llvm_successors(reader, source, branch);
  Successor normal = branch->successors.items[0];
  branch->successors.items[0] = branch->successors.items[1];
  branch->successors.items[1] = normal;
  cursor_insert(&reader->cursor, invoke);
  insert_checked(reader, branch);
  check_instr(reader, invoke);
}

void read_llvm_call(LlvmReader *reader, LLVMValueRef call, Instr *instr) {
  bool invokes = LLVMIsAInvokeInst(call), takes_argument = LLVMIsAVAArgInst(call);
  CallAttributes attributes = {0};
  if (!takes_argument)
    attributes = read_llvm_attributes(reader, call, LLVMGetNumArgOperands(call));
  read_llvm_metadata(reader, call, &attributes);
  instr->flags = read_fast_math(call);
  if (!takes_argument && is_operation_intrinsic(reader, LLVMGetCalledValue(call))) {
    if (invokes)
      refuse(reader, "an invoke of %s", llvm_value_name(LLVMGetCalledValue(call)));
    read_llvm_intrinsic(reader, call, instr, &attributes);
    return;
  }
  instr->op = op_named(invokes ? "llvm.invoke" : "llvm.call");
  (takes_argument ? read_va_arg : read_callee)(reader, call, instr);
  apply_no_builtins(reader, call, instr->symbol, &attributes);
  attach_attributes(reader, instr, &attributes);
  if (invokes)
    insert_invoke(reader, call, instr);
  else
    insert_checked(reader, instr);
}
