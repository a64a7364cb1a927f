// Finding out what a tool can parse.
#ifndef FOLDCHECK_GENERATE_PROBES_H
#define FOLDCHECK_GENERATE_PROBES_H

#include "fuzz/generate/vocabulary.h"

// A tiny valid program that a tool should parse if it knows one thing: an operation; some flags, a
// predicate or a shape of an operation; or a feature.
typedef struct {
  Module *program;
  const char *description; // such as "llvm.or disjoint"
  const OpInfo *op;        // NULL for a feature
  uint32_t flags, feature, predicates, shape;
} Probe;
typedef LIST(Probe) Probes;

Probes vocabulary_probes(Arena *arena, const Vocabulary *vocabulary);
// Takes out what a tool refused.
void vocabulary_drop(Vocabulary *vocabulary, const Probe *refused);

#endif
