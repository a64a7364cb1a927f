// Puts pointers, memory and calls into words, for one assignment of the inputs.
#include "oracle/memory/side.h"

#include "oracle/support/text.h"

#include <inttypes.h>

enum { MOST_CELLS = 512 };

static uint64_t word_of(Evaluator *evaluator, Term term) {
  return bits_low_word(evaluate(evaluator, term));
}

static const char *object_name(Arena *arena, const Memory *memory, uint64_t block) {
  uint32_t id = (uint32_t)(block & width_mask(ID_WIDTH));
  const Object *object = object_with_id((Memory *)memory, id);
  if (object || !id_is_external(id))
    return object ? object->name : id < FIRST_PRIVATE ? "null" : "a local";
  World *world = memory->world;
  uint32_t number = 0;
  while (number < world->mentioned.count && world->mentioned.items[number] != id)
    number++;
  if (number == world->mentioned.count)
    LIST_PUSH(world->arena, world->mentioned, id);
  return arena_format(arena, "object%u", number + 1);
}

static const char *place_name(Arena *arena, const Memory *memory, uint64_t block, int64_t offset) {
  const char *name = object_name(arena, memory, block);
  return offset ? arena_format(arena, "%s%+" PRId64, name, offset) : name;
}

const char *memory_spell_pointer(Evaluator *evaluator, const Memory *memory, Lane pointer) {
  uint64_t block = word_of(evaluator, pointer.block);
  Bits offset = evaluate(evaluator, pointer.bits);
  if ((block & width_mask(ID_WIDTH)) == ID_INTEGER && offset.word)
    return arena_format(evaluator->arena, "0x%" PRIx64, offset.word);
  return arena_string(evaluator->arena,
                      place_name(evaluator->arena, memory, block, bits_to_int(offset)));
}

// One byte or pointer, at a place that is known.
typedef struct {
  uint64_t epoch, block;
  int64_t offset;
  uint32_t size;
  const char *text;
} Cell;
typedef LIST(Cell) Cells;

static bool precedes(const Cell *a, const Cell *b) {
  if (a->epoch != b->epoch)
    return a->epoch < b->epoch;
  return a->block != b->block ? a->block < b->block : a->offset < b->offset;
}

// Counts from 1 among the events that its side makes; 0 for no call.
static uint64_t position_of(Evaluator *evaluator, const Call *call) {
  uint64_t position = 0;
  for (uint32_t i = 0; call && i < call->memory->calls.count; i++) {
    const Call *other = call->memory->calls.items[i];
    position += other == call || (other->is_event && evaluate_holds(evaluator, other->live));
    if (other == call)
      break;
  }
  return position;
}

static void add_cell(Evaluator *evaluator, Cells *cells, const Call *call, Place place,
                     uint32_t size, const char *text) {
  Cell cell = {position_of(evaluator, call), word_of(evaluator, place.block) & width_mask(ID_WIDTH),
               bits_to_int(evaluate(evaluator, place.offset)), size, text};
  uint32_t position = 0;
  while (position < cells->count && precedes(&cells->items[position], &cell))
    position++;
  if (position == cells->count || precedes(&cell, &cells->items[position]))
    LIST_INSERT(evaluator->arena, *cells, position, cell);
}

static const char *spell_byte(Evaluator *evaluator, const Memory *memory, Lane byte) {
  if (word_of(evaluator, byte.poison))
    return "poison";
  const char *digits = arena_format(evaluator->arena, "%02" PRIx64, word_of(evaluator, byte.bits));
  uint64_t block = byte.block ? word_of(evaluator, byte.block) : ID_NONE;
  return block == ID_NONE ? digits
                          : arena_format(evaluator->arena, "%s(%s)", digits,
                                         object_name(evaluator->arena, memory, block));
}

// Neighbouring cells share a line.
static void list_cells(Arena *arena, const Memory *memory, Cells cells, const char *relation,
                       Descriptions *lines) {
  const Cell *last = NULL;
  LIST_EACH (cell, cells) {
    if (last && last->epoch == cell->epoch && last->block == cell->block &&
        last->offset + last->size == cell->offset) {
      LIST_LAST(*lines).text = arena_format(arena, "%s %s", LIST_LAST(*lines).text, cell->text);
    } else {
      const char *name =
          arena_format(arena, "*%s", place_name(arena, memory, cell->block, cell->offset));
      if (cell->epoch)
        name = arena_format(arena, "%s %s call %" PRIu64, name, relation, cell->epoch);
      LIST_PUSH(arena, *lines, (Description){name, cell->text});
    }
    last = cell;
  }
}

static void add_unknown_read(Evaluator *evaluator, Cells *cells, const UnknownRead *read) {
  World *world = read->memory->world;
  uint32_t size = read->value.bits->width / 8;
  const Call *call = call_with_key(world, world_key(world, read->epoch->value.word / 2));
  if (read->is_pointer && !evaluate_holds(evaluator, read->value.poison)) {
    add_cell(evaluator, cells, call, read->place, size,
             arena_format(evaluator->arena, "&%s",
                          memory_spell_pointer(evaluator, read->memory, read->value)));
    return;
  }
  for (uint32_t i = 0; i < size; i++) {
    Place place = place_after(read->place, i);
    Lane byte = unknown_byte(world, read->epoch, place);
    byte.block = NULL;
    add_cell(evaluator, cells, call, place, 1, spell_byte(evaluator, read->memory, byte));
  }
}

static void describe_object(Evaluator *evaluator, Memory *memory, Term block, Descriptions *lines) {
  Arena *arena = evaluator->arena;
  block = block_of_id(block->store, (uint32_t)(word_of(evaluator, block) & width_mask(ID_WIDTH)));
  const Target *target = block_targets(memory, block)->items;
  const char *name = object_name(arena, memory, block->value.word);
  bool known = target_id(target) < FIRST_EXTERNAL || target_is_local(target);
  LIST_EACH (line, *lines)
    known |= strcmp(line->name, name) == 0;
  if (known)
    return;
  uint32_t width = memory->world->width;
  bool is_constant = evaluate_holds(evaluator, target_is_constant(memory, target, NULL));
  LIST_PUSH(
      arena, *lines,
      (Description){name, arena_format(arena, "%" PRIu64 "%s bytes at 0x%" PRIx64,
                                       word_of(evaluator, target_size(memory, target, width)),
                                       is_constant ? " constant" : "",
                                       word_of(evaluator, target_base(memory, target, width)))});
}

Descriptions world_describe_inputs(Evaluator *evaluator, World *world, TermList blocks) {
  Descriptions lines = {0};
  Cells cells = {0};
  LIST_EACH (block, blocks)
    describe_object(evaluator, world->sides[0], *block, &lines);
  LIST_EACH (read, world->unknown_reads) {
    if (read->compares || cells.count > MOST_CELLS || !evaluate_holds(evaluator, read->when))
      continue;
    if (read->is_pointer && !evaluate_holds(evaluator, read->value.poison))
      describe_object(evaluator, read->memory, read->value.block, &lines);
    add_unknown_read(evaluator, &cells, read);
  }
  list_cells(evaluator->arena, world->sides[0], cells, "after", &lines);
  return lines;
}

Descriptions memory_describe_contents(Evaluator *evaluator, const Memory *memory) {
  Descriptions lines = {0};
  Cells cells = {0};
  LIST_EACH (byte, memory->compared)
    if (cells.count <= MOST_CELLS && evaluate_holds(evaluator, byte->when))
      add_cell(evaluator, &cells, byte->call, byte->place, 1,
               spell_byte(evaluator, memory, byte->value));
  list_cells(evaluator->arena, memory, cells, "at", &lines);
  return lines;
}

static void print_values(FILE *out, Evaluator *evaluator, const Memory *memory, const Lanes *values,
                         uint32_t count, ValueSpeller spell) {
  for (uint32_t i = 0; i < count; i++)
    fprintf(out, "%s%s", i ? ", " : "", spell(evaluator, memory->step.run, values[i]));
}

static const char *describe_call(Evaluator *evaluator, const Memory *memory, const Call *call,
                                 ValueSpeller spell) {
  Text text;
  FILE *out = text_begin(&text);
  if (call->name)
    fprintf(out, "%s%s", call->kind == CALL_OF_HARDWARE ? "" : "@", call->name);
  else
    print_values(out, evaluator, memory, &LIST_LAST(call->arguments), 1, spell);
  fputc('(', out);
  print_values(out, evaluator, memory, call->arguments.items, call->arguments.count - !call->name,
               spell);
  fputc(')', out);
  if (evaluate_holds(evaluator, call->stops)) {
    fputs(evaluate_holds(evaluator, call->unwinds) ? " unwinds" : " never returns", out);
  } else if (call->results.count) {
    fputs(" = ", out);
    print_values(out, evaluator, memory, call->given, call->results.count, spell);
  }
  return text_finish(&text, evaluator->arena);
}

Descriptions memory_describe_calls(Evaluator *evaluator, const Memory *memory, ValueSpeller spell) {
  Descriptions lines = {0};
  LIST_EACH (call, memory->calls)
    if (evaluate_holds(evaluator, (*call)->live))
      LIST_PUSH(evaluator->arena, lines,
                (Description){NULL, describe_call(evaluator, memory, *call, spell)});
  return lines;
}
