#include "rewrites/shuffle/unshuffle.h"

#include "oracle/ir/edit.h"

typedef enum {
  SOUND,
  SCALABLE_SAFE_CONSTANT, // looks for unused divisor lanes in a scalable vector too
  SCALABLE_COUNT,         // gives the new splat the result's length
  POISON_OPERAND_LANE,    // takes a lane of the poison operand for one of the new constant
} Variant;

const char *const llvm_binary_operators[] = {
    "llvm.add",  "llvm.sub",  "llvm.mul",  "llvm.udiv", "llvm.sdiv", "llvm.urem", "llvm.srem",
    "llvm.shl",  "llvm.lshr", "llvm.ashr", "llvm.and",  "llvm.or",   "llvm.xor",  "llvm.fadd",
    "llvm.fsub", "llvm.fmul", "llvm.fdiv", "llvm.frem", NULL};

typedef struct {
  Variant variant;
  Function *function;
  Arena *arena;
  Instr *operation, *shuffle;
  const Type *source_type; // of what is shuffled
  const Constant *constant;
  bool constant_on_right;
  const char *crash;
} Match;

static bool is_binary_operator(const OpInfo *op) {
  for (const char *const *name = llvm_binary_operators; *name; name++)
    if (strcmp(op->name, *name) == 0)
      return true;
  return false;
}

static bool divides_integers(const Match *match) {
  return match->operation->op->traits & TRAIT_DIVIDES &&
         type_scalar(match->source_type)->kind == TYPE_INT;
}

// A second operand of undef is as good as poison if the mask never picks from it.
static bool shuffles_one_vector(const Function *function, const Instr *shuffle) {
  const Constant *second = operand_constant(function, shuffle, 1);
  const Constant *lane = second ? constant_splat_value(function_arena(function), second) : NULL;
  if (!lane || lane->kind != CONSTANT_UNDEF)
    return lane && lane->kind == CONSTANT_POISON;
  LIST_EACH (picked, shuffle->immediates)
    if (*picked >= (int64_t)second->type->count)
      return false;
  return true;
}

static bool match_operands(Match *match, const uint32_t *use_counts) {
  const Function *function = match->function;
  for (uint32_t side = 0; side < 2; side++) {
    ValueId shuffled = match->operation->operands.items[side];
    match->shuffle = value_of(function, shuffled)->instr;
    match->constant = operand_constant(function, match->operation, 1 - side);
    match->constant_on_right = side == 0;
    if (match->constant && !constant_contains(match->constant, CONSTANT_ADDRESS) &&
        match->shuffle && match->shuffle->op == op_named("llvm.shufflevector") &&
        use_counts[shuffled] == 1 && shuffles_one_vector(function, match->shuffle)) {
      match->source_type = operand_type(function, match->shuffle, 0);
      return true;
    }
  }
  return false;
}

// The new operation also runs on the lanes that the shuffle drops, so it must never trap.
static bool is_safe_on_any_lane(const Match *match) {
  if (!divides_integers(match))
    return true;
  const Constant *divisor =
      match->constant_on_right ? constant_splat_value(match->arena, match->constant) : NULL;
  const OpInfo *op = match->operation->op;
  bool is_signed = op == op_named("llvm.sdiv") || op == op_named("llvm.srem");
  return divisor && divisor->kind == CONSTANT_BITS && !bits_is_zero(divisor->bits) &&
         !(is_signed && bits_is_ones(divisor->bits));
}

static const Constant *unshuffle_scalable(Match *match) {
  const Constant *lane = constant_splat_value(match->arena, match->constant);
  if (!lane || lane->kind == CONSTANT_UNDEF)
    return NULL;
  if (match->variant == SCALABLE_SAFE_CONSTANT && divides_integers(match))
    match->crash = "a scalable vector is cast to a fixed one, to make its divisor safe";
  return constant_splat(
      match->arena, match->variant == SCALABLE_COUNT ? match->constant->type : match->source_type,
      lane);
}

// Poison is undefined behaviour in a divisor, so a division gets 1 there, or 0 on the left.
static const Constant *unused_lane(const Match *match) {
  const Type *scalar = match->source_type->element;
  return divides_integers(match) ? constant_int(match->arena, scalar, match->constant_on_right)
                                 : constant_poison(match->arena, scalar);
}

// NULL if two result lanes want different constants in one source lane, or if the shuffle narrows
// the vector or widens it with anything but poison.
static const Constant *unshuffle_fixed(Match *match) {
  uint64_t count = match->source_type->count;
  if (count > match->constant->type->count)
    return NULL;
  const Constant **lanes = ARENA_ARRAY(match->arena, const Constant *, count);
  for (uint32_t i = 0; i < match->shuffle->immediates.count; i++) {
    int64_t picked = match->shuffle->immediates.items[i];
    if (picked >= (int64_t)count && match->variant == POISON_OPERAND_LANE) {
      match->crash = "a mask lane that picks the poison operand indexes past the new constant";
      return NULL;
    }
    if (picked < 0 || picked >= (int64_t)count)
      continue;
    const Constant *wanted = constant_member(match->arena, match->constant, i);
    if (i >= count || (lanes[picked] && !constant_equal(match->arena, lanes[picked], wanted)))
      return NULL;
    lanes[picked] = wanted->kind == CONSTANT_POISON ? NULL : wanted;
  }
  for (uint64_t i = 0; i < count; i++)
    lanes[i] = lanes[i] ? lanes[i] : unused_lane(match);
  return constant_composite(match->arena, match->source_type, lanes);
}

// Flags are kept: they can only add poison to lanes that the shuffle drops.
static void move_shuffle_after(const Match *match, const Constant *unshuffled) {
  Function *function = match->function;
  ValueId operands[2];
  operands[!match->constant_on_right] = match->shuffle->operands.items[0];
  operands[match->constant_on_right] = function_add_constant(function, unshuffled);
  Cursor cursor = cursor_before(function, match->operation);
  Instr *narrow = cursor_emit(&cursor, match->operation->op->name, match->source_type, operands, 2);
  narrow->flags = match->operation->flags;

  Instr *shuffle = match->operation;
  shuffle->op = match->shuffle->op;
  shuffle->flags = 0;
  shuffle->immediates = match->shuffle->immediates;
  shuffle->operands.items[0] = instr_result(narrow);
  shuffle->operands.items[1] =
      function_add_constant(function, constant_poison(match->arena, match->source_type));
  function_erase(function, match->shuffle);
}

// Returns false if nothing in the function matches. Each rewrite moves a shuffle past one more
// operation, so repeating it ends.
static bool rewrite_first(Variant variant, Function *function, RewriteOutcome *outcome) {
  Arena *arena = function_arena(function);
  const uint32_t *use_counts = NULL;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      if (!is_binary_operator((*instr)->op) ||
          result_type(function, *instr, 0)->kind != TYPE_VECTOR)
        continue;
      use_counts = use_counts ? use_counts : function_use_counts(arena, function);
      Match match = {.variant = variant, .function = function, .arena = arena, .operation = *instr};
      if (!match_operands(&match, use_counts) || !is_safe_on_any_lane(&match))
        continue;
      const Constant *unshuffled =
          (match.source_type->scalable ? unshuffle_scalable : unshuffle_fixed)(&match);
      outcome->crash = match.crash;
      if (match.crash)
        return false;
      if (unshuffled) {
        move_shuffle_after(&match, unshuffled);
        outcome->changed = true;
        return unshuffled->type == match.source_type; // nothing can follow invalid IR
      }
    }
  return false;
}

static RewriteOutcome apply(const Rewrite *rewrite, Module *module) {
  RewriteOutcome outcome = {0};
  LIST_EACH (function, module->functions) {
    bool goes_on = !(*function)->unsupported && !outcome.crash;
    while (goes_on)
      goes_on = rewrite_first((Variant)rewrite->variant, *function, &outcome);
  }
  return outcome;
}

#define ROW(name, summary, form)                                                                   \
  {name,                                                                                           \
   summary,                                                                                        \
   "llvm",                                                                                         \
   apply,                                                                                          \
   .variant = (form),                                                                              \
   .each_shape = each_unshuffle_shape,                                                             \
   .bound = UNSHUFFLE_BOUND}

static const Rewrite rows[] = {
    ROW("unshuffle-constant", "moves a shuffle past a binary operator with a constant", SOUND),
    ROW("unshuffle-constant/scalable-safe-constant", "treats a scalable divisor as a fixed vector",
        SCALABLE_SAFE_CONSTANT),
    ROW("unshuffle-constant/scalable-count", "gives a scalable splat the result's length",
        SCALABLE_COUNT),
    ROW("unshuffle-constant/poison-operand-lane",
        "indexes the new constant by a lane of the poison operand", POISON_OPERAND_LANE),
};

const RewriteTable unshuffle_rewrites = {rows, COUNT_OF(rows)};
