#include "fuzz/campaign/novelty.h"

#include "oracle/ir/verify.h"

#include <stdlib.h>

enum { MOST_WENT = 5, MOST_CAME = 4, MOST_IN_DETAIL = 2, MOST_FOLDED_AWAY = 3 };
enum { SIGN_FIRED = 1, SIGN_WHOLE, SIGN_DETAIL, SIGN_CAME };

// The operations that tell the target from the source, or from the baseline.
typedef struct {
  Signs went, came;
  Signs before; // all that there were
} Change;

// What tells one operation from another.
typedef enum {
  GRAIN_NAME,
  GRAIN_DETAIL, // also its flags, predicate, kind of type and constants
} Grain;

static uint64_t hash_name(const char *name, uint64_t seed) {
  return hash_bytes(name, strlen(name), seed);
}

static int compare_signs(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

// What a fold may turn on besides the operation: its flags, predicate and kind of type, and which
// of its operands are constants.
static uint64_t detail_of(const Function *function, const Instr *instr) {
  const Type *type = instr->operands.count ? operand_type(function, instr, 0) : type_void();
  uint64_t detail = (uint64_t)instr->predicate << 8 | (instr->flags ? 4 : 0) |
                    (type->kind == TYPE_VECTOR ? 2 : 0) | (type->scalable ? 128 : 0) |
                    (type_scalar(type)->width == 1);
  for (uint32_t i = 0; i < MIN(instr->operands.count, 4); i++)
    detail |= operand_constant(function, instr, i) ? 8U << i : 0;
  return detail;
}

static uint64_t shape_of_instr(const Function *function, const Instr *instr, Grain grain) {
  const OpInfo *op = instr->op;
  return hash_name(op->name, grain == GRAIN_DETAIL ? detail_of(function, instr) : 0);
}

static bool is_at_work(const Instr *instr) {
  return instr->op->form != FORM_RETURN && instr->op->form != FORM_BRANCH;
}

static bool may_be_undefined(const OpInfo *op) {
  return op->traits & (TRAIT_DIVIDES | TRAIT_EFFECTS | TRAIT_READS_MEMORY);
}

// Whether the function can return without passing the block.
static bool is_guarded(Arena *arena, const Function *function, BlockId block) {
  bool **dominators = block ? function_dominators(arena, function) : NULL;
  for (BlockId exit = 0; dominators && exit < function->blocks.count; exit++)
    if (LIST_LAST(function->blocks.items[exit].instrs)->op->form == FORM_RETURN &&
        dominators[exit] && !dominators[exit][block])
      return true;
  return false;
}

// One for each instruction at work, sorted. One that may be undefined is another where it is
// guarded, so that speculating it shows.
static Signs shapes(Arena *arena, const Function *function, Grain grain) {
  Signs signs = {0};
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if (is_at_work(*instr))
        LIST_PUSH(arena, signs,
                  shape_of_instr(function, *instr, grain) +
                      (may_be_undefined((*instr)->op) &&
                       is_guarded(arena, function, (BlockId)(block - function->blocks.items))));
  if (signs.count)
    qsort(signs.items, signs.count, sizeof *signs.items, compare_signs);
  return signs;
}

static Change trial_change(Arena *arena, const Trial *trial, Grain grain) {
  const Function *from = trial->baseline ? trial->baseline->target : trial->source;
  if (!from || from->unsupported || trial->target->unsupported)
    return (Change){0};
  Signs before = shapes(arena, from, grain);
  Signs after = shapes(arena, trial->target, grain);
  Change change = {.before = before};
  for (uint32_t i = 0, j = 0; i < before.count || j < after.count;) {
    if (j == after.count || (i < before.count && before.items[i] < after.items[j]))
      LIST_PUSH(arena, change.went, before.items[i++]);
    else if (i == before.count || after.items[j] < before.items[i])
      LIST_PUSH(arena, change.came, after.items[j++]);
    else
      i++, j++;
  }
  return change;
}

// Repeats count once, so that a fold which fires twice is nothing new.
static uint64_t hash_set(Signs signs, uint64_t seed) {
  for (uint32_t i = 0; i < signs.count; i++)
    if (i == 0 || signs.items[i] != signs.items[i - 1])
      seed = hash_bytes(&signs.items[i], sizeof *signs.items, seed);
  return seed;
}

// Where operations were only rearranged, all of them took part.
static Signs involved(const Change *change) {
  return change->went.count || change->came.count ? change->went : change->before;
}

// The size counts, or a fold among bystanders would hide the fold that needs them.
static uint64_t hash_change(const Change *change, uint64_t seed) {
  seed += (uint64_t)change->before.count << 8;
  return hash_set(change->came, hash_set(involved(change), seed) + 1);
}

// When nothing came, most of what went may just have lost its user, so only small programs count.
static bool is_small(const Change *change, uint32_t most_went) {
  return involved(change).count <= most_went && change->came.count <= MOST_CAME &&
         (change->came.count || change->before.count <= MOST_FOLDED_AWAY);
}

Signs trial_signs(Arena *arena, const Trial *trial) {
  Signs signs = {0};
  Change plain = trial_change(arena, trial, GRAIN_NAME);
  if (!plain.before.count)
    return signs;
  Change detailed = trial_change(arena, trial, GRAIN_DETAIL);
  if (is_small(&plain, MOST_WENT))
    LIST_PUSH(arena, signs, hash_change(&plain, SIGN_WHOLE));
  if (is_small(&detailed, MOST_IN_DETAIL))
    LIST_PUSH(arena, signs, hash_change(&detailed, SIGN_DETAIL));
  for (uint32_t i = 0; plain.went.count <= MOST_WENT && i < plain.went.count; i++)
    LIST_EACH (came, plain.came)
      LIST_PUSH(arena, signs, hash_bytes(came, sizeof *came, plain.went.items[i] + SIGN_CAME));
  LIST_EACH (name, trial->outcome.fired)
    LIST_PUSH(arena, signs, hash_name(*name, SIGN_FIRED));
  return signs;
}
