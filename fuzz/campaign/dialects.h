// What a campaign generates.
#ifndef FOLDCHECK_CAMPAIGN_DIALECTS_H
#define FOLDCHECK_CAMPAIGN_DIALECTS_H

#include "fuzz/generate/vocabulary.h"
#include "rewrites/tool/rewriter.h"

typedef LIST(const Module *) Modules;

// What the user asks to be tried. Any of it may be empty.
typedef struct {
  Strings dialects;
  Strings ops;   // the only operations to use, with or without their dialect's name
  Modules files; // whose functions are mutated, instead of generating programs
  bool vary_passes;
} Aim;

// One dialect to hunt in.
typedef struct {
  Vocabulary *vocabulary;
  LIST(const Vocabulary *) narrowed; // to the operations of each rule under test
  Modules seeds;                     // a program for each function of the user's files
} Ground;
typedef LIST(Ground) Grounds;

// Takes the named dialects; if there are none, those of the files, of the operations, or that the
// rewriter suggests. Leaves out whatever a tool turns out not to take. Returns NULL, or what is
// wrong.
const char *choose_grounds(Arena *arena, Rewriter *rewriter, const Aim *aim, Grounds *grounds);

#endif
