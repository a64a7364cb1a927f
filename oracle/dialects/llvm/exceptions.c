// Whether an exception is of a type is an unknown function of the two, and of the personality.
#include "oracle/dialects/llvm/exceptions.h"

#include "oracle/dialects/llvm/effects.h"
#include "oracle/memory/memory.h"
#include "oracle/memory/model.h"
#include "oracle/support/map.h"

enum { ID_WIDTH = 30 };

static uint64_t hash_text(const char *text) { return text ? hash_bytes(text, strlen(text), 0) : 0; }

// Positive, and the same wherever the type is named. Programs only compare them.
static Term type_id(Step *step, const Constant *type, uint32_t width) {
  if (!type || (type->kind != CONSTANT_ZERO && type->kind != CONSTANT_ADDRESS) || type->offset)
    step_unsupported(step, "a type of exception that is no global");
  return term_word(step->terms, width, 1 + (hash_text(type->symbol) & width_mask(ID_WIDTH)));
}

static Term is_of_type(Step *step, Lane exception, const Constant *type) {
  if (type->kind == CONSTANT_ZERO)
    return term_bool(step->terms, true);
  return step_unknown_function(step, "is caught", 1, exception.bits, type_id(step, type, 32),
                               term_word(step->terms, 64, hash_text(step->function->personality)));
}

static Term passes_filter(Step *step, Lane exception, const Constant *filter) {
  Term passes = term_bool(step->terms, false);
  for (uint64_t i = 0; i < filter->type->count; i++)
    passes = term_or(passes, is_of_type(step, exception, constant_member(step->arena, filter, i)));
  return passes;
}

static void require_usual_pair(Step *step, const Type *type) {
  if (type->kind != TYPE_STRUCT || type->count != 2 || type->members[0]->kind != TYPE_POINTER ||
      type->members[1] != type_int(32))
    step_unsupported(step, "an exception that is not { ptr, i32 }");
}

void exception_land(Step *step) {
  const Instr *instr = step->instr;
  require_usual_pair(step, step->results[0].type);
  Lane exception = memory_exception(step, step->results[0].type->members[0]);
  Term selector = term_word(step->terms, 32, 0);
  Term lands = term_bool(step->terms, instr->predicate);
  for (uint32_t i = instr->operands.count; i-- > 0;) {
    const Constant *clause = operand_constant(step->function, instr, i);
    bool filters = instr->immediates.items[i] == CLAUSE_FILTER;
    Term applies = filters ? term_not(passes_filter(step, exception, clause))
                           : is_of_type(step, exception, clause);
    selector =
        term_ite(applies, filters ? term_like(selector, -1) : type_id(step, clause, 32), selector);
    lands = term_or(lands, applies);
  }
  step->results[0].lanes[0] = exception;
  step->results[0].lanes[1] = lane_of(selector);
  if (term_is_true(lands))
    return;
  Step passing = step_where(step, term_not(lands));
  LIST_EACH (clause, instr->immediates)
    if (*clause == CLAUSE_FILTER)
      memory_doubt(&passing, "it is unclear whether an exception that passes a filter may land");
  memory_unwind(&passing, exception);
  step->reach = term_and(step->reach, lands);
}

void exception_resume(Step *step) {
  require_usual_pair(step, step->operands[0].type);
  memory_unwind(step, step->operands[0].lanes[0]);
}

void exception_type_id(Step *step) {
  step->results[0].lanes[0] = lane_of(type_id(
      step, operand_constant(step->function, step->instr, 0), step->results[0].type->width));
}
