#include "oracle/memory/state.h"

World *world_new(Terms *terms, const Function *source, const Function *target) {
  World *world = ARENA_NEW(terms->arena, World);
  *world = (World){.terms = terms,
                   .arena = terms->arena,
                   .functions = {source, target},
                   .from_start = !target,
                   .width = layout_pointer_width(layout_of(source->module->data_layout), 0)};
  return world;
}

Memory *memory_new(World *world, const Step *entry) {
  Memory *memory = ARENA_NEW(world->arena, Memory);
  memory->world = world;
  memory->step = *entry;
  const Module *own = entry->function->module;
  const Module *source = world->functions[0]->module;
  memory->layout = layout_of((own->data_layout ? own : source)->data_layout);
  memory->stopped = memory->unwound = term_bool(world->terms, false);
  world->sides[world->sides[0] != NULL] = memory;
  const Function *original = world->functions[0];
  if (!call_attributes_equal(&original->attributes, &entry->function->attributes) &&
      is_library_function(original->name))
    world_doubt(
        world, term_bool(world->terms, true),
        "the function is one of the C library's, whose attributes compilers take for granted");
  return memory;
}

const Layout *memory_layout(const Step *step) { return step_memory(step)->layout; }

Term world_unknown(World *world, Variable description, Term a, Term b, Term c) {
  uint64_t key[] = {hash_bytes(description.name, strlen(description.name), 0), description.width,
                    a->width, b ? b->width : 0, c ? c->width : 0};
  const Variable *function = map_get(&world->unknowns, key, sizeof key);
  if (!function) {
    description.kind = VARIABLE_INPUT;
    function = term_function(world->terms, description);
    map_put(world->arena, &world->unknowns, key, sizeof key, function);
  }
  return term_apply(function, a, b, c);
}

Term world_rarely(World *world, const char *name, Term a, Term b, Term c) {
  return world_unknown(world, (Variable){.width = 1, .name = name, .sampling = SAMPLE_RARE}, a, b,
                       c);
}

void world_doubt(World *world, Term when, const char *reason) {
  if (!term_is_false(when))
    LIST_PUSH(world->arena, world->doubts, (Doubt){when, reason});
}

const char *world_bound(const World *world) { return world->bound; }

Doubts world_doubts(const World *world) { return world->doubts; }

void suspect_if(Step *step, Term condition, const char *reason) {
  Memory *memory = step_memory(step);
  if (!is_target_side(memory))
    return;
  step_ub_if(step, condition, reason);
  world_doubt(memory->world, term_and(step->reach, condition), reason);
}

// LangRef calls the sign of a zero under `nsz` insignificant, so it may not mean two uses to agree.
void world_show_values(World *world, Lanes values, Term when) {
  for (const Lane *lane = values.lanes; lane < values.lanes + values.count; lane++) {
    if (!(lane->bits->mentions & VARIABLE_SOURCE_CHOICE))
      continue;
    TermList choices = term_variables(world->arena, lane->bits, VARIABLE_SOURCE_CHOICE);
    LIST_EACH (choice, choices) {
      if (strcmp((*choice)->variable->name, SIGN_OF_ZERO) != 0)
        continue;
      Term subject = (*choice)->variable->subject;
      Term is_zero = term_and(when, term_equals(term_trunc(subject, subject->width - 1), 0));
      Term earlier = term_map_get(&world->shown_signs, *choice);
      if (earlier)
        world_doubt(world, term_or(earlier, is_zero),
                    "it is unclear whether the uses of a zero under nsz must agree on its sign");
      term_map_put(world->arena, &world->shown_signs, *choice,
                   earlier ? term_or(earlier, is_zero) : is_zero);
    }
  }
}
