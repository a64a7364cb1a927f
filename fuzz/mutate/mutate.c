// Each mutation works on a copy, which is kept only if it verifies. So a mutation need not know
// every operation's constraints, and a new row of the table is mutated like any other.
#include "fuzz/mutate/mutate.h"

#include "fuzz/generate/targets.h"
#include "fuzz/mutate/mutations.h"
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

enum {
  ATTEMPTS = 16,
  // Real miscompiles are short, and a program with more operations than this may not grow.
  MOST_OPERATIONS = 24,
  MOST_IN_BLOCKS = 48, // with loops or branches
};

static const struct {
  bool (*apply)(const Site *site);
  uint32_t weight;
  bool spares_returns; // on a return it would throw the program away
} mutations[] = {
    {mutate_vary, 36, true},    {mutate_constant, 28, true}, {mutate_commute, 5},
    {mutate_reuse, 7, true},    {mutate_bypass, 5},          {mutate_promise, 8},
    {mutate_types, 7},          {mutate_regrow, 8, true},    {mutate_wrap, 10},
    {mutate_twin, 4},           {mutate_add_use, 3},         {mutate_splice, 6},
    {mutate_idiom, 1},          {mutate_statement, 5},       {mutate_target, 1},
    {mutate_many_constants, 5}, {mutate_many_flags, 5},      {mutate_aliasing, 4},
};

static bool apply_any(const Site *site) {
  if (instr_is_unknown(site->instr) && decide(site->decisions, CHANCE_UNKNOWN_ATTRIBUTE_MUTATED))
    return mutate_attribute(site);
  uint32_t total = 0;
  for (size_t i = 0; i < COUNT_OF(mutations); i++)
    total += mutations[i].weight;
  size_t chosen = 0;
  for (uint32_t ticket = decide_below(site->decisions, total); ticket >= mutations[chosen].weight;)
    ticket -= mutations[chosen++].weight;
  bool is_spared = mutations[chosen].spares_returns && site->instr->op->form == FORM_RETURN &&
                   site->function->blocks.count == 1 &&
                   site->function->blocks.items[0].instrs.count > 1;
  return !is_spared && mutations[chosen].apply(site);
}

static bool same_signature(const Function *a, const Function *b) {
  const ValueIds *of_a = function_parameters(a);
  const ValueIds *of_b = function_parameters(b);
  bool same = of_a->count == of_b->count && a->results.count == b->results.count;
  for (uint32_t i = 0; same && i < of_a->count; i++)
    same = value_type(a, of_a->items[i]) == value_type(b, of_b->items[i]);
  for (uint32_t i = 0; same && i < a->results.count; i++)
    same = a->results.items[i] == b->results.items[i];
  return same;
}

// LangRef, phi: two edges between the same blocks carry the same values.
static bool edges_agree(const Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (a, LIST_LAST(block->instrs)->successors)
      LIST_EACH (b, LIST_LAST(block->instrs)->successors)
        for (uint32_t i = 0; a->block == b->block && i < a->arguments.count; i++)
          if (a->arguments.items[i] != b->arguments.items[i])
            return false;
  return true;
}

static bool is_refused(const Vocabulary *vocabulary, const Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if (vocabulary_refuses(vocabulary, function, *instr))
        return true;
  return false;
}

bool finish_mutant(const Site *site, const Module *parent) {
  Function *after = site->function;
  const Function *before = module_function(parent, after->name);
  Module *mutant = after->module;
  if (function_verify(mutant->arena, after))
    return false;
  program_tidy(mutant);
  uint32_t size = function_operation_count(after);
  return (!function_equal(mutant->arena, before, after) ||
          !mutant->data_layout != !parent->data_layout) &&
         (!is_refused(site->vocabulary, after) || is_refused(site->vocabulary, before)) &&
         (target_suits(after) || !target_suits(before)) &&
         unknowns_keep_their_types(after, before, site->donor) &&
         (size <= (after->blocks.count > 2 ? MOST_IN_BLOCKS : MOST_OPERATIONS) ||
          size <= function_operation_count(before)) &&
         (mutant->language != LANGUAGE_LLVM || edges_agree(after)) &&
         (same_signature(before, after) || !module_mentions(mutant, after->name));
}

// Returns NULL if the attempt gives nothing new and valid.
static Module *mutate_once(Arena *arena, const Module *program, Site site) {
  Module *mutant = module_copy(arena, program);
  site.function = program_subject(mutant);
  LIST_EACH (callee, mutant->functions)
    if (*callee != site.function && !(*callee)->unsupported && !function_is_declaration(*callee) &&
        mutant->language == LANGUAGE_LLVM && decide(site.decisions, CHANCE_CALLEE_MUTATED))
      site.function = *callee;
  site.instr = pick_instr(site.function, site.decisions);
  return apply_any(&site) && finish_mutant(&site, program) ? mutant : NULL;
}

Module *mutate_program(Arena *arena, const Module *program, const Module *donor,
                       const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t counts[] = {1, 1, 1, 1, 2, 2, 3, 4};
  Site site = {.donor = donor ? program_subject(donor) : NULL,
               .vocabulary = vocabulary,
               .decisions = decisions};
  Module *mutant = NULL;
  uint32_t wanted = program_subject(program) ? DECIDE_PICK(decisions, counts) : 0;
  for (uint32_t attempt = 0; wanted && attempt < ATTEMPTS; attempt++) {
    Module *next = mutate_once(arena, mutant ? mutant : program, site);
    mutant = next ? next : mutant;
    wanted -= next != NULL;
  }
  return mutant ? mutant : generate_program(arena, vocabulary, decisions);
}
