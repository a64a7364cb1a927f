#include "fuzz/generate/vocabulary.h"

enum { FAVOUR = 4 }; // to 1

void vocabulary_add_up(Vocabulary *vocabulary) {
  vocabulary->weight = 0;
  LIST_EACH (word, vocabulary->words)
    vocabulary->weight += word->weight;
}

Vocabulary *vocabulary_copy(Arena *arena, const Vocabulary *vocabulary) {
  Vocabulary *copy = ARENA_COPY(arena, vocabulary, 1);
  LIST_UNSHARE(arena, copy->words);
  return copy;
}

bool vocabulary_takes(const Vocabulary *vocabulary, const Type *type) {
  return !vocabulary->types->accepts_type || vocabulary->types->accepts_type(type);
}

bool vocabulary_refuses(const Vocabulary *vocabulary, const Function *function,
                        const Instr *instr) {
  if (!instr->operands.count)
    return false;
  // Fast-math flags on a choice between structs came with LLVM 20.
  const Type *last = operand_type(function, instr, instr->operands.count - 1);
  if (instr->flags & FLAGS_FAST_MATH && type_is_composite(last) && last->kind != TYPE_VECTOR)
    return true;
  // LangRef, llvm.ptrmask: the mask is as wide as an index, and programs have the default layout.
  if (instr->operands.count == 2 && last->width != 64 &&
      strcmp(instr->op->name, "llvm.intr.ptrmask") == 0)
    return true;
  uint32_t shape = shape_of(operand_type(function, instr, 0));
  const Word *word = shape || instr->flags ? vocabulary_word(vocabulary, instr->op) : NULL;
  uint32_t implied = instr->flags & FLAG_INBOUNDS ? FLAG_NUSW : 0;
  return word && (word->refused_shapes & shape || instr->flags & ~(word->flags | implied));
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

void vocabulary_thin(Vocabulary *vocabulary, Decisions *decisions) {
  const uint32_t optional =
      FEATURE_SCALABLE | FEATURE_ODD_WIDTHS | FEATURE_POISON | FEATURE_UNDEF | FEATURE_ROWS;
  vocabulary->features &= ~(optional & (uint32_t)decide_word(decisions));
  LIST_EACH (word, vocabulary->words)
    if (word->weight < vocabulary->weight && decide(decisions, CHANCE_OPERATION_LEFT_OUT)) {
      vocabulary->weight -= word->weight;
      word->weight = 0;
    }
}

static bool holds(const Function *function, const OpInfo *op) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op == op)
        return true;
  return false;
}

void vocabulary_favour(Vocabulary *vocabulary, const Function *function) {
  uint32_t count = 0;
  LIST_EACH (word, vocabulary->words)
    count += word->weight && holds(function, word->op);
  LIST_EACH (word, vocabulary->words)
    if (count && word->weight && holds(function, word->op))
      word->weight = FAVOUR * vocabulary->weight / count;
  vocabulary_add_up(vocabulary);
}
