#include "fuzz/continuous/inputs.h"

#include "fuzz/generate/parts.h"
#include "fuzz/mutate/mutate.h"
#include "oracle/ir/verify.h"

enum {
  // Engines first try an input of a few bytes, and give up if that fails.
  SHORTEST_PROGRAM = 8,
  DECISION_BYTES = 64,
  FRESH_PERCENT = 15,
  DONOR_PERCENT = 40,
  NARROW_PERCENT = 80,
};

static const Vocabulary *decide_vocabulary(const Theme *theme, Decisions *decisions) {
  return decide_chance(decisions, NARROW_PERCENT) ? theme->narrowed : theme->whole;
}

static Module *fresh_program(Arena *arena, const Harness *harness, Decisions *decisions) {
  const Theme *theme = &DECIDE_ITEM(decisions, harness->themes);
  Module *program = theme->rule && decide_chance(decisions, 50)
                        ? rule_source_program(arena, theme->rule, decisions)
                        : NULL;
  return program ? program
                 : generate_program(arena, decide_vocabulary(theme, decisions), decisions);
}

static Module *empty_program(Arena *arena, const Harness *harness) {
  Module *program = module_new(arena, harness->themes.items[0].whole->language);
  Cursor at = cursor_at_end(add_subject(program), 0);
  add_return(&at, NULL, 0);
  return program;
}

// Returns NULL unless the bytes are a program that the harness takes.
static Module *stored_program(Arena *arena, const Harness *harness, Input input) {
  Module *program = unpack_program(arena, input.bytes, input.size);
  if (!program || !program_subject(program) || module_verify(arena, program))
    return NULL;
  bool is_compiler = harness->kind == HARNESS_LLVM || harness->kind == HARNESS_MLIR;
  return is_compiler && program->language != harness->themes.items[0].whole->language ? NULL
                                                                                      : program;
}

Module *input_program(Arena *arena, const Harness *harness, Input input) {
  if (input.size < SHORTEST_PROGRAM)
    return empty_program(arena, harness);
  Module *program = stored_program(arena, harness, input);
  if (program)
    return program;
  Decisions decisions = decisions_from_bytes(input.bytes, input.size);
  return fresh_program(arena, harness, &decisions);
}

// A theme whose dialect has the program's first operation, or NULL.
static const Theme *theme_of(const Harness *harness, const Module *program, Decisions *decisions) {
  const OpInfo *op = program_subject(program)->blocks.items[0].instrs.items[0]->op;
  uint32_t count = harness->themes.count;
  uint32_t first = decide_below(decisions, count);
  for (uint32_t i = 0; i < count; i++) {
    const Theme *theme = &harness->themes.items[(first + i) % count];
    if (theme->whole->language == program->language && vocabulary_word(theme->whole, op))
      return theme;
  }
  return NULL;
}

static Module *next_program(Arena *arena, const Harness *harness, Input input, Input donor,
                            Decisions *decisions) {
  const Module *program =
      decide_chance(decisions, FRESH_PERCENT) ? NULL : input_program(arena, harness, input);
  const Theme *theme = program ? theme_of(harness, program, decisions) : NULL;
  if (!theme)
    return fresh_program(arena, harness, decisions);
  const Module *other =
      decide_chance(decisions, DONOR_PERCENT) ? stored_program(arena, harness, donor) : NULL;
  if (other &&
      !(other->language == program->language &&
        vocabulary_word(theme->whole, program_subject(other)->blocks.items[0].instrs.items[0]->op)))
    other = NULL;
  return mutate_program(arena, program, other, decide_vocabulary(theme, decisions), decisions);
}

Bytes input_mutate(Arena *arena, const Harness *harness, Input input, Input donor,
                   size_t most_bytes, uint64_t seed) {
  Decisions decisions = decisions_from_seed(seed, 0);
  Bytes bytes = harness->kind == HARNESS_RULE_PARSER
                    ? mutate_rule_text(arena, input, donor, &decisions)
                    : pack_program(arena, next_program(arena, harness, input, donor, &decisions));
  if (bytes.count && bytes.count <= most_bytes)
    return bytes;
  bytes.count = 0;
  while (bytes.count < MIN(most_bytes, DECISION_BYTES))
    LIST_PUSH(arena, bytes, (uint8_t)decide_bytes(&decisions, 1));
  return bytes;
}
