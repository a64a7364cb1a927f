#include "tests/referee/world.h"

#include <stdlib.h>

// The first two cells are @outside and the third is @defined. Nothing points to the last two at the
// start, so whatever reaches one is based on the argument that was given it.
enum { DEFINED = 2, SHARED_CELLS = 5, HEAP_CELLS = 64, STACK_BYTES = 1 << 20 };
static const uint64_t DEAD_BYTES = 0xdddddddddddddddd;

static Cell storage[CALLER_CELLS], *cells[CALLER_CELLS], *kept;
static Cell heap[HEAP_CELLS];
static bool is_live[HEAP_CELLS];
static uint32_t heap_used;
static uint64_t calls;

static uint64_t mix(uint64_t digest, uint64_t word) { return random_stream(digest, word).state; }

static uint64_t identity(const Cell *cell) {
  uint32_t i = 0;
  while (i < CALLER_CELLS && cells[i] != cell)
    i++;
  return i;
}

static uint64_t chain_digest(const Cell *cell) {
  uint64_t digest = 0;
  for (int i = 0; i < 3; i++, cell = cell->next)
    digest = mix(mix(digest, identity(cell)), cell->data);
  return digest;
}

static uint32_t survey(void) {
  uint64_t digest = chain_digest(kept);
  for (int i = 0; i < SHARED_CELLS; i++)
    digest = mix(digest, chain_digest(cells[i]));
  return (uint32_t)digest;
}

static void note(uint32_t number) { calls = mix(calls, number); }
static uint32_t pure(uint32_t number) { return (uint32_t)mix(1, number); }
static uint32_t peek(const Cell *cell) { return (uint32_t)mix(2, cell->data); }
static void poke(Cell *cell, uint32_t number) { memcpy(cell, &number, sizeof number); }
static void fill(Cell *cell, uint32_t number) { cell->data = mix(3, number); }
static void show(const Cell *cell) { calls = mix(calls, cell->data); }
static Cell *same(Cell *cell) { return cell; }
static Cell *follow(const Cell *cell) { return cell->next; }
static void put(Cell *cell, Cell *holder) { holder->next = cell; }
static Cell *fetch(void) { return kept; }

static uint32_t tick(void) {
  note(survey());
  kept->data += calls;
  cells[calls % SHARED_CELLS]->next->data ^= calls;
  return (uint32_t)calls;
}

static uint32_t stir(Cell *cell) {
  calls = mix(calls, chain_digest(cell));
  cell->data += calls;
  cell->next->data ^= calls >> 1;
  return tick();
}

static void keep(Cell *cell) {
  calls = mix(calls, chain_digest(cell));
  kept = cell;
}

static Cell *allocate(void) {
  if (heap_used == HEAP_CELLS)
    abort();
  is_live[heap_used] = true;
  heap[heap_used] = (Cell){0};
  return &heap[heap_used++];
}

static Cell *make(void) {
  note(4);
  Cell *cell = allocate();
  *cell = (Cell){calls, cells[DEFINED]};
  return cell;
}

static void release(Cell *cell) {
  is_live[cell - heap] = false;
  memset(cell, (uint8_t)DEAD_BYTES, sizeof *cell);
}

#define BODY(function) ((void (*)(void))(function))
#define QUIET " nounwind willreturn memory"
// An address is passed as a pointer is, and an i8 arrives as its caller extended it.
const Callee callees[] = {
    {"peek", "nr", "(ptr captures(none))" QUIET "(argmem: read)", BODY(peek)},
    {"poke", "vwn", "(ptr writeonly captures(none), i32)" QUIET "(argmem: write)", BODY(poke)},
    {"fill", "vwn", "(ptr initializes((0, 8)) captures(none), i32) nounwind memory(argmem: write)",
     BODY(fill)},
    {"show", "vr", "(ptr readonly captures(none))", BODY(show)},
    {"stir", "np", "(ptr)", BODY(stir)},
    {"stir_at", "na", "(i64)", BODY(stir)},
    {"keep", "vp", "(ptr)", BODY(keep)},
    {"keep_address", "va", "(i64) nounwind", BODY(keep)},
    {"fetch", "p", "()" QUIET "(read)", BODY(fetch)},
    {"tick", "n", "()", BODY(tick)},
    {"tock", "n", "() nounwind willreturn nofree", BODY(tick)},
    {"survey", "n", "()" QUIET "(read)", BODY(survey)},
    {"same", "pp", "(ptr)" QUIET "(none)", BODY(same)},
    {"address_of", "ap", "(ptr)", BODY(same)},
    {"follow", "pr", "(ptr captures(none))" QUIET "(argmem: read)", BODY(follow)},
    {"put", "vpw", "(ptr, ptr writeonly captures(none))" QUIET "(argmem: write)", BODY(put)},
    {"make", "p", "()", BODY(make)},
    {"pure", "nn", "(i32)" QUIET "(none)", BODY(pure)},
    {"note", "vn", "(i32) memory(inaccessiblemem: readwrite)", BODY(note)},
    {"note_byte", "vb", "(i8)", BODY(note)},
};
const uint32_t callee_count = COUNT_OF(callees);

const char *letter_type(char letter) {
  return letter == 'v' ? "void" : letter == 'n' ? "i32" : letter == 'a' ? "i64" : "ptr";
}

const char *shared_declarations(Arena *arena) {
  Writer writer = {arena};
  emit(&writer, "%s", native_target_lines(arena));
  emit(&writer, "%%cell = type { i32, i16, i16, ptr }\n"
                "@outside = external global [2 x %%cell], align 8\n"
                "@defined = global %%cell { i32 1, i16 2, i16 3, ptr @defined }, align 8\n"
                "declare noalias ptr @malloc(i64)\n"
                "declare noalias ptr @calloc(i64, i64)\n"
                "declare void @free(ptr)");
  for (uint32_t i = 0; i < callee_count; i++)
    emit(&writer, "declare %s @%s%s", letter_type(callees[i].signature[0]), callees[i].name,
         callees[i].declaration);
  emit(&writer, "!0 = !{!\"Simple C/C++ TBAA\"}\n!1 = !{!\"omnipotent char\", !0, i64 0}\n"
                "!2 = !{!\"int\", !1, i64 0}\n!3 = !{!\"short\", !1, i64 0}\n"
                "!4 = !{!\"any pointer\", !1, i64 0}\n!5 = !{!\"float\", !1, i64 0}\n"
                "!6 = !{!\"cell\", !2, i64 0, !3, i64 4, !3, i64 6, !4, i64 8}\n"
                "!10 = !{!6, !2, i64 0}\n!11 = !{!6, !3, i64 4}\n!12 = !{!6, !3, i64 6}\n"
                "!13 = !{!6, !4, i64 8}\n!14 = !{!1, !1, i64 0}\n!15 = !{!5, !5, i64 0}\n"
                "!16 = !{!2, !2, i64 0}");
  return joined_lines(&writer);
}

Symbols world_symbols(Arena *arena) {
  Symbols symbols = {0};
  for (uint32_t i = 0; i < callee_count; i++)
    LIST_PUSH(arena, symbols, (Symbol){callees[i].name, (uintptr_t)callees[i].body});
  LIST_PUSH(arena, symbols, (Symbol){"outside", (uintptr_t)storage});
  LIST_PUSH(arena, symbols, (Symbol){"malloc", (uintptr_t)allocate});
  LIST_PUSH(arena, symbols, (Symbol){"calloc", (uintptr_t)allocate});
  LIST_PUSH(arena, symbols, (Symbol){"free", (uintptr_t)release});
  return symbols;
}

static uint32_t any_number(Random *random) {
  return random_chance(random, 60) ? random_below(random, 100) : (uint32_t)random_next(random);
}

Input cell_input(Random *random, const Program *program, uint32_t index) {
  Input input = {.contents = random_next(random)};
  input.x = any_number(random);
  input.y = random_chance(random, 15) ? input.x : any_number(random);
  input.p = (uint8_t)random_below(random, SHARED_CELLS);
  input.q = index % 3 ? (uint8_t)random_below(random, SHARED_CELLS) : input.p;
  if (program->is_noalias[0] || index % 4 == 1)
    input.p = SHARED_CELLS;
  if (program->is_noalias[1])
    input.q = SHARED_CELLS + 1;
  return input;
}

// The last three inputs pass the planted fault, and the others end before any can act.
Input array_input(Random *random, const Program *program, uint32_t index) {
  static const uint32_t trips[INPUTS] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 17, 38, 67};
  Input input = {trips[index], .contents = random_next(random)};
  if (input.x > 9 && program->fault_trip)
    input.x = program->fault_trip + input.x - 15;
  input.y = any_number(random);
  if (!program->is_noalias[0] && index % 2)
    input.q = (uint8_t)(1 + random_below(random, ARRAY_SLACK / 2));
  return input;
}

static uint64_t reached(const Cell *cell, uintptr_t frame) {
  uintptr_t address = (uintptr_t)cell;
  uintptr_t slot = (address - (uintptr_t)heap) / sizeof *cell;
  if (frame - address < STACK_BYTES || (slot < HEAP_CELLS && !is_live[slot]))
    return 0;
  return mix(cell->data, identity(cell->next)) | 1;
}

static Facts facts_of(const Cell *before, Input input, uint32_t result) {
  bool is_p_alone = input.p >= SHARED_CELLS;
  Facts facts = result != input.x ? FACT_RESULT_IS_NOT_X : 0;
  for (uint32_t i = 0; i < CALLER_CELLS; i++) {
    if (is_p_alone && (cells[i]->next == cells[input.p] || kept == cells[input.p]))
      facts |= FACT_CAPTURED_P;
    if (memcmp(&before[i], cells[i], sizeof *before) == 0)
      continue;
    facts |= FACT_WROTE;
    if (is_p_alone && i == input.p)
      facts |= FACT_WROTE_THROUGH_P;
    if (i >= DEFINED && i != input.p && i != input.q)
      facts |= FACT_WROTE_BEYOND_ARGUMENTS;
  }
  return facts;
}

Observation run_on_cells(Entry *entry, Cell *defined, Input input) {
  Random random = {input.contents};
  Cell before[CALLER_CELLS];
  for (uint32_t i = 0; i < CALLER_CELLS; i++)
    cells[i] = i == DEFINED ? defined : &storage[i];
  for (uint32_t i = 0; i < CALLER_CELLS; i++) {
    cells[i]->data = random_chance(&random, 50) ? random_next(&random) : any_number(&random);
    cells[i]->next = cells[random_below(&random, SHARED_CELLS)];
    before[i] = *cells[i];
  }
  kept = cells[random_below(&random, SHARED_CELLS)];
  calls = heap_used = 0;
  Observation seen = {entry(cells[input.p], cells[input.q], input.x, input.y)};
  seen.calls = calls;
  seen.facts = facts_of(before, input, seen.result);
  for (uint32_t i = 0; i <= CALLER_CELLS; i++) {
    const Cell *next = i < CALLER_CELLS ? cells[i]->next : kept;
    seen.memory = mix(mix(seen.memory, i < CALLER_CELLS ? cells[i]->data : 0), identity(next));
    seen.reached[i] = reached(next, (uintptr_t)__builtin_frame_address(0));
  }
  return seen;
}

Observation run_on_arrays(Entry *entry, Cell *defined __attribute__((unused)), Input input) {
  enum { LENGTH = LATEST_TRIP + 4 * ARRAY_SLACK };
  static uint32_t arrays[2][LENGTH];
  // Only a closed program, which reads no array, is given more trips than they have elements.
  uint32_t used = input.x < LENGTH - 2 * ARRAY_SLACK ? input.x + 2 * ARRAY_SLACK : 0;
  Random random = {input.contents};
  for (uint32_t i = 0; i < used; i++) {
    uint64_t word = random_next(&random);
    arrays[0][i] = word & 0xffff;
    arrays[1][i] = (uint32_t)(word >> 48);
  }
  calls = 0;
  Observation seen = {
      entry(arrays[0], input.q ? arrays[0] + input.q - 1 : arrays[1], input.x, input.y)};
  seen.calls = calls;
  for (uint32_t i = 0; i < used; i++)
    seen.memory = seen.memory * 0x100000001b3 + arrays[0][i];
  return seen;
}

const char *difference(const Observation *source, const Observation *target) {
  if (source->result != target->result)
    return "the result";
  if (source->calls != target->calls)
    return "what the hidden callees saw";
  if (source->memory != target->memory)
    return "the caller's memory";
  for (uint32_t i = 0; i < COUNT_OF(source->reached); i++)
    if (source->reached[i] && source->reached[i] != target->reached[i])
      return "memory that the caller can now reach";
  return NULL;
}
