// Refinement of memory.
//
// Two histories can differ only where one of them wrote after they parted. Short writes are
// compared byte by byte, and the others at one offset that is an input, and so stands for all.
#include "oracle/memory/refines.h"

enum { MOST_LISTED_BYTES = 64, MOST_CONCRETE_BYTES = 4096 };

// Bytes that one side or the other wrote.
typedef struct {
  Term guard;
  const Write *write;
  bool is_second;
} Span;

typedef struct {
  Step *step;
  Side first, second;
  Viewer viewer;
  Term when, probe;
  LIST(Span) spans;
  Map spans_by_place, calls;
  LIST(const Call *) met;
  uint32_t floor, writes;
} Comparison;

static bool sees_all(const Comparison *comparison) {
  const Viewer *viewer = &comparison->viewer;
  return !viewer->call && (!viewer->exit || viewer->exit->kind == EXIT_REPEAT);
}

// Bytes of an integer are refined by bytes of a pointer with that address.
static Term bytes_differ(const Comparison *comparison, Lane a, Lane b, Term when) {
  Memory *first = comparison->first.memory, *second = comparison->second.memory;
  World *world = first->world;
  if (a.bits == b.bits && a.poison == b.poison && a.block == b.block)
    return term_like(when, 0);
  note_pair(world, a.bits, b.bits);
  uint32_t width = MAX(a.poison->width, b.poison->width);
  Term excused = term_sext(a.poison, width);
  Term poisoned = term_not(term_equals(term_and_not(term_sext(b.poison, width), excused), 0));
  Term changed = width == 1
                     ? term_and_not(aligned_bits_differ(comparison->step, a.bits, b.bits), excused)
                     : term_not(term_equals(term_and_not(term_xor(a.bits, b.bits), excused), 0));
  Term is_pointer = term_and_not(term_not(block_has_id(first, a.block, ID_NONE)), any_poison(a));
  if (world->encoding->concessions & CONCEDE_WIDE_COPIES)
    is_pointer = term_and_not(is_pointer, block_has_id(second, b.block, ID_NONE));
  Term moved = term_and(is_pointer, sees_all(comparison) && first != second && is_aligning(world)
                                        ? origins_differ(world, a.block, b.block)
                                        : term_not(same_object(first, a.block, b.block)));
  Term differ = term_or(term_or(poisoned, changed), moved);
  if (is_aligning(world))
    return differ;
  Term unsure =
      term_or(term_and(is_pointer, block_property(first, a.block, target_is_interchangeable,
                                                  block_is_local(second, b.block))),
              term_and_not(block_has_id(second, b.block, ID_NONE), changed));
  world_doubt(world, term_and(when, term_and(unsure, term_and_not(differ, poisoned))),
              "it is unclear whether a pointer in memory may lose or change its provenance");
  return differ;
}

static Term target_is_seen(Memory *memory, const Target *target, const void *context) {
  const Comparison *comparison = context;
  World *world = memory->world;
  uint32_t id = target_id(target);
  const Object *local = id_is_local(id) ? object_with_id(comparison->first.memory, id) : NULL;
  bool has_partner = id_is_local(id) && object_with_id(comparison->second.memory, id);
  if (id < FIRST_EXTERNAL || (id_is_local(id) && !has_partner))
    return term_bool(world->terms, false);
  if (sees_all(comparison))
    return term_bool(world->terms, !id_is_local(id) ||
                                       !object_with_id(comparison->second.memory, id)->is_released);
  if (comparison->viewer.call)
    return term_bool(world->terms, !id_is_local(id) || local);
  const Origin *origin = origin_in(memory, target->origin, memory->first_frame);
  uint32_t dead =
      comparison->viewer.exit->kind == EXIT_RETURN ? VALUE_DEAD_ON_RETURN : VALUE_DEAD_ON_UNWIND;
  if (origin &&
      attributes_of_parameter(&world->functions[0]->attributes, origin->index)->flags & dead)
    return term_bool(world->terms, false);
  return term_bool(world->terms,
                   !id_is_local(id) || (local && local->is_heap && local->escape.reads));
}

static void add_span(Comparison *comparison, const Write *write, Term guard, bool is_second) {
  Arena *arena = comparison->step->arena;
  Memory *memory = (is_second ? comparison->second : comparison->first).memory;
  guard = term_and(guard, block_property(memory, write->to.block, target_is_seen, comparison));
  if (comparison->viewer.call && !term_is_false(guard))
    guard = term_and(guard, call_reaches(memory, comparison->viewer.call, write->to.block, false));
  if (term_is_false(guard))
    return;
  Term key[] = {write->to.block, write->to.offset, write->size, guard};
  if (map_get(&comparison->spans_by_place, key, sizeof key))
    return;
  map_put(arena, &comparison->spans_by_place, key, sizeof key, write);
  LIST_PUSH(arena, comparison->spans, (Span){guard, write, is_second});
}

// Where each side's history passes through `history`.
typedef struct {
  Term history, when[2];
} Passage;
typedef LIST(Passage) Passages;

static void pass_through(Arena *arena, Passages *pending, Term history, Term first, Term second) {
  if (term_is_false(first) && term_is_false(second))
    return;
  LIST_EACH (passage, *pending)
    if (passage->history == history) {
      passage->when[0] = term_or(passage->when[0], first);
      passage->when[1] = term_or(passage->when[1], second);
      return;
    }
  LIST_PUSH(arena, *pending, (Passage){history, {first, second}});
}

static void note_call(Comparison *comparison, const Call *call, const Term *when) {
  Arena *arena = comparison->step->arena;
  Term *sides = map_get(&comparison->calls, &call, sizeof call);
  if (!sides) {
    sides = ARENA_COPY(arena, ((Term[]){term_like(when[0], 0), term_like(when[0], 0)}), 2);
    map_put(arena, &comparison->calls, &call, sizeof call, sides);
    LIST_PUSH(arena, comparison->met, call);
  }
  for (int side = 0; side < 2; side++)
    sides[side] = term_or(sides[side], when[side]);
}

// Goes back through both histories, newest first, and drops each part of them that both have.
// Returns false if there are too many writes.
static bool find_spans(Comparison *comparison) {
  Step *step = comparison->step;
  World *world = step_memory(step)->world;
  Term always = term_bool(step->terms, true), never = term_not(always);
  Passages pending = {0};
  pass_through(step->arena, &pending, comparison->first.history, always, never);
  pass_through(step->arena, &pending, comparison->second.history, never, always);
  while (pending.count) {
    Passage *newest = pending.items;
    LIST_EACH (passage, pending)
      newest = passage->history->id > newest->history->id ? passage : newest;
    Term history = newest->history;
    Term when[] = {path_given(step->reach, term_and_not(newest->when[0], newest->when[1])),
                   path_given(step->reach, term_and_not(newest->when[1], newest->when[0]))};
    *newest = pending.items[--pending.count];
    if (history->op == TERM_ITE) {
      Term test = history->args[0];
      pass_through(step->arena, &pending, history->args[1], term_and(when[0], test),
                   term_and(when[1], test));
      pass_through(step->arena, &pending, history->args[2], term_and_not(when[0], test),
                   term_and_not(when[1], test));
      continue;
    }
    const Write *write = write_numbered(world, history);
    for (int side = 0; write && is_aligning(world) && side < 2; side++)
      if (!term_is_constant(when[side]) && step_refutes(step, when[side], PROOF_GLANCE))
        when[side] = never;
    if (!write || (term_is_false(when[0]) && term_is_false(when[1])))
      continue;
    if (++comparison->writes == comparison->viewer.most_writes)
      return false;
    comparison->floor = (uint32_t)history->value.word;
    if (write->kind == WRITE_CALL)
      note_call(comparison, write->call, when);
    for (int side = 0; write->kind != WRITE_CALL && side < 2; side++)
      if (!term_is_false(when[side]))
        add_span(comparison, write, when[side], side);
    pass_through(step->arena, &pending, write->previous, when[0], when[1]);
  }
  return true;
}

static Read read_for(const Comparison *comparison, Side side, const Span *span, Place place) {
  return (Read){step_on_side(comparison->step, side.memory),
                term_and(comparison->when, span->guard),
                place,
                .align = span->write->align,
                .claims = span->write->claims,
                .compares = true,
                .floor = comparison->floor};
}

static void note_compared(Side side, const Call *call, const Read *read, Lane value) {
  World *world = side.memory->world;
  if (!is_aligning(world) && !world->encoding->is_screening)
    LIST_PUSH(world->arena, side.memory->compared,
              (ComparedByte){read->when, call, read->place, value});
}

// On unwinding, a callee may not have come to write what it initialises.
static Term is_overwritten_unseen(const Comparison *comparison, Place place) {
  const Call *call = comparison->viewer.call;
  Memory *memory = comparison->first.memory;
  Term initialises =
      call ? call_initialises(memory, call, place, true) : term_like(comparison->when, 0);
  if (term_is_false(initialises) || call->attributes.flags & CALL_NOUNWIND)
    return initialises;
  bool is_caught = call->instr->results.count > call->results.count;
  return term_and(initialises,
                  is_caught ? term_like(initialises, 0) : block_is_local(memory, place.id));
}

// What the first side left uninitialised, it may take to be what the second has.
static Term byte_differs(Comparison *comparison, const Span *span, Place place, uint32_t index) {
  Read whole = read_for(comparison, comparison->second, span, place);
  Read later_read = byte_of(&whole, index);
  Lane later = read_history(&later_read, comparison->second.history).lane;
  Read earlier_read = later_read;
  earlier_read.step = step_on_side(comparison->step, comparison->first.memory);
  earlier_read.blank = later.bits;
  Lane earlier = read_history(&earlier_read, comparison->first.history).lane;
  const Viewer *viewer = &comparison->viewer;
  if (viewer->exit || viewer->partner) {
    note_compared(comparison->first, viewer->call, &earlier_read, earlier);
    note_compared(comparison->second, viewer->partner, &later_read, later);
  }
  Term differ = bytes_differ(comparison, earlier, later, later_read.when);
  if (draw_again(comparison->first.memory, &earlier, comparison->second.memory, &later))
    differ = term_or(differ, bytes_differ(comparison, earlier, later, later_read.when));
  return term_and_not(differ, is_overwritten_unseen(comparison, later_read.place));
}

// NULL unless the first side has one whole value there.
static Term scalar_differs(Comparison *comparison, const Span *span) {
  const Write *write = span->write;
  World *world = comparison->first.memory->world;
  if (write->kind != WRITE_SCALAR || !is_aligning(world) ||
      (write->value.block && write->value.bits->width != world->width) ||
      !term_is_false(is_overwritten_unseen(comparison, write->to)))
    return NULL;
  Read read = read_for(comparison, comparison->first, span, write->to);
  read.size = write->value.bits->width / 8;
  read.pointer_type = write->value.block ? type_pointer(0) : NULL;
  Loaded earlier = read_history(&read, comparison->first.history);
  if (!earlier.is_whole)
    return NULL;
  read.step = step_on_side(comparison->step, comparison->second.memory);
  Lane later = read_history(&read, comparison->second.history).lane;
  return sees_all(comparison) ? memory_is_no_substitute(comparison->step, earlier.lane, later)
                              : lanes_differ(comparison->step, comparison->first.memory,
                                             earlier.lane, comparison->second.memory, later);
}

// The source may then choose differently for each offset, which no single run can.
static Term range_differs(Comparison *comparison, Span span, Term size) {
  World *world = comparison->first.memory->world;
  if (!comparison->probe)
    comparison->probe =
        term_variable(world->terms, (Variable){VARIABLE_INPUT, world->width, "probe", SAMPLE_UP_TO,
                                               MOST_LISTED_BYTES});
  Write unaligned = *span.write;
  Place place = unaligned.to;
  Term inside = term_ult(comparison->probe, size);
  unaligned.align = 1;
  place.offset = offset_plus(place.offset, comparison->probe);
  Term differs =
      byte_differs(comparison, &(Span){term_and(span.guard, inside), &unaligned}, place, 0);
  if (holds_lasting_choice(world->sides[0]->step.run, differs))
    world->bound = "long ranges of memory are compared a byte at a time";
  return term_and(inside, differs);
}

static Term span_differs(Comparison *comparison, const Span *span) {
  Memory *memory = (span->is_second ? comparison->second : comparison->first).memory;
  const Write *write = span->write;
  // What the first side has no object for, only the second's own later reads can see.
  if (sees_all(comparison))
    LIST_EACH (target, *block_targets(memory, write->to.id))
      if (target_is_local(target) && !object_with_id(comparison->first.memory, target_id(target)))
        return term_like(span->guard, 1);
  Term differs = scalar_differs(comparison, span);
  if (differs)
    return differs;
  Term size = write->size ? write->size : block_size(memory, write->to.id, write->to.offset->width);
  bool is_concrete = step_mode(comparison->step) == MODE_CONCRETE || memory->world->from_start;
  if (!term_is_true(term_below(size, (is_concrete ? MOST_CONCRETE_BYTES : MOST_LISTED_BYTES) + 1)))
    return range_differs(comparison, *span, size);
  differs = term_like(span->guard, 0);
  for (uint32_t i = 0; i < size->value.word; i++)
    differs = term_or(differs, byte_differs(comparison, span, write->to, i));
  return differs;
}

// Whether the viewer may see what a call that only one side has made may write.
static Term sees_call(const Comparison *comparison, const Call *writer) {
  const Call *reader = comparison->viewer.call;
  Term sees = term_like(comparison->when, !reader || !(reader->attributes.bans & NO_OTHER_READ));
  for (uint32_t i = 0; !term_is_true(sees) && i < reader->arguments.count; i++)
    for (uint32_t lane = 0; lane < reader->arguments.items[i].count; lane++) {
      Term block = reader->arguments.items[i].lanes[lane].block;
      if (block && argument_allows(reader, i, false))
        sees = term_or(sees, term_or(call_reaches(reader->memory, writer, block, true),
                                     block_has_id(reader->memory, block, ID_INTEGER)));
    }
  return sees;
}

static Term is_still_held(const Comparison *comparison, const Target *target) {
  Memory *memory = comparison->first.memory;
  Place holder = target->object->escape.stored_at;
  Read read = {step_on_side(comparison->step, memory), comparison->when, holder, .align = 1,
               .compares = true};
  Lane byte = read_history(&read, comparison->first.history).lane;
  return term_and_not(same_object(memory, byte.block, target->block),
                      block_is_local(memory, holder.id));
}

// An allocation whose pointer was only cast, or stored in other locals, or has been overwritten.
static Term target_may_be_lost(Memory *memory, const Target *target, const void *comparison) {
  const Object *object = target->object;
  if (!object || !object->is_heap || !object->escape.reads || object->is_foreign)
    return term_bool(memory->world->terms, false);
  return term_not(object->escape.stored_at.id
                      ? term_or(object->escape.is_sure, is_still_held(comparison, target))
                      : object->escape.is_sure);
}

Term histories_differ(Step *step, Side first, Side second, Viewer viewer) {
  World *world = first.memory->world;
  Comparison comparison = {step, first, second, viewer, step_live(step)};
  Term differs = term_bool(step->terms, false);
  if (first.history == second.history || term_is_false(comparison.when))
    return differs;
  if ((is_aligning(world) && aligner_failure(world->encoding->aligner)) || !find_spans(&comparison))
    return term_not(differs);
  LIST_EACH (call, comparison.met) {
    const Term *sides = map_get(&comparison.calls, call, sizeof *call);
    Term alone = path_given(step->reach, term_xor(sides[0], sides[1]));
    if (!term_is_false(alone))
      differs = term_or(differs, term_and(alone, sees_call(&comparison, *call)));
  }
  LIST_EACH (span, comparison.spans) {
    if (term_is_true(differs) && !viewer.exit && !viewer.partner)
      break;
    Term here = term_and(span->guard, span_differs(&comparison, span));
    if (viewer.exit && !is_aligning(world) && !term_is_false(here))
      world_doubt(world,
                  term_and(term_and(comparison.when, here),
                           block_property(first.memory, span->write->to.id, target_may_be_lost,
                                          &comparison)),
                  "the caller may have no way to an allocation that differs");
    if (viewer.exit && !is_aligning(world) && span->is_second && !term_is_false(here))
      world_doubt(world,
                  term_and(term_and(comparison.when, here),
                           block_was_freed(first.memory, span->write->to.id)),
                  "a callee is taken to write what the source has freed");
    differs = term_or(differs, here);
  }
  return differs;
}

bool may_adopt(Step *step, Term source, Term target, uint32_t most_writes) {
  World *world = step_memory(step)->world;
  Side sides[] = {{world->sides[0], source}, {world->sides[1], target}};
  Viewer viewer = {.most_writes = most_writes};
  if (source == target || world->encoding->mode == MODE_EXACT)
    return source == target;
  uint32_t doubts = world->doubts.count;
  bool may =
      step_refutes(step, histories_differ(step, sides[0], sides[1], viewer), PROOF_LIKELY) &&
      (is_aligning(world) || term_is_false(histories_differ(step, sides[1], sides[0], viewer)));
  world->doubts.count = doubts;
  return may;
}

void memory_list_contents(Memory *memory) {
  World *world = memory->world;
  Term running = memory->step.run->running;
  memory->step.run->running = term_bool(world->terms, true);
  Memory *blank = ARENA_COPY(world->arena, memory, 1);
  blank->compared.count = blank->compared.capacity = 0;
  histories_differ(&memory->step, (Side){memory, memory->state->shared},
                   (Side){blank, world_key(world, HISTORY_START)},
                   (Viewer){.exit = &(Exit){EXIT_RETURN}});
  memory->step.run->running = running;
}
