// The faults that `check --known` passes over.
#ifndef FOLDCHECK_CLI_KNOWN_H
#define FOLDCHECK_CLI_KNOWN_H

#include "fuzz/findings/store.h"

typedef struct {
  Findings findings;
  Map fingerprints;
  CheckOptions checker;
} Known;

// `list` names folders of findings and files of fingerprints. Returns false after reporting an
// error.
bool known_load(Arena *arena, const char *list, Known *known);

// Depends on the verdict and the source alone, so a new version of the compiler does not change it.
// `source` is NULL for a global or a whole module.
const char *fault_fingerprint(Arena *arena, Verdict verdict, const char *name,
                              const Function *source);
// A finding covers nothing if the rewriter, where there is one, no longer gets it wrong.
bool known_covers(Arena *arena, const Known *known, const Rewriter *rewriter,
                  const char *fingerprint, Verdict verdict, const Trial *trial);

#endif
