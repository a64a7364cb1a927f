// Reading byte after byte, as the C library's searches and comparisons do.
#include "oracle/memory/side.h"

enum { MOST_CONSTANT_SEARCH = 256, MOST_CONCRETE_SEARCH = 4096, MOST_SEARCH = 16 };

Lane scanned_byte(Step *step, Lane from, uint32_t index) {
  Lane at = memory_offset(step, from, term_like(from.bits, index));
  Claims claims;
  Place place = begin_access(step, at, term_word(step->terms, 64, 1), 1, false, &claims);
  Lanes byte = read_value(step, place, type_int(8), 1, claims);
  step->run->drawn_twice |= step->run->taint & ~TAINT_MEMORY;
  return redraw_undef(step, byte).lanes[0];
}

Term defined_byte(Step *step, Lane from, uint32_t index) {
  Lane byte = scanned_byte(step, from, index);
  return step_require_defined(step, byte, "a library function reads poison or undef").bits;
}

bool may_scan(Step *step, Term length, uint32_t index, Term *scanning) {
  if (length)
    *scanning = term_and_not(*scanning, term_below(length, index + 1));
  bool is_certain = term_is_true(*scanning) || (length && term_is_constant(length));
  uint32_t most = step_mode(step) == MODE_CONCRETE ? MOST_CONCRETE_SEARCH : MOST_CONSTANT_SEARCH;
  if (index < (is_certain ? most : MOST_SEARCH))
    return !term_is_false(*scanning);
  step_cut_off_if(step, *scanning,
                  arena_format(step->arena, "searches and comparisons of up to %u bytes", index));
  return false;
}

// C17 7.24.5.1: it reads in order, and stops at the first match.
Lane memory_find(Step *step, Lane from, Lane byte, Lane length) {
  Term size = defined_length(step, length);
  Step searching = step_where(step, term_not(term_equals(size, 0)));
  Term wanted = step_require_defined(&searching, byte, "a search for poison or undef").bits;
  Lane found = {term_like(from.bits, 0), term_bool(step->terms, false),
                block_of_id(step->terms, ID_NONE)};
  Term scanning = term_bool(step->terms, true);
  for (uint32_t i = 0; may_scan(step, size, i, &scanning); i++) {
    Step reading = step_where(step, scanning);
    Term matches = term_eq(defined_byte(&reading, from, i), wanted);
    found = lane_select(term_and(scanning, matches),
                        memory_offset(step, from, term_like(from.bits, i)), found);
    scanning = term_and_not(scanning, matches);
  }
  return found;
}
