// What one encoding of a pair learns for the next. Each starts from the simplest assumptions, and
// notes here whatever proves one of them false; the pair is then encoded again. What is noted is
// never taken back, so that ends.
#ifndef FOLDCHECK_MEMORY_PLAN_H
#define FOLDCHECK_MEMORY_PLAN_H

#include "oracle/support/list.h"
#include "oracle/support/map.h"

#include <stdbool.h>

// An instruction that allocates, as reached through one chain of calls.
typedef struct {
  const char *name; // NULL unless it is more than a number
  uint64_t size;    // 0 unless it is a constant size on the stack
  uint64_t align;   // once it is paired, the greater of the two
  bool is_heap;
  bool is_exposed; // its pointer may get out of sight, or its address or a varying offset is used
  bool is_visible; // it is exposed, on the heap, or the partner of one that is
  bool is_paired;
  uint32_t number; // which its partner on the other side has too
} Site;
typedef LIST(Site *) Sites;

// Fill in `arena`, and leave the rest zero.
typedef struct Plan {
  Arena *arena;
  bool has_changed;
  bool is_guess; // the sites may be paired wrongly
  Map records;
  Sites sites[2], visible[2]; // of each side: as they were met, and as they became visible
} Plan;

// What the plan keeps under a key, which starts as `size` zeros.
void *plan_record(Plan *plan, const void *key, size_t key_size, size_t size);
Site *plan_site(Plan *plan, bool is_target, uint64_t key, Site description);
void plan_make_visible(Plan *plan, bool is_target, Site *site);
// Call it after an encoding. Returns whether that must be made again.
bool plan_revise(Plan *plan);

#endif
