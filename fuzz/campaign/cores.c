#include "fuzz/campaign/cores.h"

#include "fuzz/generate/generate.h"
#include "fuzz/generate/tidy.h"
#include "fuzz/reduce/edits.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

static bool holds_equal(Arena *arena, Pieces pieces, const Function *function) {
  LIST_EACH (piece, pieces)
    if (function_equal(arena, program_subject(*piece), function))
      return true;
  return false;
}

static void straighten(Arena *arena, Function *function) {
  for (uint32_t blocks = 0; blocks != function->blocks.count && function->blocks.count > 1;) {
    function_drop_unreachable(function);
    blocks = function->blocks.count;
    merge_blocks(&(Sites){arena, function, 0, 1});
    function_drop_unreachable(function);
  }
}

Pieces program_pieces(Arena *arena, const Module *program) {
  static void (*const cuts[])(Sites *) = {drop_instructions, return_sooner, decide_branches};
  Pieces pieces = {0};
  Arena scratch = {0};
  uint32_t whole = operations_at_work(program_subject(program));
  for (size_t cut = 0; whole > 1 && cut < COUNT_OF(cuts); cut++) {
    Sites all = {&scratch, program_subject(program)};
    cuts[cut](&all);
    for (uint32_t site = 0; site < all.count; site++) {
      arena_reset(&scratch);
      Module *piece = module_copy(&scratch, program);
      Function *subject = program_subject(piece);
      cuts[cut](&(Sites){&scratch, subject, site, site + 1});
      if (cuts[cut] != drop_instructions)
        straighten(&scratch, subject);
      program_tidy(piece);
      uint32_t size = operations_at_work(subject);
      if (size && size < whole && !holds_equal(&scratch, pieces, subject) &&
          !module_verify(&scratch, piece))
        LIST_PUSH(arena, pieces, module_copy(arena, piece));
    }
  }
  arena_free(&scratch);
  return pieces;
}

// Takes out of `wanted` what `found` has.
static void strike_out(Signs *wanted, Signs found) {
  LIST_EACH (sign, found)
    for (uint32_t i = wanted->count; i-- > 0;)
      if (wanted->items[i] == *sign)
        LIST_REMOVE(*wanted, i);
}

// What went proves little, since an operation also goes when its user does. So the whole is a core
// if no piece is changed as deeply, or if something came that came in no piece.
bool is_core(Arena *arena, const Trial *whole, const Trial *pieces, uint32_t count) {
  Change change = trial_change(arena, whole, GRAIN_NAME);
  bool only_adjusted = !change.went.count && !change.came.count;
  bool is_matched = false;
  for (const Trial *piece = pieces; piece < pieces + count; piece++) {
    if (!piece->target)
      return false;
    if (!trial_changed(arena, piece))
      continue;
    Change part = trial_change(arena, piece, GRAIN_NAME);
    is_matched |= only_adjusted || part.went.count || part.came.count;
    strike_out(&change.came, part.came);
  }
  return !is_matched || change.came.count;
}
