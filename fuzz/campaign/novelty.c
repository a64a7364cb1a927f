#include "fuzz/campaign/novelty.h"

#include <stdlib.h>

enum { SMALL_CHANGE = 4 };
enum { SIGN_WENT = 1, SIGN_CAME, SIGN_FIRED };

static uint64_t hash_name(const char *name, uint64_t seed) {
  return hash_bytes(name, strlen(name), seed);
}

static int compare_signs(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Sorted. Where `joined`, there is one for each operand that an instruction gives, which leaves out
// what merely folds away; otherwise one for each instruction.
static Signs shapes(Arena *arena, const Function *function, bool joined) {
  Signs signs = {0};
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      const char *name = (*instr)->op->name;
      if (!joined)
        LIST_PUSH(arena, signs, hash_name(name, (*instr)->flags ? 1 : 0));
      LIST_EACH (operand, (*instr)->operands) {
        const Instr *feeder = value_of(function, *operand)->instr;
        if (joined && feeder && !op_is_terminator((*instr)->op))
          LIST_PUSH(arena, signs, hash_name(feeder->op->name, hash_name(name, 0)));
      }
    }
  if (signs.count)
    qsort(signs.items, signs.count, sizeof *signs.items, compare_signs);
  return signs;
}

static Signs difference(Arena *arena, const Function *from, const Function *to, bool joined) {
  Signs before = shapes(arena, from, joined);
  Signs after = shapes(arena, to, joined);
  Signs changes = {0};
  for (uint32_t i = 0, j = 0; i < before.count || j < after.count;) {
    if (j == after.count || (i < before.count && before.items[i] < after.items[j]))
      LIST_PUSH(arena, changes, before.items[i++] + SIGN_WENT);
    else if (i == before.count || after.items[j] < before.items[i])
      LIST_PUSH(arena, changes, after.items[j++] + SIGN_CAME);
    else
      i++, j++;
  }
  return changes;
}

Signs trial_signs(Arena *arena, const Trial *trial) {
  const Function *from = trial->baseline ? trial->baseline->target : trial->source;
  if (!from || from->unsupported || trial->target->unsupported)
    return (Signs){0};
  Signs signs = difference(arena, from, trial->target, true);
  Signs whole = difference(arena, from, trial->target, false);
  if (whole.count && whole.count <= SMALL_CHANGE)
    LIST_PUSH(arena, signs, hash_bytes(whole.items, whole.count * sizeof *whole.items, 0));
  LIST_EACH (name, trial->outcome.fired)
    LIST_PUSH(arena, signs, hash_name(*name, SIGN_FIRED));
  return signs;
}
