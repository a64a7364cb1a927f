// LangRef, call.
#include "oracle/dialects/llvm/memory.h"

#include "oracle/dialects/common/float_result.h"
#include "oracle/ir/signature.h"
#include "oracle/ir/verify.h"
#include "oracle/memory/memory.h"
#include "oracle/step/run.h"

// The functions of <math.h> that are an intrinsic under another name, unless they set errno.
static const struct {
  const char *name, *intrinsic;
  bool sets_errno;
  bool is_extreme;
} mathematics[] = {
    {"fabs", "fabs"},
    {"copysign", "copysign"},
    {"floor", "floor"},
    {"ceil", "ceil"},
    {"trunc", "trunc"},
    {"round", "round"},
    {"roundeven", "roundeven"},
    {"rint", "rint"},
    {"nearbyint", "nearbyint"},
    {"fmin", "minnum", .is_extreme = true},
    {"fmax", "maxnum", .is_extreme = true},
    {"sqrt", "sqrt", true},
    {"sin", "sin", true},
    {"cos", "cos", true},
    {"tan", "tan", true},
    {"exp", "exp", true},
    {"exp2", "exp2", true},
    {"log", "log", true},
    {"log2", "log2", true},
    {"log10", "log10", true},
    {"pow", "pow", true},
};

// A plain declaration, whose attributes the call's own meaning need not apply.
static bool is_plain_builtin(const Function *callee, const Instr *instr) {
  const CallAttributes *site = instr->attributes ? instr->attributes : &(CallAttributes){0};
  bool plain = callee && function_is_declaration(callee) && !callee->variadic &&
               callee->results.count == 1 && instr->results.count == 1 &&
               !((callee->attributes.flags | site->flags) & (CALL_NOBUILTIN | CALL_NORETURN)) &&
               !callee->attributes.convention && !site->convention &&
               value_attributes_empty(&callee->attributes.result);
  for (uint32_t i = 0; plain && i < instr->operands.count; i++)
    plain = value_attributes_empty(attributes_of_parameter(&callee->attributes, i));
  return plain;
}

// Turns `instr`, a copy of a call, into the intrinsic that it amounts to, if there is one.
static bool become_intrinsic(Step *step, Instr *instr, bool *is_extreme) {
  const Function *callee =
      instr->symbol ? module_function(step->function->module, instr->symbol) : NULL;
  if (!is_plain_builtin(callee, instr))
    return false;
  const Type *type = step->results[0].type;
  const char *suffix = type == type_float(FLOAT_SINGLE)   ? "f"
                       : type == type_float(FLOAT_DOUBLE) ? ""
                                                          : NULL;
  uint32_t bans = callee->attributes.bans | (instr->attributes ? instr->attributes->bans : 0);
  for (size_t i = 0; suffix && i < COUNT_OF(mathematics); i++) {
    size_t length = strlen(mathematics[i].name);
    if (strncmp(callee->name, mathematics[i].name, length) != 0 ||
        strcmp(callee->name + length, suffix) != 0 ||
        (mathematics[i].sets_errno && (bans & NO_WRITE) != NO_WRITE))
      continue;
    instr->op = op_named(arena_format(step->arena, "llvm.intr.%s", mathematics[i].intrinsic));
    *is_extreme = mathematics[i].is_extreme;
    return !instr_verify(step->function, instr);
  }
  return false;
}

static void call(Step *step) {
  const Instr *original = step->instr;
  Instr *intrinsic = ARENA_COPY(step->arena, original, 1);
  bool is_extreme;
  if (!become_intrinsic(step, intrinsic, &is_extreme)) {
    step_call(step);
    return;
  }
  Term bits[SIGNATURE_MOST_TYPES];
  for (uint32_t i = 0; i < original->operands.count; i++) {
    bits[i] = step->operands[i].lanes[0].bits;
    step->poison = term_or(step->poison, step->operands[i].lanes[0].poison);
    step->run->drawn_twice |= i ? step->run->operand_taints[0] & step->run->operand_taints[i] : 0;
  }
  step->instr = intrinsic;
  step->lane_type = step->results[0].type;
  step->width = step->lane_type->width;
  Term result = intrinsic->op->lane(step, bits);
  if (is_extreme)
    result = floating_extreme_zero(step, result, bits);
  step->results[0].lanes[0] = (Lane){.bits = result, .poison = step->poison};
  step->instr = original;
}

static bool holds_floats(const Type *type) {
  while (type_is_composite(type) && (type->kind != TYPE_STRUCT || type->count))
    type = type_member(type, 0);
  return type->kind == TYPE_FLOAT;
}

// LLVM lets a call disagree with its callee, which is then `unsupported`.
static const char *verify_call(const Function *function, const Instr *instr) {
  if (instr->results.count > 1)
    return "it has more than one result";
  if (instr->flags && (!instr->results.count || !holds_floats(result_type(function, instr, 0))))
    return "it has fast-math flags, but its result is no float";
  if (instr->symbol)
    return module_function(function->module, instr->symbol) ? NULL : "its callee is not declared";
  bool has_callee = instr->operands.count &&
                    operand_type(function, instr, instr->operands.count - 1)->kind == TYPE_POINTER;
  return has_callee ? NULL : "its callee is no pointer";
}

static const OpInfo rows[] = {
    {"llvm.call", .meaning = call, .form = FORM_CALL, .flags = FLAGS_FAST_MATH,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY, .verify = verify_call},
};
const OpTable llvm_call_table = OP_TABLE(rows);
