// Generating programs. The files of this folder stand in layers, and each includes only those
// before it: program.h and tidy.h; vocabulary.h; the builder (builder.h, parts.h); the generators;
// their table, which is this file; vocabularies.h and probes.h.
#ifndef FOLDCHECK_GENERATE_GENERATE_H
#define FOLDCHECK_GENERATE_GENERATE_H

#include "fuzz/generate/program.h"
#include "fuzz/generate/vocabulary.h"

// The ways in which a campaign makes programs.
typedef enum {
  STRATEGY_FRESH, // a dialect's main generator
  STRATEGY_MEMORY,
  STRATEGY_LOOPS,
  STRATEGY_CALLS,
  STRATEGY_IDIOMS,
  STRATEGY_SKETCHES,
  STRATEGY_COUSIN, // a fresh program, mostly of a kept one's operations
  STRATEGY_MUTANT,
  STRATEGY_NEIGHBOUR,
  STRATEGY_COUNT,
} Strategy;

// The same vocabulary and decisions give the same program.
Module *generate_program(Arena *arena, const Vocabulary *vocabulary, Decisions *decisions);
// Whether a generator of this strategy can work with the vocabulary.
bool vocabulary_suits(const Vocabulary *vocabulary, Strategy strategy);
// By such a generator, or by any if there is none.
Module *generate_by(Arena *arena, Strategy strategy, const Vocabulary *vocabulary,
                    Decisions *decisions);

// One way to make programs. Those of one name share a vocabulary, and take turns by weight.
typedef struct {
  const char *name; // as `--dialect` spells it, and of the dialect whose operations it uses
  Language language;
  // Fills in an empty module.
  void (*generate)(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
  uint32_t weight;
  uint32_t features;         // those that it can use
  uint32_t needs;            // the features without which it is passed over
  const char *companions[3]; // other dialects whose operations it uses
  Strategy strategy;
  bool writes_text; // so it needs Vocabulary.read
} Generator;

// Ends with a zeroed row.
extern const Generator generators[];

#endif
