#include "fuzz/generate/expressions.h"

#include "fuzz/generate/idioms.h"
#include "fuzz/generate/parts.h"

enum { ROOT_ATTEMPTS = 8, MOST_RESULTS = 3 };

static ValueId build_root(Builder *builder) {
  const Style *style = &builder->style;
  uint32_t depth = decide_between(builder->decisions, 2, 5);
  // Many folds are about conditions, and need a comparison under the favourite operations.
  if (builder_decides(builder, CHANCE_ROOT_IS_CONDITION) &&
      decide_word_that(builder, op_compares)) {
    builder->budget++;
    return build_value(builder, type_bool_like(style->shape), depth + 1);
  }
  // So are many about the choice that a condition makes.
  const Word *choice = builder_decides(builder, CHANCE_ROOT_IS_CHOICE)
                           ? decide_word_that(builder, op_chooses)
                           : NULL;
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

// Now and then the idiom is only an operand.
static ValueId build_around_idiom(Builder *builder) {
  ValueId idiom = build_idiom(builder);
  if (idiom == NO_VALUE)
    return build_root(builder);
  if (!builder_decides(builder, CHANCE_IDIOM_IS_OPERAND))
    return idiom;
  builder->style.subject = idiom + 1;
  builder->budget = 1;
  return build_root(builder);
}

// Folds that ask for one use must also meet values with more, so some values escape: as further
// results where the language has them, else as arguments of calls.
static void generate(Module *module, const Vocabulary *vocabulary, Decisions *decisions,
                     ValueId (*build)(Builder *builder)) {
  Function *function = add_subject(module);
  Builder builder = builder_at(cursor_at_end(function, 0), vocabulary, decisions);
  ValueId results[MOST_RESULTS] = {build(&builder)};
  uint32_t count = 1;
  for (uint32_t i = 1; i < MOST_RESULTS && builder.visible.count &&
                       builder_decides(&builder, CHANCE_ANOTHER_RESULT);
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

void generate_from_table(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  generate(module, vocabulary, decisions, build_root);
}

void generate_from_idiom(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  generate(module, vocabulary, decisions, build_around_idiom);
}
