// LangRef: invoke, landingpad and resume; the atomic instructions; and intrinsics that mark a
// place.
#include "oracle/dialects/llvm/effects.h"

#include "oracle/dialects/llvm/atomics.h"
#include "oracle/dialects/llvm/exceptions.h"
#include "oracle/dialects/llvm/tables.h"
#include "oracle/memory/memory.h"

static const char *const update_names[] = {
    "xchg", "add",       "sub",       "and",       "nand",     "or",       "xor",
    "max",  "min",       "umax",      "umin",      "fadd",     "fsub",     "fmax",
    "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"};
const Predicates atomic_updates = {COUNT_OF(update_names), update_names};

const char *ordering_name(Ordering order) {
  switch (order) {
  case ORDER_UNORDERED:
    return "unordered";
  case ORDER_MONOTONIC:
    return "monotonic";
  case ORDER_ACQUIRE:
    return "acquire";
  case ORDER_RELEASE:
    return "release";
  case ORDER_ACQ_REL:
    return "acq_rel";
  case ORDER_SEQ_CST:
    return "seq_cst";
  default:
    return "not atomic";
  }
}

static bool is_followed_by_its_branch(const Function *function, const Instr *invoke) {
  LIST_EACH (block, function->blocks) {
    if (block->instrs.count < 2 || block->instrs.items[block->instrs.count - 2] != invoke)
      continue;
    const Instr *branch = LIST_LAST(block->instrs);
    return instr_is(branch, "llvm.cond_br") &&
           branch->operands.items[0] == LIST_LAST(invoke->results);
  }
  return false;
}

static const char *verify_invoke(const Function *function, const Instr *instr) {
  if (!instr->results.count || value_type(function, LIST_LAST(instr->results)) != type_int(1))
    return "its last result is no boolean";
  if (!function->personality)
    return "its function has no personality";
  if (!is_followed_by_its_branch(function, instr))
    return "no branch on its last result follows it";
  Instr call = *instr;
  call.results.count--;
  return op_named("llvm.call")->verify(function, &call);
}

static bool is_filter(const Constant *clause) {
  return clause->type->kind == TYPE_ARRAY && !constant_contains(clause, CONSTANT_POISON) &&
         !constant_contains(clause, CONSTANT_UNDEF) &&
         (!clause->type->count || clause->type->element->kind == TYPE_POINTER);
}

static const char *verify_landing_pad(const Function *function, const Instr *instr) {
  if (instr->results.count != 1 || instr->immediates.count != instr->operands.count ||
      instr->predicate > 1 || (!instr->predicate && !instr->operands.count))
    return "it needs one result, and a clause or cleanup";
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const Constant *clause = operand_constant(function, instr, i);
    bool filters = instr->immediates.items[i] == CLAUSE_FILTER;
    if (!clause || (filters ? !is_filter(clause) : clause->type->kind != TYPE_POINTER))
      return "a clause is no constant of its kind";
  }
  return NULL;
}

static const char *verify_resume(const Function *function, const Instr *instr) {
  return instr->operands.count == 1 && function->personality
             ? NULL
             : "it needs one operand, and a personality";
}

static const char *verify_access(const Instr *instr) {
  if ((instr->atomicity.order & ORDER_MONOTONIC) != ORDER_MONOTONIC)
    return "its ordering is less than monotonic";
  return instr->align & (instr->align - 1) ? "its alignment is not a power of two" : NULL;
}

static const char *verify_update(const Function *function, const Instr *instr) {
  const Type *type = operand_type(function, instr, 1);
  bool takes_floats = *update_names[instr->predicate] == 'f';
  if (instr->predicate != ATOMIC_XCHG &&
      type_scalar(type)->kind != (takes_floats ? TYPE_FLOAT : TYPE_INT))
    return "its operation does not take this type";
  return verify_access(instr);
}

static const char *verify_exchange(const Function *function, const Instr *instr) {
  (void)function;
  Ordering failure = instr->atomicity.on_failure;
  if (failure != ORDER_MONOTONIC && failure != ORDER_ACQUIRE && failure != ORDER_SEQ_CST)
    return "its ordering on failure is not that of a load";
  return verify_access(instr);
}

static const char *verify_fence(const Function *function, const Instr *instr) {
  (void)function;
  if (instr->operands.count || instr->results.count)
    return "it has operands or results";
  return instr->atomicity.order > ORDER_MONOTONIC ? NULL : "it neither acquires nor releases";
}

static const char *verify_scope(const Function *function, const Instr *instr) {
  (void)function;
  const Aliasing *aliasing = instr->attributes ? instr->attributes->aliasing : NULL;
  return aliasing && aliasing->scopes.count == 1 && !instr->operands.count && !instr->results.count
             ? NULL
             : "it takes one scope and nothing else";
}

static const char *verify_thread_local(const Function *function, const Instr *instr) {
  const Constant *address = operand_constant(function, instr, 0);
  return address && address->kind == CONSTANT_ADDRESS &&
                 address->type == result_type(function, instr, 0)
             ? NULL
             : "its operand is no global";
}

static void declare_scope(Step *step) {
  memory_declare_scope(step, step->instr->attributes->aliasing->scopes.items[0]);
}

// One thread is all that runs.
static void thread_local_address(Step *step) {
  step->results[0].lanes[0] = step->operands[0].lanes[0];
}

#define UPDATES .flags = FLAG_VOLATILE, .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY

static const OpInfo rows[] = {
    {"llvm.invoke", .meaning = step_call, .form = FORM_CALL,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY | TRAIT_CATCHES, .verify = verify_invoke},
    {"llvm.landingpad", .meaning = exception_land, .form = FORM_CUSTOM,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY, .verify = verify_landing_pad},
    {"llvm.resume", .meaning = exception_resume, .form = FORM_UNREACHABLE, .verify = verify_resume},
    {"llvm.intr.eh.typeid.for", "P>i", .meaning = exception_type_id},
    {"llvm.atomicrmw", "PT>T", TYPES_INT | TYPES_FLOAT | TYPES_POINTER | TYPES_FIXED_SHAPES,
     UPDATES, .meaning = atomic_update, .predicates = &atomic_updates, .verify = verify_update},
    {"llvm.cmpxchg", "PTT>{Tb}", TYPES_INT | TYPES_POINTER | TYPES_SCALAR, UPDATES,
     .meaning = atomic_exchange, .verify = verify_exchange},
    {"llvm.fence", .meaning = memory_fence, .form = FORM_CUSTOM, .traits = TRAIT_EFFECTS,
     .verify = verify_fence},
    {"llvm.intr.experimental.noalias.scope.decl", .meaning = declare_scope, .form = FORM_CUSTOM,
     .traits = TRAIT_EFFECTS, .verify = verify_scope, INTRINSIC("")},
    {"llvm.intr.threadlocal.address", "P>P", .meaning = thread_local_address,
     .verify = verify_thread_local},
};
const OpTable llvm_effect_table = OP_TABLE(rows);
