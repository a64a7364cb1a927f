#include "fuzz/generate/vocabulary.h"

#include "fuzz/generate/generate.h"

static bool row_describes(const OpInfo *op) {
  switch (op->form) {
  case FORM_PLAIN:
    return op->signature && !strchr(op->signature, 'P') &&
           (!op->types || op->types & (TYPES_INT | TYPES_INDEX | TYPES_FLOAT)) &&
           (!op->other || op->other & (TYPES_INT | TYPES_INDEX | TYPES_FLOAT));
  case FORM_RETURN:
  case FORM_BRANCH:
  case FORM_UNREACHABLE:
  case FORM_CUSTOM:
    return false;
  default:
    return true;
  }
}

// Most folds are about a dialect's core operations, not its intrinsics and extended sets, whose
// names have more parts. A comparison is many operations in one, and a select is its main user.
static uint32_t weight_of(const OpInfo *op) {
  if (!row_describes(op))
    return 0;
  if (strchr(op->name, '.') != strrchr(op->name, '.') || op->form == FORM_CALL)
    return 1;
  if (op->predicates || (op->signature && strchr(op->signature, 'C')))
    return 10;
  return op->traits & TRAIT_COMMUTATIVE || op->form == FORM_SHUFFLE ? 7 : 4;
}

static void add_up_weights(Vocabulary *vocabulary) {
  vocabulary->weight = 0;
  LIST_EACH (word, vocabulary->words)
    vocabulary->weight += word->weight;
}

Vocabulary *vocabulary_new(Arena *arena, const char *name) {
  Vocabulary *vocabulary = ARENA_NEW(arena, Vocabulary);
  bool uses_table = false;
  for (const Generator *generator = generators; generator->name; generator++) {
    if (strcmp(generator->name, name) != 0)
      continue;
    vocabulary->name = generator->name;
    vocabulary->language = generator->language;
    vocabulary->features |= generator->features | generator->needs;
    uses_table |= generator->generate == generate_from_table;
  }
  if (!vocabulary->name)
    return NULL;
  vocabulary->dialect = dialect_named(name);
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    if (op_dialect(op) == vocabulary->dialect)
      LIST_PUSH(arena, vocabulary->words, (Word){op, op->flags, uses_table ? weight_of(op) : 0});
  }
  add_up_weights(vocabulary);
  return vocabulary;
}

static uint32_t count_operations(const Module *module, const Dialect *dialect) {
  uint32_t count = 0;
  LIST_EACH (function, module->functions)
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs)
        count += op_dialect((*instr)->op) == dialect;
  return count;
}

Vocabulary *vocabulary_of_module(Arena *arena, const Module *module) {
  const char *best = module->language == LANGUAGE_LLVM ? "llvm" : "arith";
  uint32_t most = 0;
  for (const Generator *generator = generators; generator->name; generator++) {
    uint32_t count = count_operations(module, dialect_named(generator->name));
    if (generator->language == module->language && count > most) {
      best = generator->name;
      most = count;
    }
  }
  return vocabulary_new(arena, best);
}

const char *vocabulary_names(Arena *arena) {
  const char *names = generators[0].name;
  for (const Generator *generator = generators + 1; generator->name; generator++) {
    const Generator *first = generators;
    while (strcmp(first->name, generator->name) != 0)
      first++;
    if (first == generator)
      names = arena_format(arena, "%s, %s", names, generator->name);
  }
  return names;
}

const Word *vocabulary_word(const Vocabulary *vocabulary, const OpInfo *op) {
  LIST_EACH (word, vocabulary->words)
    if (word->op == op)
      return word;
  return NULL;
}

const Word *vocabulary_form(const Vocabulary *vocabulary, OpForm form) {
  LIST_EACH (word, vocabulary->words)
    if (word->op->form == form)
      return word;
  return NULL;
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
      table_suffices &= row_describes(word->op) || op_is_terminator(word->op);
    }
  if (!has_any)
    return false;
  LIST_EACH (word, vocabulary->words)
    word->weight = word->weight && is_among(word->op, ops, count);
  if (table_suffices)
    vocabulary->features &= ~(uint32_t)FEATURE_MEMORY;
  add_up_weights(vocabulary);
  return true;
}

void vocabulary_drop(Vocabulary *vocabulary, const Probe *refused) {
  vocabulary->features &= ~refused->feature;
  const Word *word = vocabulary_word(vocabulary, refused->op);
  if (!word)
    return;
  uint32_t position = (uint32_t)(word - vocabulary->words.items);
  if (refused->flags)
    vocabulary->words.items[position].flags &= ~refused->flags;
  else
    LIST_REMOVE(vocabulary->words, position);
  add_up_weights(vocabulary);
}
