// Reads a sketch's text, and gives it the flags and the target that the text leaves out.
#include "fuzz/generate/sketches/sketches.h"

#include "fuzz/generate/expressions.h"
#include "fuzz/generate/parts.h"
#include "fuzz/generate/targets.h"
#include "oracle/ir/libc.h"
#include "oracle/ir/verify.h"

#include <assert.h>

// Returns false if the vocabulary lacks one of its operations.
static bool suit_to_vocabulary(const Builder *builder, Function *function) {
  if (function_is_declaration(function))
    library_attributes(function_arena(function), function, &function->attributes);
  LIST_EACH (value, function->values)
    value->name = NULL;
  LIST_EACH (block, function->blocks)
    LIST_EACH (each, block->instrs) {
      Instr *instr = *each;
      const Word *word = vocabulary_word(builder->vocabulary, instr->op);
      if (!word)
        return false;
      Instr flagged = *instr;
      flagged.flags |= decide_flags(builder, word) & ~(uint32_t)FLAG_VOLATILE;
      flagged.flags |= flagged.flags & FLAG_INBOUNDS ? FLAG_NUSW : 0;
      if (word->weight && instr->op->form == FORM_PLAIN && !instr_verify(function, &flagged) &&
          !vocabulary_refuses(builder->vocabulary, function, &flagged))
        instr->flags = flagged.flags;
    }
  return true;
}

static uint32_t decide_sketch(Decisions *decisions) {
  uint32_t count = sketch_count(), number = decide_below(decisions, count);
  assert(count <= MOST_SKETCHES);
  while (decisions->chances && decide_chance(decisions, decisions->chances->sketch_skipped[number]))
    number = decide_below(decisions, count);
  if (decisions->answers)
    decisions->answers->sketch = (uint8_t)(number + 1);
  return number;
}

// Returns NULL if the vocabulary cannot say it.
static const Module *read_sketch(Arena *arena, const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t flags[] = {0, 0, 10, 30};
  const char *text = sketch_text(arena, decide_sketch(decisions), decisions);
  Module *module = vocabulary->read(arena, LANGUAGE_LLVM, text, strlen(text), &(ReadError){0});
  assert(module);
  if (strstr(text, "for x86-64\n"))
    module_aim_at(module, TARGET_X86_64);
  else if (decide(decisions, CHANCE_SKETCH_HAS_TARGET))
    module_aim_at(module, decide_below(decisions, TARGET_COUNT));
  Builder builder = {vocabulary, decisions, .style.flags = DECIDE_PICK(decisions, flags)};
  LIST_EACH (function, module->functions)
    if (!suit_to_vocabulary(&builder, *function))
      return NULL;
  program_tidy(module);
  return module;
}

void generate_from_sketch(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  Arena scratch = {0};
  const Module *read = read_sketch(&scratch, vocabulary, decisions);
  if (read) {
    module->data_layout = read->data_layout;
    module->triple = read->triple;
    LIST_EACH (function, read->functions)
      module_copy_function(module, *function, (*function)->name);
    LIST_EACH (global, read->globals)
      module_copy_global(module, *global);
  } else {
    generate_from_table(module, vocabulary, decisions);
  }
  arena_free(&scratch);
}
