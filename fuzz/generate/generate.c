#include "fuzz/generate/generate.h"

#include "fuzz/generate/expressions.h"

static uint32_t weight_under(const Generator *generator, const Vocabulary *vocabulary) {
  bool uses_table =
      generator->generate == generate_from_table || generator->strategy > STRATEGY_MEMORY;
  bool usable = strcmp(generator->name, vocabulary->name) == 0 &&
                !(generator->needs & ~vocabulary->features) &&
                (!uses_table || vocabulary->weight) &&
                (!generator->writes_text || vocabulary->read);
  return usable ? generator->weight : 0;
}

Module *generate_program(Arena *arena, const Vocabulary *vocabulary, Decisions *decisions) {
  const Generator *chosen = NULL;
  uint32_t total = 0;
  for (const Generator *generator = generators; generator->name; generator++) {
    uint32_t weight = weight_under(generator, vocabulary);
    total += weight;
    if (weight && (!chosen || decide_below(decisions, total) >= total - weight))
      chosen = generator;
  }
  Module *module = module_new(arena, vocabulary->language);
  (chosen ? chosen->generate : generate_from_table)(module, vocabulary, decisions);
  return module;
}

static const Generator *generator_of(const Vocabulary *vocabulary, Strategy strategy) {
  for (const Generator *generator = generators; generator->name; generator++)
    if (generator->strategy == strategy && weight_under(generator, vocabulary))
      return generator;
  return NULL;
}

// A dialect from a semantics file has no row, and is generated from its table.
bool vocabulary_suits(const Vocabulary *vocabulary, Strategy strategy) {
  return generator_of(vocabulary, strategy) || (strategy == STRATEGY_FRESH && vocabulary->weight);
}

Module *generate_by(Arena *arena, Strategy strategy, const Vocabulary *vocabulary,
                    Decisions *decisions) {
  const Generator *generator = generator_of(vocabulary, strategy);
  if (!generator)
    return generate_program(arena, vocabulary, decisions);
  Module *module = module_new(arena, vocabulary->language);
  generator->generate(module, vocabulary, decisions);
  return module;
}
