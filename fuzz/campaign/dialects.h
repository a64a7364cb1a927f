// What a campaign generates.
#ifndef FOLDCHECK_CAMPAIGN_DIALECTS_H
#define FOLDCHECK_CAMPAIGN_DIALECTS_H

#include "fuzz/generate/vocabulary.h"
#include "fuzz/tool/rewriter.h"

// One dialect to hunt in.
typedef struct {
  Vocabulary *vocabulary;
  LIST(const Vocabulary *) narrowed; // to the operations of each rule under test
} Ground;
typedef LIST(Ground) Grounds;

// Takes the named dialects, or if there are none those that the rewriter suggests, less whatever a
// tool turns out not to take. Returns NULL, or what is wrong.
const char *choose_grounds(Arena *arena, Rewriter *rewriter, Strings names, Grounds *grounds);

#endif
