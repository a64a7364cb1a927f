// Choosing places in a function, and building there.
#include "fuzz/mutate/mutations.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

enum { MOST_NEW_INSTRS = 3 };

Instr *pick_instr(const Function *function, Decisions *decisions) {
  uint32_t count = 0;
  LIST_EACH (block, function->blocks)
    count += block->instrs.count;
  const Block *block = function->blocks.items;
  uint32_t position = decide_below(decisions, count);
  for (; position >= block->instrs.count; block++)
    position -= block->instrs.count;
  return block->instrs.items[position];
}

ValueId *pick_use(const Site *site) {
  uint32_t count = instr_use_count(site->instr);
  return count ? instr_use(site->instr, decide_below(site->decisions, count)) : NULL;
}

static void hide_results(Builder *builder, const Instr *instr) {
  for (uint32_t i = builder->visible.count; i-- > 0;)
    if (value_of(builder_function(builder), builder->visible.items[i])->instr == instr)
      LIST_REMOVE(builder->visible, i);
}

// A region sees neither its operation's results nor what follows them, and has one block.
static void respect_regions(Builder *builder) {
  const Function *function = builder_function(builder);
  const bool *dominators = function_dominators(builder_arena(builder), function)[builder->at.block];
  LIST_EACH (block, function->blocks) {
    bool encloses = false;
    LIST_EACH (instr, block->instrs) {
      LIST_EACH (region, (*instr)->regions)
        encloses |= !dominators || dominators[*region];
      if (encloses)
        hide_results(builder, *instr);
    }
    builder->style.branches &= !encloses;
  }
}

Builder builder_before(const Site *site, const Instr *instr) {
  Function *function = site->function;
  Builder builder = builder_at(cursor_before(function, instr), site->vocabulary, site->decisions);
  if (function->blocks.count > 1)
    respect_regions(&builder);
  builder.budget = decide_between(site->decisions, 1, MOST_NEW_INSTRS);
  Style *style = &builder.style;
  style->reuse = MAX(style->reuse, 80);
  const Instr *model = pick_instr(function, site->decisions);
  const Type *type = model->operands.count ? operand_type(function, model, 0) : type_void();
  const Dialect *dialect = site->vocabulary->dialect;
  if (type_scalar(type)->width && type->family == FAMILY_BUILTIN &&
      (!dialect->accepts_type || dialect->accepts_type(type))) {
    style->shape = type;
    style->lanes[0] = type_scalar(type);
  }
  const Word *word = vocabulary_word(site->vocabulary, model->op);
  if (word && word->weight)
    LIST_PUSH(function_arena(function), style->favourites, *word);
  return builder;
}
