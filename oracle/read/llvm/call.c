// Calls of functions and of intrinsics.
#include "oracle/read/llvm/reader.h"

static bool is_one_of(LLVMValueRef callee, const char *const *names, uint32_t count) {
  return predicate_named(&(Predicates){count, names}, llvm_value_name(callee)) >= 0;
}

bool is_operation_intrinsic(LLVMValueRef callee) {
  static const char *const events[] = {"llvm.trap", "llvm.debugtrap", "llvm.ubsantrap",
                                       "llvm.sideeffect"};
  return LLVMIsAFunction(callee) &&
         strncmp(llvm_value_name(callee), "llvm.", strlen("llvm.")) == 0 &&
         !is_one_of(callee, events, COUNT_OF(events));
}

static bool is_idle_intrinsic(LLVMValueRef callee) {
  static const char *const names[] = {"llvm.donothing", "llvm.fake.use", "llvm.pseudoprobe"};
  return is_one_of(callee, names, COUNT_OF(names));
}

// Without its mangled types: the shortest start of its name that is the same intrinsic.
static const char *intrinsic_name(LlvmReader *reader, LLVMValueRef callee) {
  const char *name = llvm_value_name(callee);
  const char *end = strchr(name, '.');
  while (*end && LLVMLookupIntrinsicID(name, (size_t)(end - name)) != LLVMGetIntrinsicID(callee))
    end = strchrnul(end + 1, '.');
  return LLVMGetIntrinsicID(callee) ? arena_text(&reader->scratch, name, (size_t)(end - name))
                                    : name;
}

static const OpInfo *intrinsic_row(LlvmReader *reader, LLVMValueRef callee) {
  const OpInfo *op = recall(&reader->known, callee);
  if (op)
    return op;
  const char *name = intrinsic_name(reader, callee);
  op = LLVMGetIntrinsicID(callee) ? op_with_llvm_name(name) : NULL;
  if (!op)
    refuse(reader, "%s", name);
  remember(&reader->arena, &reader->known, callee, op);
  return op;
}

// What a call site may add about control and memory is true of an intrinsic anyway, or unchecked.
static void drop_idle_promises(LlvmReader *reader, const OpInfo *op, CallAttributes *attributes) {
  bool uses_memory = op->signature && strchr(op->signature, 'P');
  if (attributes->flags & CALL_NORETURN)
    refuse(reader, "the attribute noreturn on %s", op->name);
  if (attributes->bans && uses_memory)
    refuse(reader, "the attribute memory on %s", op->name);
  attributes->flags &= uses_memory ? CALL_TAIL : 0;
  attributes->bans = 0;
}

static void read_intrinsic(LlvmReader *reader, LLVMValueRef call, Instr *instr,
                           CallAttributes *attributes) {
  uint32_t count = LLVMGetNumArgOperands(call);
  if (instr->op->flags & FLAG_VOLATILE)
    instr->flags |= LLVMIsNull(LLVMGetOperand(call, --count)) ? 0U : FLAG_VOLATILE;
  attributes->parameter_count = MIN(attributes->parameter_count, count);
  add_llvm_operands(reader, instr, call, 0, count);
  drop_idle_promises(reader, instr->op, attributes);
}

static void read_callee(LlvmReader *reader, LLVMValueRef call, Instr *instr) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  if (LLVMIsAInlineAsm(callee))
    refuse(reader, "inline assembly");
  add_llvm_operands(reader, instr, call, 0, LLVMGetNumArgOperands(call));
  if (!LLVMIsAFunction(callee)) {
    if (LLVMIsFunctionVarArg(type))
      refuse(reader, "an indirect variadic call");
    LIST_PUSH(reader->module->arena, instr->operands, read_llvm_operand(reader, callee));
    return;
  }
  instr->symbol = read_llvm_constant(reader, callee)->symbol;
  if (LLVMGlobalGetValueType(callee) != type)
    refuse(reader, "a call of @%s with another type than its own", instr->symbol);
}

void read_llvm_call(LlvmReader *reader, LLVMValueRef call, Instr *instr) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  bool is_intrinsic = is_operation_intrinsic(callee);
  if (is_intrinsic && is_idle_intrinsic(callee))
    return;
  instr->op = is_intrinsic ? intrinsic_row(reader, callee) : op_with_llvm_name("call");
  instr->flags = read_fast_math(call);
  read_llvm_bundles(reader, call, instr->op == op_named("llvm.intr.assume"));
  if (LLVMGetNumOperandBundles(call) &&
      LLVMGetOperand(call, 0) == LLVMConstAllOnes(LLVMInt1TypeInContext(reader->context)))
    return;
  CallAttributes attributes = read_llvm_attributes(reader, call, LLVMGetNumArgOperands(call));
  attributes.flags |= LLVMIsTailCall(call) ? CALL_TAIL : 0U;
  attributes.result = read_llvm_metadata(reader, call, attributes.result);
  if (is_intrinsic)
    read_intrinsic(reader, call, instr, &attributes);
  else
    read_callee(reader, call, instr);
  if (!call_attributes_equal(&attributes, NULL))
    instr->attributes = ARENA_COPY(reader->module->arena, &attributes, 1);
  insert_checked(reader, instr);
}
