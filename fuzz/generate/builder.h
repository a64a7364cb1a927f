// Builds expressions on demand from the table of operations, at any place in a function. The
// generator, the mutator and the generators of particular dialects all work through it.
#ifndef FOLDCHECK_GENERATE_BUILDER_H
#define FOLDCHECK_GENERATE_BUILDER_H

#include "fuzz/generate/decisions.h"
#include "fuzz/generate/program.h"
#include "fuzz/generate/tidy.h"
#include "fuzz/generate/vocabulary.h"

// What one program is made of. Drawing it afresh each time makes programs unlike each other, and
// the parts of one program alike, which is when folds fire.
typedef struct {
  Words favourites;
  const Word *source;   // NULL, or what most variables first pass through, such as a cast or a load
  const Type *lanes[2]; // scalar types; the first is the main one
  const Type *shape;    // the main type: the first lane type, or a vector of it
  // Percentages.
  uint32_t flags, constants, reuse, echoes, chains, twins, poison, attributes;
  uint32_t variables;    // the most parameters of one type; 0 for no limit
  const Instr *question; // NULL, or the comparison that the arms of a choice are made from
  ValueId subject;       // 0, or one more than the value that most variables are
  bool ladder;           // each operation is of the last one and constants, as in (x + 1) * 2
  bool branches;
} Style;

typedef struct {
  const Vocabulary *vocabulary;
  Decisions *decisions;
  Cursor at;
  ValueIds visible; // what may be used at the cursor, constants aside; push your own results
  Style style;
  uint32_t budget; // how many more instructions it may add
} Builder;

// Starts at any place of a function, even an unfinished one, with all that dominates it visible.
Builder builder_at(Cursor at, const Vocabulary *vocabulary, Decisions *decisions);

// Each of these returns a value of the type, and may add parameters to the function.
// A visible value or a new parameter.
ValueId build_variable(Builder *builder, const Type *type);
// Often related to a constant that the function already has.
ValueId build_constant(Builder *builder, const Type *type);
// Either of those, or while the budget lasts an expression up to `depth` deep. With
// Style.branches it may split the block, and the cursor then moves to another.
ValueId build_value(Builder *builder, const Type *type, uint32_t depth);

#endif
