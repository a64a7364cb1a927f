// The programs are traced in bundles. Where the tool does not say which program it is at, a bundle
// that reaches something new is divided. Only the first trace watches all unknown blocks, and the
// last part of a bundle is never run: it must have reached what the others did not. Each round
// makes every bundle smaller, so this ends.
#include "fuzz/coverage/discover.h"

#include "fuzz/generate/generate.h"
#include "oracle/ir/edit.h"
#include "rewrites/tool/link.h"

#include <stdlib.h>

// A round costs a start of the tool, and a bundle a fork of it. So only some leads are followed,
// and the blocks of the others stay unknown until a later program reaches them.
enum { LARGEST_BUNDLE = 256, PARTS = 4, FEWEST_LEADS = 8, PROGRAMS_PER_LEAD = 200 };

typedef struct {
  uint32_t index, kind, size; // programs of one kind can be linked
} Ranked;

typedef struct {
  Bundle bundle;
  Blocks blocks;
  bool is_traced; // else its blocks are inferred
} Lead;
typedef LIST(Lead) Leads;

typedef struct {
  Arena *arena;
  const Coverage *coverage;
  const Tool *tool;
  Ranked *ranks;
  Module **sorted;
  Discoveries found;
} Search;

static int compare_ranks(const void *left, const void *right) {
  const Ranked *a = left;
  const Ranked *b = right;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

// The smallest programs come first, since a block goes to the first that reaches it.
static Bundles first_bundles(Search *search, Module *const *programs, uint32_t count) {
  Arena *arena = search->arena;
  LIST(const Module *) kinds = {0};
  search->ranks = ARENA_ARRAY(arena, Ranked, count + 1);
  uint32_t ranked = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!programs[i])
      continue;
    uint32_t kind = 0;
    while (kind < kinds.count && !link_compatible(kinds.items[kind], programs[i]))
      kind++;
    if (kind == kinds.count)
      LIST_PUSH(arena, kinds, programs[i]);
    search->ranks[ranked++] =
        (Ranked){i, kind, function_operation_count(program_subject(programs[i]))};
  }
  qsort(search->ranks, ranked, sizeof(Ranked), compare_ranks);
  search->sorted = ARENA_ARRAY(arena, Module *, ranked);
  uint32_t most = search->coverage->names_functions ? ranked : LARGEST_BUNDLE;
  Bundles bundles = {0};
  for (uint32_t i = 0; i < ranked; i++) {
    search->sorted[i] = programs[search->ranks[i].index];
    if (i == 0 || LIST_LAST(bundles).count == most ||
        search->ranks[i].kind != search->ranks[i - 1].kind)
      LIST_PUSH(arena, bundles, (Bundle){&search->sorted[i]});
    LIST_LAST(bundles).count++;
  }
  return bundles;
}

static void follow(Search *search, Leads *leads, Lead lead) {
  if (!lead.blocks.count)
    return;
  if (lead.bundle.count > 1 || !lead.is_traced) {
    LIST_PUSH(search->arena, *leads, lead);
    return;
  }
  uint32_t index = search->ranks[lead.bundle.programs - search->sorted].index;
  LIST_PUSH(search->arena, search->found.items, (Discovery){index, lead.blocks});
}

// Returns the blocks whose programs are not known.
static Blocks assign_named(Search *search, Bundle bundle, Footprint trace) {
  Arena *arena = search->arena;
  Blocks *owned = ARENA_ARRAY(arena, Blocks, bundle.count);
  Blocks unnamed = {0};
  for (uint32_t i = 0; i < trace.blocks.count; i++) {
    uint32_t program = trace.hits[i].program;
    Blocks *blocks = program < bundle.count       ? &owned[program]
                     : program == BEFORE_ANY_PASS ? &search->found.unowned
                                                  : &unnamed;
    LIST_PUSH(arena, *blocks, trace.blocks.items[i]);
  }
  for (uint32_t i = 0; i < bundle.count; i++)
    follow(search, NULL, (Lead){{bundle.programs + i, 1}, owned[i], true});
  return unnamed;
}

// Traces the bundles, and adds a lead for each that reaches any of the blocks. Returns those.
static Blocks trace_bundles(Search *search, Blocks watched, Bundles bundles, Leads *leads) {
  Footprint *reached = coverage_trace(search->arena, search->coverage, search->tool, watched,
                                      bundles_text(search->arena, bundles), TRACE_FIRST);
  Blocks all = {0};
  for (uint32_t i = 0; reached && i < bundles.count; i++) {
    Blocks unnamed = search->coverage->names_functions
                         ? assign_named(search, bundles.items[i], reached[i])
                         : reached[i].blocks;
    follow(search, leads, (Lead){bundles.items[i], unnamed, true});
    LIST_EACH (block, reached[i].blocks)
      LIST_PUSH(search->arena, all, *block);
  }
  numbers_sort(all);
  return all;
}

static int compare_leads(const void *left, const void *right) {
  Module *const *a = ((const Lead *)left)->bundle.programs;
  Module *const *b = ((const Lead *)right)->bundle.programs;
  return (a > b) - (a < b);
}

static int compare_worth(const void *left, const void *right) {
  uint32_t a = ((const Lead *)left)->blocks.count;
  uint32_t b = ((const Lead *)right)->blocks.count;
  return a != b ? (a < b) - (a > b) : compare_leads(left, right);
}

static Leads divide(Search *search, Leads leads, uint32_t most) {
  Arena *arena = search->arena;
  qsort(leads.items, leads.count, sizeof(Lead), compare_worth);
  leads.count = MIN(leads.count, most);
  qsort(leads.items, leads.count, sizeof(Lead), compare_leads);
  Bundles parts = {0};
  Blocks watched = {0};
  LIST_EACH (lead, leads) {
    uint32_t step = (lead->bundle.count + PARTS - 1) / PARTS;
    do {
      LIST_PUSH(arena, parts, (Bundle){lead->bundle.programs, step});
      lead->bundle = (Bundle){lead->bundle.programs + step, lead->bundle.count - step};
    } while (lead->bundle.count > step);
    LIST_EACH (block, lead->blocks)
      LIST_PUSH(arena, watched, *block);
  }
  numbers_sort(watched);
  Leads next = {0};
  Blocks reached = trace_bundles(search, watched, parts, &next);
  LIST_EACH (lead, leads) {
    Lead last = {lead->bundle};
    LIST_EACH (block, lead->blocks)
      if (!numbers_hold(reached, *block))
        LIST_PUSH(arena, *(last.bundle.count ? &last.blocks : &search->found.unowned), *block);
    follow(search, &next, last);
  }
  return next;
}

Discoveries discover(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks unknown,
                     Module *const *programs, uint32_t count, bool divides) {
  Search search = {arena, coverage, tool};
  Bundles bundles = first_bundles(&search, programs, count);
  Leads leads = {0};
  if (bundles.count)
    trace_bundles(&search, unknown, bundles, &leads);
  while (divides && leads.count)
    leads = divide(&search, leads, FEWEST_LEADS + count / PROGRAMS_PER_LEAD);
  return search.found;
}

Blocks blocks_reached(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks unknown,
                      Module *const *programs, uint32_t count) {
  Search search = {arena, coverage, tool};
  return trace_bundles(&search, unknown, first_bundles(&search, programs, count), &(Leads){0});
}
