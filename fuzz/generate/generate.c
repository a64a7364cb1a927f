#include "fuzz/generate/generate.h"

#include "fuzz/generate/parts.h"
#include "oracle/dialects/dialects.h"

enum { ROOT_ATTEMPTS = 8, MOST_RESULTS = 3 };

Function *program_subject(const Module *program) {
  LIST_EACH (function, program->functions)
    if (!(*function)->unsupported && !function_is_declaration(*function))
      return *function;
  return NULL;
}

Function *add_subject(Module *module) {
  return module_add_function(module, "f",
                             module->language == LANGUAGE_LLVM ? &llvm_dialect : &func_dialect);
}

void add_return(Cursor *at, const ValueId *values, uint32_t count) {
  Function *function = at->function;
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(function_arena(function), function->results, value_type(function, values[i]));
  cursor_emit(at, function->dialect == &llvm_dialect ? "llvm.return" : "func.return", NULL, values,
              count);
}

static ValueId build_root(Builder *builder) {
  const Style *style = &builder->style;
  uint32_t depth = decide_between(builder->decisions, 2, 5);
  // Many folds are about conditions, and need a comparison under the favourite operations.
  if (builder_chance(builder, 20) && decide_word_that(builder, op_compares)) {
    builder->budget++;
    return build_value(builder, type_bool_like(style->shape), depth + 1);
  }
  // So are many about the choice that a condition makes.
  const Word *choice = builder_chance(builder, 22) ? decide_word_that(builder, op_chooses) : NULL;
  for (uint32_t attempt = 0; style->favourites.count && attempt < ROOT_ATTEMPTS; attempt++) {
    bool chooses = choice && attempt == 0;
    const Word *word = chooses ? choice : &DECIDE_ITEM(builder->decisions, style->favourites);
    builder->budget = MAX(builder->budget, chooses ? 3 : 1);
    ValueId root = build_operation(builder, word, NULL, depth);
    if (root != NO_VALUE)
      return root;
  }
  return build_variable(builder, style->shape);
}

// Folds that ask for one use must also meet values with more, so some values escape: as further
// results where the language has them, else as arguments of calls.
void generate_from_table(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  Function *function = add_subject(module);
  Builder builder = builder_at(cursor_at_end(function, 0), vocabulary, decisions);
  ValueId results[MOST_RESULTS] = {build_root(&builder)};
  uint32_t count = 1;
  for (uint32_t i = 1; i < MOST_RESULTS && builder.visible.count && builder_chance(&builder, 15);
       i++) {
    ValueId extra = DECIDE_ITEM(decisions, builder.visible);
    if (!value_of(function, extra)->instr || extra == results[0]) {
      builder.budget++;
      extra = build_value(&builder, value_type(function, extra), 2);
    }
    if (module->language == LANGUAGE_LLVM)
      build_use(&builder, extra);
    else
      results[count++] = extra;
  }
  if (builder_chance(&builder, builder.style.attributes / 2))
    decide_attributes(&builder, value_type(function, results[0]), &function->attributes.result);
  add_return(&builder.at, results, count);
  program_tidy(module);
}

static uint32_t weight_under(const Generator *generator, const Vocabulary *vocabulary) {
  bool uses_table =
      generator->generate == generate_from_table || generator->strategy >= STRATEGY_LOOPS;
  bool usable = strcmp(generator->name, vocabulary->name) == 0 &&
                !(generator->needs & ~vocabulary->features) && (!uses_table || vocabulary->weight);
  return usable ? generator->weight : 0;
}

Module *generate_program(Arena *arena, const Vocabulary *vocabulary, Decisions *decisions) {
  const Generator *chosen = NULL;
  uint32_t total = 0;
  for (const Generator *generator = generators; generator->name; generator++) {
    uint32_t weight = weight_under(generator, vocabulary);
    total += weight;
    if (weight && (!chosen || decide_below(decisions, total) >= total - weight))
      chosen = generator;
  }
  Module *module = module_new(arena, vocabulary->language);
  (chosen ? chosen->generate : generate_from_table)(module, vocabulary, decisions);
  return module;
}

static const Generator *generator_of(const Vocabulary *vocabulary, Strategy strategy) {
  for (const Generator *generator = generators; generator->name; generator++)
    if (generator->strategy == strategy && weight_under(generator, vocabulary))
      return generator;
  return NULL;
}

// A dialect from a semantics file has no row, and is generated from its table.
bool vocabulary_suits(const Vocabulary *vocabulary, Strategy strategy) {
  return generator_of(vocabulary, strategy) || (strategy == STRATEGY_FRESH && vocabulary->weight);
}

Module *generate_by(Arena *arena, Strategy strategy, const Vocabulary *vocabulary,
                    Decisions *decisions) {
  const Generator *generator = generator_of(vocabulary, strategy);
  if (!generator)
    return generate_program(arena, vocabulary, decisions);
  Module *module = module_new(arena, vocabulary->language);
  generator->generate(module, vocabulary, decisions);
  return module;
}
