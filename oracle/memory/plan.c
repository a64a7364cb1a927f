#include "oracle/memory/plan.h"

void *plan_record(Plan *plan, const void *key, size_t key_size, size_t size) {
  void *record = map_get(&plan->records, key, key_size);
  if (!record) {
    record = arena_alloc(plan->arena, size);
    map_put(plan->arena, &plan->records, key, key_size, record);
  }
  return record;
}

Site *plan_site(Plan *plan, bool is_target, uint64_t key, Site description) {
  Site *site = plan_record(plan, (uint64_t[]){key, is_target}, 2 * sizeof key, sizeof *site);
  if (!site->number) {
    *site = description;
    site->number = 1 + plan->sites[0].count + plan->sites[1].count;
    LIST_PUSH(plan->arena, plan->sites[is_target], site);
  }
  return site;
}

void plan_make_visible(Plan *plan, bool is_target, Site *site) {
  if (site->is_visible)
    return;
  site->is_visible = plan->has_changed = true;
  LIST_PUSH(plan->arena, plan->visible[is_target], site);
}

static bool are_alike(const Site *a, const Site *b) {
  return a->size == b->size && a->is_heap == b->is_heap;
}

// What is not exposed is the first that a pass removes.
static bool are_alike_and_exposed(const Site *a, const Site *b) {
  return are_alike(a, b) && a->is_exposed && b->is_exposed;
}

static bool have_one_name(const Site *a, const Site *b) {
  return a->name && b->name && strcmp(a->name, b->name) == 0 && a->is_heap == b->is_heap;
}

static bool are_of_one_kind(const Site *a, const Site *b) { return a->is_heap == b->is_heap; }

static void join(Plan *plan, Site *source, Site *target) {
  source->is_paired = target->is_paired = true;
  target->number = source->number;
  source->align = target->align = MAX(source->align, target->align);
  plan_make_visible(plan, false, source);
  plan_make_visible(plan, true, target);
}

static uint32_t pair_by(Plan *plan, const Sites *sides, bool (*fit)(const Site *, const Site *)) {
  uint32_t pairs = 0;
  for (uint32_t i = 0; i < sides[0].count; i++)
    for (uint32_t j = 0; j < sides[1].count && !sides[0].items[i]->is_paired; j++)
      if (!sides[1].items[j]->is_paired && fit(sides[0].items[i], sides[1].items[j])) {
        join(plan, sides[0].items[i], sides[1].items[j]);
        pairs++;
      }
  return pairs;
}

static bool are_alike_in_order(const Sites *sides) {
  bool alike = sides[0].count == sides[1].count;
  for (uint32_t i = 0; alike && i < sides[0].count; i++)
    alike = are_alike(sides[0].items[i], sides[1].items[i]) &&
            (have_one_name(sides[0].items[i], sides[1].items[i]) || !sides[0].items[i]->name ||
             !sides[1].items[i]->name);
  return alike;
}

// Most passes keep the order of the allocations. The inliner keeps only that of their uses.
bool plan_revise(Plan *plan) {
  if (!plan->has_changed)
    return false;
  Sites in_order[2] = {{0}};
  uint32_t number = 0;
  for (int side = 0; side < 2; side++)
    LIST_EACH (site, plan->sites[side]) {
      (*site)->is_paired = false;
      (*site)->number = ++number;
      if ((*site)->is_visible)
        LIST_PUSH(plan->arena, in_order[side], *site);
    }
  const Sites *sides = are_alike_in_order(plan->sites) ? plan->sites : in_order;
  plan->is_guess = !are_alike_in_order(sides);
  for (uint32_t i = 0; !plan->is_guess && i < sides[0].count; i++)
    if (sides[0].items[i]->is_visible || sides[1].items[i]->is_visible)
      join(plan, sides[0].items[i], sides[1].items[i]);
  pair_by(plan, plan->visible, have_one_name);
  pair_by(plan, plan->visible, are_alike_and_exposed);
  pair_by(plan, plan->visible, are_alike);
  pair_by(plan, plan->visible, are_of_one_kind);
  plan->has_changed = false;
  return true;
}
