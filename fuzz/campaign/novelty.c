#include "fuzz/campaign/novelty.h"

#include <stdlib.h>

enum { MOST_WENT = 4, MOST_CAME = 3, MOST_IN_DETAIL = 2, MOST_FOLDED_AWAY = 3 };
enum { SIGN_FIRED = 1, SIGN_WHOLE, SIGN_DETAIL, SIGN_CAME };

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
  LIST_EACH (operand, instr->operands)
    detail += value_of(function, *operand)->constant ? 8 : 0;
  return detail;
}

// One for each instruction but returns, sorted.
static Signs shapes(Arena *arena, const Function *function, bool in_detail) {
  Signs signs = {0};
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op->form != FORM_RETURN && (*instr)->op->form != FORM_BRANCH)
        LIST_PUSH(arena, signs,
                  hash_name((*instr)->op->name, in_detail ? detail_of(function, *instr) : 0));
  if (signs.count)
    qsort(signs.items, signs.count, sizeof *signs.items, compare_signs);
  return signs;
}

typedef struct {
  Signs went, came;
  uint32_t before; // how many instructions there were
} Change;

static Change change_of(Arena *arena, const Function *from, const Function *to, bool in_detail) {
  Signs before = shapes(arena, from, in_detail);
  Signs after = shapes(arena, to, in_detail);
  Change change = {.before = before.count};
  for (uint32_t i = 0, j = 0; i < before.count || j < after.count;) {
    if (j == after.count || (i < before.count && before.items[i] < after.items[j]))
      LIST_PUSH(arena, change.went, before.items[i++]);
    else if (i == before.count || after.items[j] < before.items[i])
      LIST_PUSH(arena, change.came, after.items[j++]);
    else
      i++, j++;
  }
  // Where operations were only rearranged, all of them took part.
  if (!change.went.count && !change.came.count)
    change.went = before;
  return change;
}

// Repeats count once, so that a fold which fires twice is nothing new.
static uint64_t hash_set(Signs signs, uint64_t seed) {
  for (uint32_t i = 0; i < signs.count; i++)
    if (i == 0 || signs.items[i] != signs.items[i - 1])
      seed = hash_bytes(&signs.items[i], sizeof *signs.items, seed);
  return seed;
}

static uint64_t hash_change(const Change *change, uint64_t seed) {
  return hash_set(change->came, hash_set(change->went, seed) + 1);
}

// When nothing came, most of what went may just have lost its user, so only small programs count.
static bool is_small(const Change *change, uint32_t most_went) {
  return change->went.count <= most_went && change->came.count <= MOST_CAME &&
         (change->came.count || change->before <= MOST_FOLDED_AWAY);
}

Signs trial_signs(Arena *arena, const Trial *trial) {
  const Function *from = trial->baseline ? trial->baseline->target : trial->source;
  Signs signs = {0};
  if (!from || from->unsupported || trial->target->unsupported)
    return signs;
  Change plain = change_of(arena, from, trial->target, false);
  Change detailed = change_of(arena, from, trial->target, true);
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
