// Terminators, which the executor gives their meaning by form, and what else constrains a path.
#include "oracle/dialects/llvm/tables.h"
#include "oracle/memory/memory.h"
#include "oracle/step/run.h"

static void assume(Step *step) {
  Lane condition =
      step_require_defined(step, step->operands[0].lanes[0], "an assumption that is not defined");
  step_ub_if(step, term_not(condition.bits), "a false assumption");
}

// A pass finds the callees by looking at the whole module.
static void assume_callee(Step *step) {
  Step breaking = step_where(step, term_not(step->operands[0].lanes[0].bits));
  if (step_is_target(step))
    memory_doubt(&breaking, "the rest of the module may limit a call to its !callees");
  assume(step);
}

static const char *verify_callee(const Function *function, const Instr *instr) {
  bool is_whole = instr->operands.count == 1 && !instr->results.count &&
                  operand_type(function, instr, 0) == type_int(1);
  return is_whole ? NULL : "it takes one condition";
}

// The executor has applied the operand's attributes, and they are all that this says.
static void assume_attributes(Step *step) { (void)step; }

static const char *verify_bundle(const Function *function, const Instr *instr) {
  (void)function;
  bool is_whole = instr->operands.count == 1 && !instr->results.count &&
                  attributes_of_parameter(instr->attributes, 0)->flags & VALUE_NOUNDEF;
  return is_whole ? NULL : "it takes one noundef operand";
}

static const OpInfo rows[] = {
    {"llvm.return", .form = FORM_RETURN, .llvm_name = "ret"},
    {"llvm.br", .form = FORM_BRANCH},
    {"llvm.cond_br", .form = FORM_CONDITIONAL, .llvm_name = "br"},
    {"llvm.switch", .form = FORM_SWITCH},
    {"llvm.unreachable", .form = FORM_UNREACHABLE},
    {"llvm.intr.assume", "b>", .meaning = assume, .traits = TRAIT_EFFECTS, INTRINSIC("")},
    // One operand bundle of llvm.assume.
    {"llvm.assume_bundle", .meaning = assume_attributes, .form = FORM_CUSTOM,
     .traits = TRAIT_EFFECTS, .verify = verify_bundle},
    // That a pointer is among the `!callees` of the call that follows.
    {"llvm.assume_callee", .meaning = assume_callee, .form = FORM_CUSTOM, .traits = TRAIT_EFFECTS,
     .verify = verify_callee},
};
const OpTable llvm_control_table = OP_TABLE(rows);
