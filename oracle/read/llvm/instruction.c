// Instructions other than calls and phis. The row of an instruction is found by its keyword.
#include "oracle/read/llvm/reader.h"

#include "oracle/dialects/llvm/effects.h"

uint32_t read_fast_math(LLVMValueRef instruction) {
  static const struct {
    LLVMFastMathFlags theirs;
    OpFlag ours;
  } flags[] = {{LLVMFastMathNoNaNs, FLAG_NNAN},
               {LLVMFastMathNoInfs, FLAG_NINF},
               {LLVMFastMathNoSignedZeros, FLAG_NSZ},
               {LLVMFastMathAllowReciprocal, FLAG_ARCP},
               {LLVMFastMathAllowContract, FLAG_CONTRACT},
               {LLVMFastMathApproxFunc, FLAG_AFN},
               {LLVMFastMathAllowReassoc, FLAG_REASSOC}};
  if (!LLVMCanValueUseFastMathFlags(instruction))
    return 0;
  LLVMFastMathFlags present = LLVMGetFastMathFlags(instruction);
  uint32_t result = 0;
  for (uint32_t i = 0; i < COUNT_OF(flags); i++)
    result |= present & flags[i].theirs ? flags[i].ours : 0U;
  return result;
}

// A getter may only be asked about an instruction that can carry its flag.
static uint32_t read_flags(LLVMValueRef instruction, const OpInfo *op) {
  static const struct {
    OpFlag flag;
    LLVMBool (*is_set)(LLVMValueRef);
  } getters[] = {{FLAG_NUW, LLVMGetNUW},          {FLAG_NSW, LLVMGetNSW},
                 {FLAG_EXACT, LLVMGetExact},      {FLAG_DISJOINT, LLVMGetIsDisjoint},
                 {FLAG_NNEG, LLVMGetNNeg},        {FLAG_SAMESIGN, LLVMGetICmpSameSign},
                 {FLAG_VOLATILE, LLVMGetVolatile}};
  if (LLVMIsAGetElementPtrInst(instruction))
    return read_gep_flags(instruction);
  uint32_t flags = read_fast_math(instruction);
  for (uint32_t i = 0; i < COUNT_OF(getters); i++)
    if ((op->flags & getters[i].flag) && getters[i].is_set(instruction))
      flags |= getters[i].flag;
  return flags;
}

static uint32_t read_predicate(LLVMValueRef comparison) {
  static const IntPredicate of_integers[] = {[LLVMIntEQ] = ICMP_EQ,   [LLVMIntNE] = ICMP_NE,
                                             [LLVMIntUGT] = ICMP_UGT, [LLVMIntUGE] = ICMP_UGE,
                                             [LLVMIntULT] = ICMP_ULT, [LLVMIntULE] = ICMP_ULE,
                                             [LLVMIntSGT] = ICMP_SGT, [LLVMIntSGE] = ICMP_SGE,
                                             [LLVMIntSLT] = ICMP_SLT, [LLVMIntSLE] = ICMP_SLE};
  if (LLVMIsAAtomicRMWInst(comparison))
    return LLVMGetAtomicRMWBinOp(comparison);
  if (LLVMIsAICmpInst(comparison))
    return of_integers[LLVMGetICmpPredicate(comparison)];
  // The two orders differ only in where `uno` stands.
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
  if (predicate == LLVMRealUNO)
    return FCMP_UNO;
  return predicate - (predicate > LLVMRealUNO && predicate < LLVMRealPredicateTrue);
}

static void read_immediates(LlvmReader *reader, LLVMValueRef instruction, Instr *instr) {
  Arena *arena = reader->module->arena;
  OpForm form = instr->op->form;
  if (form == FORM_SHUFFLE)
    for (unsigned i = 0; i < LLVMGetNumMaskElements(instruction); i++)
      LIST_PUSH(arena, instr->immediates, MAX(LLVMGetMaskValue(instruction, i), -1));
  if (form == FORM_EXTRACT_MEMBER || form == FORM_INSERT_MEMBER)
    for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
      LIST_PUSH(arena, instr->immediates, LLVMGetIndices(instruction)[i]);
  if (!LLVMIsALandingPadInst(instruction))
    return;
  instr->predicate = LLVMIsCleanup(instruction) != 0;
  for (unsigned i = 0; i < LLVMGetNumClauses(instruction); i++) {
    bool filters = LLVMGetTypeKind(LLVMTypeOf(LLVMGetClause(instruction, i))) == LLVMArrayTypeKind;
    LIST_PUSH(arena, instr->immediates, filters ? CLAUSE_FILTER : CLAUSE_CATCH);
  }
}

static Atomicity read_atomicity(LlvmReader *reader, LLVMValueRef access) {
  static const Ordering orders[] = {[LLVMAtomicOrderingUnordered] = ORDER_UNORDERED,
                                    [LLVMAtomicOrderingMonotonic] = ORDER_MONOTONIC,
                                    [LLVMAtomicOrderingAcquire] = ORDER_ACQUIRE,
                                    [LLVMAtomicOrderingRelease] = ORDER_RELEASE,
                                    [LLVMAtomicOrderingAcquireRelease] = ORDER_ACQ_REL,
                                    [LLVMAtomicOrderingSequentiallyConsistent] = ORDER_SEQ_CST};
  if (LLVMIsAAtomicCmpXchgInst(access))
    return (Atomicity){orders[LLVMGetCmpXchgSuccessOrdering(access)],
                       orders[LLVMGetCmpXchgFailureOrdering(access)], LLVMGetWeak(access),
                       sync_scope_name(reader, access)};
  Ordering order = orders[LLVMGetOrdering(access)];
  return (Atomicity){order, .scope = order ? sync_scope_name(reader, access) : NULL};
}

static void read_memory_fields(LlvmReader *reader, LLVMValueRef instruction, Instr *instr) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMGetElementPtr:
    instr->type = read_llvm_type(reader, LLVMGetGEPSourceElementType(instruction));
    break;
  case LLVMAlloca:
    instr->type = read_llvm_type(reader, LLVMGetAllocatedType(instruction));
    instr->align = LLVMGetAlignment(instruction);
    break;
  case LLVMLoad:
  case LLVMStore:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    instr->align = LLVMGetAlignment(instruction);
    instr->atomicity = read_atomicity(reader, instruction);
    break;
  case LLVMFence:
    instr->atomicity = read_atomicity(reader, instruction);
    break;
  default:
    break;
  }
}

static LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from) {
  unsigned i = 0;
  while (LLVMGetIncomingBlock(phi, i) != from)
    i++;
  return LLVMGetIncomingValue(phi, i);
}

void read_llvm_successors(LlvmReader *reader, LLVMValueRef terminator, Instr *instr) {
  LLVMBasicBlockRef from = LLVMGetInstructionParent(terminator);
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
    LLVMBasicBlockRef to = LLVMGetSuccessor(terminator, i);
    Successor successor = {.block = local_id(reader, to)};
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
      LIST_PUSH(reader->module->arena, successor.arguments,
                read_llvm_operand(reader, incoming_value(phi, from)));
    LIST_PUSH(reader->module->arena, instr->successors, successor);
  }
}

// LLVM counts successors among the operands, after the condition.
static void read_operands(LlvmReader *reader, LLVMValueRef instruction, Instr *instr) {
  OpForm form = instr->op->form;
  uint32_t count = form == FORM_BRANCH ? 0
                   : form == FORM_CONDITIONAL || form == FORM_SWITCH
                       ? 1
                       : (uint32_t)LLVMGetNumOperands(instruction);
  add_llvm_operands(reader, instr, instruction, 0, count);
  for (unsigned i = 1; form == FORM_SWITCH && i < LLVMGetNumSuccessors(instruction); i++)
    LIST_PUSH(reader->module->arena, instr->operands,
              read_llvm_operand(reader, LLVMGetSwitchCaseValue(instruction, i)));
  if (op_is_terminator(instr->op))
    read_llvm_successors(reader, instruction, instr);
}

void read_llvm_instruction(LlvmReader *reader, LLVMValueRef instruction, Instr *instr) {
  const char *keyword = instruction_keyword(instruction);
  instr->op = op_with_llvm_name(keyword);
  if (!instr->op)
    refuse(reader, "%s", keyword);
  if (instr->op->form == FORM_BRANCH && LLVMGetNumSuccessors(instruction) == 2)
    instr->op = op_named("llvm.cond_br");
  instr->flags = read_flags(instruction, instr->op);
  if (instr->op->predicates)
    instr->predicate = read_predicate(instruction);
  read_immediates(reader, instruction, instr);
  read_memory_fields(reader, instruction, instr);
  read_operands(reader, instruction, instr);
  CallAttributes promises = {0};
  read_llvm_metadata(reader, instruction, &promises);
  attach_attributes(reader, instr, &promises);
  insert_checked(reader, instr);
}
