// Operations with no semantics, as a user's files may hold them. Nothing is known of what they
// take, so they keep their types, and only the numbers in their attributes change.
#include "oracle/dialects/builtin/unknown.h"
#include "fuzz/mutate/mutations.h"

#include <ctype.h>

bool mutate_attribute(const Site *site) {
  static const char *const numbers[] = {"0", "1", "-1", "2", "7", "127", "-128"};
  Arena *arena = function_arena(site->function);
  const char *text = site->instr->symbol;
  LIST(const char *) starts = {0};
  for (const char *at = text + unknown_name_length(site->instr); *at; at++) {
    const char *end = at + (*at == '-') + strspn(at + (*at == '-'), "0123456789");
    if (strchr(" <[", at[-1]) && end > at && isdigit((unsigned char)end[-1]) &&
        strchr(" >],", *end))
      LIST_PUSH(arena, starts, at);
  }
  if (!starts.count)
    return false;
  const char *start = DECIDE_ITEM(site->decisions, starts);
  site->instr->symbol =
      arena_format(arena, "%.*s%s%s", (int)(start - text), text,
                   DECIDE_PICK(site->decisions, numbers), start + strspn(start, "-0123456789"));
  return true;
}

static bool is_typed_alike(const Function *function, const Instr *instr, const Function *other,
                           const Instr *model) {
  bool alike = instr_is_unknown(model) &&
               unknown_name_length(instr) == unknown_name_length(model) &&
               strncmp(instr->symbol, model->symbol, (size_t)unknown_name_length(instr)) == 0 &&
               instr->operands.count == model->operands.count &&
               instr->results.count == model->results.count;
  for (uint32_t i = 0; alike && i < instr->operands.count; i++)
    alike = operand_type(function, instr, i) == operand_type(other, model, i);
  for (uint32_t i = 0; alike && i < instr->results.count; i++)
    alike = result_type(function, instr, i) == result_type(other, model, i);
  return alike;
}

static bool has_model(const Function *function, const Instr *instr, const Function *other) {
  for (BlockId id = 0; other && id < other->blocks.count; id++)
    LIST_EACH (model, other->blocks.items[id].instrs)
      if (is_typed_alike(function, instr, other, *model))
        return true;
  return false;
}

bool unknowns_keep_their_types(const Function *mutant, const Function *parent,
                               const Function *donor) {
  LIST_EACH (value, mutant->values)
    if (value->constant && type_is_unknown(value->type))
      return false;
  LIST_EACH (block, mutant->blocks)
    LIST_EACH (instr, block->instrs)
      if (instr_is_unknown(*instr) && !has_model(mutant, *instr, parent) &&
          !has_model(mutant, *instr, donor))
        return false;
  return true;
}
