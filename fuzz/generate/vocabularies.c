#include "fuzz/generate/vocabularies.h"

#include "fuzz/generate/expressions.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/parts.h"
#include "oracle/dialects/common/float.h"

// Most folds are about a dialect's core operations, not its intrinsics and extended sets, whose
// names have more parts, and least about those for floats. A comparison is many operations in one,
// and a select is its main user; SPIR-V has a row for each comparison and dot product.
static uint32_t weight_of(const OpInfo *op) {
  if (!op_build(op))
    return 0;
  if (op->form == FORM_CALL) // only LLVM IR declares callees
    return op == op_named("llvm.call");
  if (strchr(op->name, '.') != strrchr(op->name, '.'))
    return op->traits & TRAIT_EFFECTS ? 8 : op->types & TYPES_INT ? 3 : 1;
  if (op->lane == floating_library_function) // a fold of one is seldom decided
    return 1;
  if (op_build(op) == build_address_arithmetic)
    return 3;
  if (op->predicates || op_build(op) == build_element_pointer ||
      (op->signature && strchr(op->signature, 'C')))
    return 20;
  if (op->signature && (strstr(op->signature, ">B") || op->relation == RELATION_NONE) &&
      op_dialect(op)->family == FAMILY_SPIRV)
    return op->types & TYPES_INT ? 4 : 2;
  return op->traits & (TRAIT_COMMUTATIVE | TRAIT_DIVIDES | TRAIT_SHIFTS) ||
                 op_build(op) == build_load || op->form == FORM_SHUFFLE ||
                 op->form == FORM_CONDITIONAL
             ? 14
             : 8;
}

static void add_words(Arena *arena, Vocabulary *vocabulary, const Dialect *dialect, bool weighed) {
  for (const OpTable *const *table = dialect->tables; *table; table++)
    for (const OpInfo *op = (*table)->rows; op < (*table)->rows + (*table)->count; op++)
      if (!(op->traits & TRAIT_FIELDS))
        LIST_PUSH(arena, vocabulary->words, (Word){op, op->flags, weighed ? weight_of(op) : 0});
  vocabulary_add_up(vocabulary);
  if (!vocabulary->types || !vocabulary->types->accepts_type)
    vocabulary->types = dialect;
}

// The dialect's own words come to weigh at least as much as those of its companions.
static void add_companions(Arena *arena, Vocabulary *vocabulary, const Generator *generator) {
  uint32_t own_count = vocabulary->words.count;
  uint32_t own_weight = vocabulary->weight;
  for (uint32_t i = 0; i < COUNT_OF(generator->companions) && generator->companions[i]; i++)
    add_words(arena, vocabulary, dialect_named(generator->companions[i]), true);
  for (uint32_t i = 0; own_weight && i < own_count; i++)
    vocabulary->words.items[i].weight *= vocabulary->weight / own_weight;
  vocabulary_add_up(vocabulary);
}

Vocabulary *vocabulary_new(Arena *arena, const char *name) {
  const Dialect *dialect = dialect_named(name);
  if (!dialect)
    return NULL;
  Vocabulary *vocabulary = ARENA_NEW(arena, Vocabulary);
  *vocabulary = (Vocabulary){dialect->name, LANGUAGE_MLIR, dialect};
  const Generator *by_table = NULL;
  bool listed = false;
  for (const Generator *generator = generators; generator->name; generator++) {
    if (strcmp(generator->name, name) != 0)
      continue;
    listed = true;
    vocabulary->language = generator->language;
    vocabulary->features |= generator->features | generator->needs;
    by_table = generator->generate == generate_from_table ? generator : by_table;
  }
  add_words(arena, vocabulary, dialect, by_table || !listed);
  if (by_table)
    add_companions(arena, vocabulary, by_table);
  if (listed)
    return vocabulary;
  vocabulary->features = FEATURE_VECTORS | FEATURE_FLOATS | FEATURE_ODD_WIDTHS;
  const Word *plain = vocabulary_form(vocabulary, FORM_PLAIN);
  return plain && plain->weight ? vocabulary : NULL;
}

// An operation that the vocabulary lacks counts for more than one of a companion.
static uint32_t fitness(const Vocabulary *vocabulary, const Module *module) {
  uint32_t score = 0;
  LIST_EACH (function, module->functions)
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs)
        if (vocabulary_word(vocabulary, (*instr)->op))
          score += (1U << 10) + (op_dialect((*instr)->op) == vocabulary->dialect);
  return score;
}

Vocabulary *vocabulary_of_module(Arena *arena, const Module *module) {
  Vocabulary *best = vocabulary_new(arena, module->language == LANGUAGE_LLVM ? "llvm" : "arith");
  if (module->language == LANGUAGE_LLVM)
    return best;
  uint32_t best_score = fitness(best, module);
  LIST(const Dialect *) tried = {0};
  LIST_EACH (function, module->functions)
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs) {
        const Dialect *dialect = op_dialect((*instr)->op);
        bool is_new = true;
        LIST_EACH (earlier, tried)
          is_new &= *earlier != dialect;
        if (is_new)
          LIST_PUSH(arena, tried, dialect);
      }
  LIST_EACH (dialect, tried) {
    Vocabulary *other = vocabulary_new(arena, (*dialect)->name);
    uint32_t score = other && other->language == LANGUAGE_MLIR ? fitness(other, module) : 0;
    best = score > best_score ? other : best;
    best_score = MAX(score, best_score);
  }
  return best;
}

const char *vocabulary_names(Arena *arena, bool can_read) {
  const char *names = generators[0].name;
  for (const Generator *generator = generators + 1; generator->name; generator++) {
    const Generator *first = generators;
    while (strcmp(first->name, generator->name) != 0)
      first++;
    if (first == generator && (can_read || !generator->writes_text))
      names = arena_format(arena, "%s, %s", names, generator->name);
  }
  return names;
}

static bool is_among(const OpInfo *op, const OpInfo *const *ops, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (ops[i] == op)
      return true;
  return false;
}

bool vocabulary_keep(Vocabulary *vocabulary, const OpInfo *const *ops, uint32_t count) {
  bool has_any = false;
  bool table_suffices = true;
  LIST_EACH (word, vocabulary->words)
    if (is_among(word->op, ops, count)) {
      has_any = true;
      table_suffices &= op_build(word->op) || op_is_terminator(word->op);
    }
  if (!has_any)
    return false;
  LIST_EACH (word, vocabulary->words)
    word->weight = word->weight && is_among(word->op, ops, count);
  vocabulary->features &= ~(uint32_t)(FEATURE_IDIOMS | FEATURE_NESTS);
  if (table_suffices)
    vocabulary->features &= ~(uint32_t)FEATURE_MEMORY;
  vocabulary_add_up(vocabulary);
  return true;
}
