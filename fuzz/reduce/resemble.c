#include "fuzz/reduce/resemble.h"

#include "fuzz/generate/generate.h"
#include "fuzz/reduce/edits.h"
#include "fuzz/reduce/ingredients.h"
#include "fuzz/reduce/weight.h"

enum { MOST_STEPS = 10000 };

typedef struct {
  const Function *pattern, *subject;
  Instrs wanted, held;
  ValueId *bound; // what each of the pattern's values stands for, plus one
  LIST(ValueId) trail;
  Arena *arena;
  uint32_t steps;
  uint32_t telling; // the landmarks that the subject must have too
} Match;

static uint32_t landmarks(const Constant *constant) {
  if (!constant->members)
    return 1U << scalar_landmark(constant);
  uint32_t found = 0;
  for (uint32_t i = 0; i < constant->count; i++)
    found |= landmarks(constant->members[i]);
  return found;
}

static bool types_resemble(const Type *type, const Type *pattern) {
  const Type *lane = type_scalar(type);
  const Type *wanted = type_scalar(pattern);
  return (pattern->kind != TYPE_VECTOR || type->kind == TYPE_VECTOR) &&
         (!pattern->scalable || type->scalable) && lane->kind == wanted->kind &&
         (lane->width == 1) == (wanted->width == 1);
}

static bool bind(Match *match, ValueId wanted, ValueId held) {
  const Value *pattern = value_of(match->pattern, wanted);
  const Value *value = value_of(match->subject, held);
  if (!types_resemble(value->type, pattern->type))
    return false;
  if (pattern->constant)
    return value->constant &&
           !(landmarks(pattern->constant) & ~landmarks(value->constant) & match->telling);
  if (match->bound[wanted])
    return match->bound[wanted] == held + 1;
  match->bound[wanted] = held + 1;
  LIST_PUSH(match->arena, match->trail, wanted);
  return true;
}

// Lanes past the end are all alike, and unlike any other.
static bool bind_operand(Match *match, const Instr *wanted, uint32_t index, const Instr *held,
                         uint32_t held_index) {
  if (operand_is_absent_lane(match->pattern, wanted, index))
    return operand_is_absent_lane(match->subject, held, held_index);
  return bind(match, wanted->operands.items[index], held->operands.items[held_index]);
}

static bool bind_instr(Match *match, const Instr *wanted, const Instr *held, bool swapped) {
  for (uint32_t i = 0; i < wanted->operands.count; i++)
    if (!bind_operand(match, wanted, i, held, swapped && i < 2 ? 1 - i : i))
      return false;
  for (uint32_t i = 0; i < wanted->results.count; i++)
    if (!bind(match, wanted->results.items[i], held->results.items[i]))
      return false;
  return true;
}

// A bit for each kind of promise about its result.
static uint32_t promises_of(const Instr *instr) {
  ValueAttributes result = instr->attributes ? instr->attributes->result : (ValueAttributes){0};
  return result.flags << 3 | (result.range_count ? 4 : 0) | (result.nofpclass ? 2 : 0) |
         (result.dereferenceable ? 1 : 0);
}

// An affine map and a kind of reduction are immediates, and tell faults apart. Lanes do not.
static bool is_like(const Instr *wanted, const Instr *held) {
  bool by_immediates = wanted->op->form == FORM_CUSTOM && wanted->immediates.count;
  return wanted->op == held->op && !(wanted->flags & ~held->flags) &&
         wanted->predicate == held->predicate && !(promises_of(wanted) & ~promises_of(held)) &&
         wanted->operands.count <= held->operands.count &&
         wanted->results.count <= held->results.count &&
         (!by_immediates || (wanted->immediates.count == held->immediates.count &&
                             memcmp(wanted->immediates.items, held->immediates.items,
                                    held->immediates.count * sizeof(int64_t)) == 0));
}

static bool match_from(Match *match, uint32_t index) {
  if (index == match->wanted.count)
    return true;
  const Instr *wanted = match->wanted.items[index];
  uint32_t orders = wanted->op->traits & TRAIT_COMMUTATIVE && wanted->operands.count > 1 ? 2 : 1;
  uint32_t mark = match->trail.count;
  LIST_EACH (held, match->held)
    for (uint32_t order = 0; order < orders && is_like(wanted, *held); order++) {
      if (++match->steps > MOST_STEPS)
        return false;
      if (bind_instr(match, wanted, *held, order) && match_from(match, index + 1))
        return true;
      while (match->trail.count > mark)
        match->bound[match->trail.items[--match->trail.count]] = 0;
    }
  return false;
}

static bool holds_operation(const Function *function, const OpInfo *op) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op == op)
        return true;
  return false;
}

static bool is_essential(const Instr *instr) {
  return instr->op->form != FORM_RETURN && instr->op->form != FORM_BRANCH;
}

// Those of the constants that go along edges, which are no instruction's operands.
static uint32_t passed_landmarks(const Function *function) {
  uint32_t found = 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (successor, LIST_LAST(block->instrs)->successors)
      LIST_EACH (argument, successor->arguments)
        if (value_of(function, *argument)->constant)
          found |= landmarks(value_of(function, *argument)->constant);
  return found;
}

static bool resembles(Arena *arena, const Module *program, const Module *reduced,
                      uint32_t telling) {
  Match match = {program_subject(reduced), program_subject(program), .arena = arena,
                 .telling = telling};
  if (!match.pattern || !match.subject)
    return false;
  LIST_EACH (block, match.pattern->blocks)
    LIST_EACH (instr, block->instrs) {
      if (!is_essential(*instr))
        continue;
      if (!holds_operation(match.subject, (*instr)->op))
        return false;
      LIST_PUSH(arena, match.wanted, *instr);
    }
  if (passed_landmarks(match.pattern) & ~passed_landmarks(match.subject) & telling)
    return false;
  uint32_t needed = program_ingredients(reduced) & (HAS_PROMISES | HAS_ODD_WIDTH);
  if (needed && needed & ~program_ingredients(program))
    return false;
  match.held = function_instrs(arena, match.subject);
  match.bound = ARENA_ARRAY(arena, ValueId, match.pattern->values.count);
  return match.wanted.count && match_from(&match, 0);
}

bool program_resembles(Arena *arena, const Module *program, const Module *reduced) {
  return resembles(arena, program, reduced, ~(1U << LANDMARK_NONE));
}

bool program_has_shape_of(Arena *arena, const Module *program, const Module *reduced) {
  return resembles(arena, program, reduced, 1U << LANDMARK_UNDEF | 1U << LANDMARK_POISON);
}
