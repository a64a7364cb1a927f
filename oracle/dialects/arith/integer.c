#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/arith/tables.h"
#include "oracle/dialects/arith/types.h"
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/division.h"
#include "oracle/dialects/common/extended.h"
#include "oracle/ir/edit.h"

// Whether the result flows, within its own block, to a terminator or to an effect.
static bool result_is_needed(const Step *step) {
  // The step's own instruction may be a stand-in for one on tensors.
  Cursor place = cursor_before((Function *)step->function,
                               value_of(step->function, instr_result(step->instr))->instr);
  const Block *block = &step->function->blocks.items[place.block];
  bool *depends = ARENA_ARRAY(step->arena, bool, step->function->values.count);
  depends[instr_result(step->instr)] = true;
  for (uint32_t i = place.position + 1; i < block->instrs.count; i++) {
    const Instr *user = block->instrs.items[i];
    LIST_EACH (operand, user->operands) {
      if (!depends[*operand] || user->regions.count)
        continue;
      if (op_is_terminator(user->op) || user->op->traits & TRAIT_EFFECTS)
        return true;
      LIST_EACH (result, user->results)
        depends[*result] = true;
    }
  }
  return false;
}

// These are documented as undefined like the other divisions, yet marked Pure, so MLIR moves them
// to where their result may go unused.
static Term divide_speculatably(Step *step, const Term *x) {
  Division division = (Division)step_variant(step);
  Term value = division_result(division, x[0], x[1]);
  Term bad = division_by_zero(step);
  if (division == QUOTIENT_SIGNED_DOWN)
    bad = term_or(bad, division_of_minimum(step));
  if (division == REMAINDER_SIGNED)
    division_unclear_remainder(step);
  if (term_is_false(bad))
    return value;
  if (!result_is_needed(step))
    return step_unclear_ub(step, bad, value,
                           "a bad arith.remui, remsi or floordivsi whose result may go unused");
  require_divisible(step, division == QUOTIENT_SIGNED_DOWN);
  return value;
}

const char *verify_index_cast(const Function *function, const Instr *instr) {
  bool from_index = type_scalar(operand_type(function, instr, 0))->kind == TYPE_INDEX;
  bool to_index = type_scalar(result_type(function, instr, 0))->kind == TYPE_INDEX;
  return from_index != to_index ? NULL : "it casts between index and an integer";
}

#define BINARY(name, op, op_flags, op_traits)                                                      \
  {name,                                                                                           \
   "TT>T",                                                                                         \
   INTEGERS,                                                                                       \
   integer_binary,                                                                                 \
   .variant = (op),                                                                                \
   .flags = (op_flags),                                                                            \
   .traits = (op_traits)}
#define DIVISION(name, meaning, kind, op_flags)                                                    \
  {name, "TT>T", INTEGERS, meaning, .variant = (kind), .flags = (op_flags), .traits = TRAIT_DIVIDES}
#define SHIFT(name, op, op_flags)                                                                  \
  {name,                                                                                           \
   "TT>T",                                                                                         \
   INTEGERS,                                                                                       \
   integer_shift,                                                                                  \
   .variant = (op),                                                                                \
   .flags = (op_flags),                                                                            \
   .traits = TRAIT_SHIFTS}
#define PICK(name, predicate)                                                                      \
  {name, "TT>T", INTEGERS, integer_pick, .variant = (predicate), .traits = TRAIT_COMMUTATIVE}

static const OpInfo rows[] = {
    BINARY("arith.addi", TERM_ADD, FLAGS_WRAP, TRAIT_COMMUTATIVE),
    BINARY("arith.subi", TERM_SUB, FLAGS_WRAP, 0),
    BINARY("arith.muli", TERM_MUL, FLAGS_WRAP, TRAIT_COMMUTATIVE),
    BINARY("arith.andi", TERM_AND, 0, TRAIT_COMMUTATIVE),
    BINARY("arith.ori", TERM_OR, 0, TRAIT_COMMUTATIVE),
    BINARY("arith.xori", TERM_XOR, 0, TRAIT_COMMUTATIVE),
    DIVISION("arith.divui", integer_divide, TERM_UDIV, FLAG_EXACT),
    DIVISION("arith.divsi", integer_divide, TERM_SDIV, FLAG_EXACT),
    DIVISION("arith.ceildivui", division_checked, QUOTIENT_UNSIGNED_UP, 0),
    DIVISION("arith.ceildivsi", division_checked, QUOTIENT_SIGNED_UP, 0),
    DIVISION("arith.floordivsi", divide_speculatably, QUOTIENT_SIGNED_DOWN, 0),
    DIVISION("arith.remui", divide_speculatably, REMAINDER_UNSIGNED, 0),
    DIVISION("arith.remsi", divide_speculatably, REMAINDER_SIGNED, 0),
    SHIFT("arith.shli", TERM_SHL, FLAGS_WRAP),
    SHIFT("arith.shrui", TERM_LSHR, FLAG_EXACT),
    SHIFT("arith.shrsi", TERM_ASHR, FLAG_EXACT),
    PICK("arith.minui", ICMP_ULT),
    PICK("arith.maxui", ICMP_UGT),
    PICK("arith.minsi", ICMP_SLT),
    PICK("arith.maxsi", ICMP_SGT),
    {"arith.addui_extended", "TT>TB", INTEGERS, extended_carry, .variant = TERM_ADD,
     .traits = TRAIT_COMMUTATIVE, .syntax = "$n $* : $Q"},
    {"arith.mului_extended", "TT>TT", INTEGERS, extended_product, .variant = TERM_UMULH,
     .traits = TRAIT_COMMUTATIVE},
    {"arith.mulsi_extended", "TT>TT", INTEGERS, extended_product, .variant = TERM_SMULH,
     .traits = TRAIT_COMMUTATIVE},
    {"arith.cmpi", "TT>B", INTEGERS, integer_compare, .predicates = &int_predicates,
     .syntax = "$n $p, $* : $t0"},
    {"arith.select", "CTT>T", TYPES_ANY, .meaning = composite_select, .traits = TRAIT_LANEWISE},
    {"arith.extui", "T>U", FIXED_WIDTH, integer_resize, .other = FIXED_WIDTH,
     .relation = RELATION_WIDER},
    {"arith.extsi", "T>U", FIXED_WIDTH, integer_resize, .variant = true, .other = FIXED_WIDTH,
     .relation = RELATION_WIDER},
    {"arith.trunci", "T>U", FIXED_WIDTH, integer_resize, .flags = FLAGS_WRAP, .other = FIXED_WIDTH,
     .relation = RELATION_NARROWER},
    {"arith.index_castui", "T>U", INTEGERS, integer_resize, .other = INTEGERS,
     .verify = verify_index_cast},
    {"arith.index_cast", "T>U", INTEGERS, integer_resize, .variant = true, .other = INTEGERS,
     .verify = verify_index_cast},
    {"arith.bitcast", "T>U", FIXED_WIDTH | FLOATS, .meaning = composite_bitcast,
     .other = FIXED_WIDTH | FLOATS, .relation = RELATION_SAME_WIDTH},
};
const OpTable arith_integer_table = OP_TABLE(rows);
