// Refinement of pointers and of memory.
//
// Memory can differ only where one of the two wrote. Short writes are compared byte by byte, and
// the others at one offset that is an input, and so stands for all.
#include "oracle/memory/state.h"

#include "oracle/exec/run.h"

enum { MOST_LISTED_BYTES = 32 };

// `by_local` is where the other side has a local, as only that can stand in for an allocation.
static Term target_is_interchangeable(Memory *memory, const Target *target, const void *by_local) {
  if (target_is_local(target) && target->object->is_heap)
    return by_local;
  return term_bool(memory->world->terms, target_is_local(target) ||
                                             target_id(target) == ID_INTEGER ||
                                             (target->object && target->object->may_merge));
}

// Locals are paired by the order in which they become visible, which is a guess. Nor is it settled
// when one object, or a pointer made from an integer, may stand in for another.
static Term blocks_differ(Memory *first, Term a, Memory *second, Term b) {
  Term differ = term_ne(shared_block(first, a), shared_block(second, b));
  Term unsure =
      term_or(block_property(first, a, target_is_interchangeable, block_is_local(second, b)),
              block_has_id(second, b, ID_INTEGER));
  world_doubt(first->world, term_and(unsure, differ),
              "it is unclear whether one object may stand in for another");
  return differ;
}

// A pointer that reaches nothing is refined by any with its address.
static Term pointers_differ(Memory *first, Lane a, Memory *second, Lane b) {
  Term is_bare = block_has_id(first, a.block, ID_NONE);
  Term differ = term_or(blocks_differ(first, a.block, second, b.block), term_ne(a.bits, b.bits));
  Term becomes_null =
      term_and(term_and_not(differ, is_bare), block_has_id(second, b.block, ID_NONE));
  if (!term_is_false(becomes_null))
    world_doubt(first->world, term_and(becomes_null, term_eq(plain_address(first, a), b.bits)),
                "it is unclear whether null may stand in for a pointer whose address is 0");
  if (term_is_false(is_bare) || term_is_false(differ))
    return differ;
  note_address_matters(second, b);
  return term_ite(is_bare, term_ne(a.bits, plain_address(second, b)), differ);
}

Term world_pointers_differ(World *world, Lane source, Lane target) {
  return pointers_differ(world->sides[0], source, world->sides[1], target);
}

static void note_pair(World *world, Term source, Term target) {
  if (!(source->mentions & VARIABLE_SOURCE_CHOICE))
    return;
  LIST_PUSH(world->arena, world->pairs, source);
  LIST_PUSH(world->arena, world->pairs, target);
}

TermList world_pairs(const World *world) { return world->pairs; }

static Term draws_differ(Memory *first, Lane a, Memory *second, Lane b) {
  note_pair(first->world, a.bits, b.bits);
  Term differ = a.block ? pointers_differ(first, a, second, b) : term_ne(a.bits, b.bits);
  return term_and_not(a.poison == b.poison ? differ : term_or(b.poison, differ), a.poison);
}

// A frozen value can match any one use of undef, but not two.
static bool draw_again(Memory *first, Lane *a, Memory *second, Lane *b) {
  Lanes later = {.count = 1, .lanes = b};
  if (!first->step.run->freezes || !lanes_hold_undef(later) || first == second)
    return false;
  *a = redraw_undef(&first->step, (Lanes){.count = 1, .lanes = a}).lanes[0];
  *b = redraw_undef(&second->step, later).lanes[0];
  return true;
}

Term lanes_differ(Memory *first, Lane a, Memory *second, Lane b) {
  if (a.bits->width != b.bits->width || !a.block != !b.block)
    return term_like(a.poison, 1);
  Term differ = draws_differ(first, a, second, b);
  return draw_again(first, &a, second, &b) ? term_or(differ, draws_differ(first, a, second, b))
                                           : differ;
}

Term memory_lanes_differ(Step *step, Lane a, Lane b) {
  return lanes_differ(step_memory(step), a, step_memory(step), b);
}

// Bytes of an integer are refined by bytes of a pointer with that address.
static Term bytes_differ(Memory *first, Lane a, Memory *second, Lane b, Term when) {
  note_pair(first->world, a.bits, b.bits);
  uint32_t width = MAX(a.poison->width, b.poison->width);
  Term excused = term_sext(a.poison, width);
  Term poisoned = term_not(term_equals(term_and_not(term_sext(b.poison, width), excused), 0));
  Term changed = width == 1
                     ? term_and_not(term_ne(a.bits, b.bits), excused)
                     : term_not(term_equals(term_and_not(term_xor(a.bits, b.bits), excused), 0));
  Term is_pointer = term_and_not(term_not(block_has_id(first, a.block, ID_NONE)), any_poison(a));
  Term moved =
      term_and(is_pointer, term_ne(shared_block(first, a.block), shared_block(second, b.block)));
  Term unsure =
      term_or(term_and(is_pointer, block_property(first, a.block, target_is_interchangeable,
                                                  block_is_local(second, b.block))),
              term_and_not(block_has_id(second, b.block, ID_NONE), changed));
  Term differ = term_or(term_or(poisoned, changed), moved);
  world_doubt(first->world, term_and(when, term_and(unsure, term_and_not(differ, poisoned))),
              "it is unclear whether a pointer in memory may lose or change its provenance");
  return differ;
}

// Bytes that one side or the other wrote, as the first side names them.
typedef struct {
  Term guard;
  Place place;
  Term size;
  uint64_t align;
} Span;

typedef struct {
  Side first, second;
  Term when;
  LIST(Span) spans;
  Term probe;
} Comparison;

static const Write *history_of(Side side) {
  return side.call ? side.call->history : side.memory->history;
}

static Term target_outlives(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  bool is_shared_heap =
      target_is_local(target) && target->object->is_heap && target->object->shared_id;
  return term_bool(memory->world->terms, target_is_external(target) || is_shared_heap);
}

static void add_span(Comparison *comparison, Span span) {
  LIST_EACH (known, comparison->spans)
    if (known->place.block == span.place.block && known->place.offset == span.place.offset &&
        known->size == span.size) {
      known->guard = term_or(known->guard, span.guard);
      known->align = MIN(known->align, span.align);
      return;
    }
  LIST_PUSH(comparison->first.memory->world->arena, comparison->spans, span);
}

static void add_spans(Comparison *comparison, Side writer) {
  Memory *memory = comparison->first.memory;
  const Call *viewer = comparison->first.call;
  for (const Write *write = history_of(writer); write; write = write->previous) {
    if (write->kind == WRITE_CALL)
      continue;
    Place place = {block_on_side(memory, writer.memory, write->to.block), write->to.offset};
    Term visible = viewer ? call_reaches(memory, viewer, place.block, false)
                          : block_property(memory, place.block, target_outlives, NULL);
    Term guard = term_and(guard_given(comparison->when, write->guard), visible);
    Term size = write->size ? write->size : block_size(memory, place.block, place.offset->width);
    if (!term_is_false(guard))
      add_span(comparison, (Span){guard, place, size, MAX(write->align, 1)});
  }
}

static void note_compared(Side side, Term when, Place place, Lane value) {
  if (!side.call || side.call->is_event)
    LIST_PUSH(side.memory->world->arena, side.memory->compared,
              (ComparedByte){when, side.call, place, value});
}

// A target may leak what the source frees, but not free more.
static Term frees_more(const Comparison *comparison, Span span) {
  Memory *first = comparison->first.memory;
  Memory *second = comparison->second.memory;
  Term there = block_on_side(second, first, span.place.block);
  return term_and(span.guard,
                  term_and_not(freed_in(second, history_of(comparison->second), there),
                               freed_in(first, history_of(comparison->first), span.place.block)));
}

// What the first side left uninitialised, it may take to be what the second has.
static Term byte_differs(Comparison *comparison, Span span, uint32_t index) {
  Memory *first = comparison->first.memory;
  Memory *second = comparison->second.memory;
  Term when = term_and(comparison->when, span.guard);
  Place there = {block_on_side(second, first, span.place.block), span.place.offset};
  Read read = {
      .step = &second->step, .when = when, .align = span.align, .compares = true, .place = there};
  Term exists = term_not(block_has_id(second, read.place.block, ID_NONE));
  Lane later = read_byte(&read, index, history_of(comparison->second));
  read.step = &first->step;
  read.place = span.place;
  read.blank = later.bits;
  Lane earlier = read_byte(&read, index, history_of(comparison->first));
  note_compared(comparison->first, when, place_after(span.place, index), earlier);
  note_compared(comparison->second, when, place_after(there, index), later);
  Term differ = bytes_differ(first, earlier, second, later, when);
  if (draw_again(first, &earlier, second, &later))
    differ = term_or(differ, bytes_differ(first, earlier, second, later, when));
  return term_and(term_and(span.guard, exists), differ);
}

// The source may then choose differently for each offset, which no single run can.
static Term range_differs(Comparison *comparison, Span span) {
  World *world = comparison->first.memory->world;
  if (!comparison->probe)
    comparison->probe =
        term_variable(world->terms, (Variable){.kind = VARIABLE_INPUT,
                                               .width = world->width,
                                               .name = "probe",
                                               .sampling = SAMPLE_UP_TO,
                                               .sample_parameter = MOST_LISTED_BYTES});
  span.guard = term_and(span.guard, term_ult(comparison->probe, span.size));
  span.place.offset = offset_plus(span.place.offset, comparison->probe);
  span.align = 1;
  Term differs = byte_differs(comparison, span, 0);
  if (holds_lasting_choice(world->sides[0]->step.run, differs))
    world->bound = "long ranges of memory are compared a byte at a time";
  return differs;
}

static Term memory_differs(Side first, Side second, Term when) {
  Comparison comparison = {.first = first, .second = second, .when = when};
  Term differs = term_like(when, 0);
  if (term_is_false(when))
    return differs;
  add_spans(&comparison, first);
  add_spans(&comparison, second);
  LIST_EACH (span, comparison.spans) {
    differs = term_or(differs, frees_more(&comparison, *span));
    if (!term_is_true(term_below(span->size, MOST_LISTED_BYTES + 1))) {
      differs = term_or(differs, range_differs(&comparison, *span));
      continue;
    }
    for (uint32_t i = 0; i < span->size->value.word; i++)
      differs = term_or(differs, byte_differs(&comparison, *span, i));
  }
  return differs;
}

// A local that others see must be no smaller, no less aligned and no shorter-lived.
static Term is_worse_local(const Object *a, const Object *b) {
  return term_or(term_ult(term_resize(b->size, 64, false), term_resize(a->size, 64, false)),
                 term_bool(a->size->store, b->align < a->align || (a->is_heap && !b->is_heap)));
}

static Term locals_differ(Side first, Side second) {
  Term differs = term_like(first.call->reach, 0);
  for (uint32_t i = 0; i < MIN(first.memory->shared.count, second.memory->shared.count); i++) {
    const Object *a = first.memory->shared.items[i];
    Term worse = is_worse_local(a, second.memory->shared.items[i]);
    Term block = block_of_id(differs->store, a->id);
    Term seen = term_or(call_reaches(first.memory, first.call, block, false),
                        call_reaches(first.memory, first.call, block, true));
    differs = term_or(differs, term_and(worse, seen));
  }
  world_doubt(first.memory->world, differs,
              "the locals that a callee sees differ in size or alignment");
  return differs;
}

Term visible_memory_differs(Side first, Side second) {
  Term when = term_and(first.call->reach, second.call->reach);
  Term differs = memory_differs(first, second, when);
  if (MAX(first.memory->shared.count, second.memory->shared.count) > 1)
    world_doubt(first.memory->world, term_and(when, differs),
                "several locals escape, and may be paired wrongly");
  return term_or(differs, locals_differ(first, second));
}

static Term allocations_differ(const Memory *source, const Memory *target) {
  Term differ = term_bool(source->world->terms, false);
  for (uint32_t i = 0; i < MIN(source->shared.count, target->shared.count); i++)
    if (source->shared.items[i]->is_heap)
      differ = term_or(differ, is_worse_local(source->shared.items[i], target->shared.items[i]));
  world_doubt(source->world, differ, "the allocations that escape differ in size");
  return differ;
}

void memory_list_contents(Memory *memory) {
  Side side = {memory, NULL};
  memory_differs(side, side, term_bool(memory->world->terms, true));
}

Term world_memory_differs(World *world, Term returns) {
  Term when = term_or(returns, world->sides[0]->unwound);
  Side source = {world->sides[0], NULL};
  Side target = {world->sides[1], NULL};
  share_escaped_allocations(source.memory);
  share_escaped_allocations(target.memory);

  Term differs = term_or(memory_differs(source, target, when),
                         allocations_differ(source.memory, target.memory));
  if (source.memory->allocations &&
      MAX(source.memory->shared.count, target.memory->shared.count) > 1)
    world_doubt(world, differs, "several locals escape, and may be paired wrongly");
  return term_or(term_and(when, differs), constants_differ(world));
}
