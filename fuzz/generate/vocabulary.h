// What generated programs may hold: operations, the flags of each, and features. It starts as all
// that a dialect has, and is narrowed to what a tool parses or what the user asks for.
#ifndef FOLDCHECK_GENERATE_VOCABULARY_H
#define FOLDCHECK_GENERATE_VOCABULARY_H

#include "fuzz/generate/decisions.h"
#include "oracle/read/read.h"

typedef enum {
  FEATURE_VECTORS = 1 << 0,
  FEATURE_SCALABLE = 1 << 1,
  FEATURE_STRUCTS = 1 << 2,
  FEATURE_FLOATS = 1 << 3,
  FEATURE_ODD_WIDTHS = 1 << 4,
  FEATURE_POISON = 1 << 5, // as a constant
  FEATURE_UNDEF = 1 << 6,
  FEATURE_POISON_LANES = 1 << 7, // single lanes of a constant may be poison or undef
  FEATURE_NOUNDEF = 1 << 8,
  FEATURE_RANGE = 1 << 9,
  FEATURE_NOFPCLASS = 1 << 10,
  FEATURE_MEMORY = 1 << 11,
  FEATURE_ROWS = 1 << 12,              // vectors of two dimensions
  FEATURE_DYNAMIC_POSITIONS = 1 << 13, // of vector.extract and vector.insert
  FEATURE_POISON_POSITIONS = 1 << 14,  // there, and in the mask of a shuffle
  FEATURE_INTEGER_LOOPS = 1 << 15,     // scf.for on other types than index
  FEATURE_IDIOMS = 1 << 16,            // which bring operations of their own
  FEATURE_NESTS = 1 << 17,             // of affine loops over memrefs
} Feature;

// What a tool may refuse as the first operand of an operation that it knows.
typedef enum { SHAPE_VECTOR = 1 << 0, SHAPE_LONG_VECTOR = 1 << 1 } Shape;

static inline uint32_t shape_of(const Type *type) {
  return type->kind != TYPE_VECTOR ? 0 : SHAPE_VECTOR | (type->count > 4 ? SHAPE_LONG_VECTOR : 0);
}

typedef struct {
  const OpInfo *op;
  uint32_t flags;  // OpFlag
  uint32_t weight; // how often it is picked; 0 if it is not wanted, or its row does not describe it
  uint32_t refused_predicates; // a bit for each
  uint32_t refused_shapes;     // Shape
} Word;
typedef LIST(Word) Words;

static inline bool word_has_predicate(const Word *word, uint32_t predicate) {
  return predicate >= 32 || !(word->refused_predicates >> predicate & 1);
}

typedef struct {
  const char *name; // as `--dialect` spells it
  Language language;
  const Dialect *dialect;
  const Dialect *types; // the dialect that says which types there are
  Words words;          // of the dialect, then of its companions, less those that the tool refused
  uint32_t weight;      // of all the words together
  uint32_t features;    // Feature
  // For the generators that write text. It starts as NULL, since the harnesses link no parser.
  Module *(*read)(Arena *, Language, const char *bytes, size_t size, ReadError *);
} Vocabulary;

Vocabulary *vocabulary_copy(Arena *arena, const Vocabulary *vocabulary);
// Call after changing the weight of any word.
void vocabulary_add_up(Vocabulary *vocabulary);

bool vocabulary_takes(const Vocabulary *vocabulary, const Type *type);
// Whether the instruction is of a form that the tool is known or likely to refuse.
bool vocabulary_refuses(const Vocabulary *vocabulary, const Function *function, const Instr *instr);
// Returns NULL if the operation is not in the vocabulary.
const Word *vocabulary_word(const Vocabulary *vocabulary, const OpInfo *op);
// The first word of a form, whatever its weight, or NULL.
const Word *vocabulary_form(const Vocabulary *vocabulary, OpForm form);

// Leaves out some operations and features at random, so that the others meet more often.
void vocabulary_thin(Vocabulary *vocabulary, Decisions *decisions);
// Makes the operations of the function far likelier than the others.
void vocabulary_favour(Vocabulary *vocabulary, const Function *function);

#endif
