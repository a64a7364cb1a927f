// Two straight-line functions as the text of a rule, with chosen constants and widths left open.
#ifndef FOLDCHECK_REWRITES_INFER_SKETCH_H
#define FOLDCHECK_REWRITES_INFER_SKETCH_H

#include "rewrites/rules/rule.h"

typedef enum {
  KEEP_SMALL, // 0, 1 and -1 stay as they are
  KEEP_NONE,
  KEEP_WIDTHS, // the small ones, and those that the width explains
  KEEP_KINDS
} KeptConstants;

typedef struct {
  KeptConstants kept;
  bool fixes_widths;
  bool opens_shared; // what both sides compute alike becomes an input
  uint32_t guess;    // which of the expressions that give a constant of the target to take
} SketchPlan;

typedef struct {
  const char *text;      // what follows `rule NAME:`; NULL if there is none
  const char *constants; // their values in the functions, such as "A = 4, B = 32"; may be empty
  const char *refusal;   // why there is no text
} Sketch;

// Each function has one block, and they have the same parameters and results.
Sketch sketch_rule(Arena *arena, const Function *source, const Function *target, SketchPlan plan);

#endif
