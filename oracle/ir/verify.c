#include "oracle/ir/verify.h"

#include "oracle/ir/edit.h"
#include "oracle/ir/signature.h"

static const char *verify_signature(const Function *function, const Instr *instr) {
  OpTypes types = {.operand_count = instr->operands.count, .result_count = instr->results.count};
  if (types.operand_count > SIGNATURE_MOST_TYPES || types.result_count > SIGNATURE_MOST_TYPES)
    return "it has too many operands or results";
  for (uint32_t i = 0; i < types.operand_count; i++)
    types.operands[i] = operand_type(function, instr, i);
  for (uint32_t i = 0; i < types.result_count; i++)
    types.results[i] = result_type(function, instr, i);
  if (!signature_accepts(instr->op, &types))
    return "it does not take these types";
  for (uint32_t i = 0; i < types.operand_count; i++) {
    const Constant *constant = operand_constant(function, instr, i);
    char letter = signature_operand(instr->op, i);
    // A proof for all constants leaves an attribute's value open.
    bool is_constant = constant && (constant->kind == CONSTANT_BITS ||
                                    (constant->kind == CONSTANT_UNKNOWN && letter == 'A'));
    if (strchr("kKA", letter) && !is_constant)
      return "an immediate operand is not a constant";
  }
  return NULL;
}

static const char *verify_shuffle(const Function *function, const Instr *instr) {
  if (instr->operands.count != 2 || instr->results.count != 1)
    return "it needs two operands and one result";
  const Type *first = operand_type(function, instr, 0);
  const Type *second = operand_type(function, instr, 1);
  const Type *result = result_type(function, instr, 0);
  if (first->kind != TYPE_VECTOR ||
      second != type_vector(first->element, second->count, first->scalable) ||
      result != type_vector(first->element, instr->immediates.count, first->scalable))
    return "its operands, mask and result do not agree";
  LIST_EACH (lane, instr->immediates)
    if (*lane < -1 || *lane >= (int64_t)(first->count + second->count) ||
        (first->scalable && (*lane > 0 || *lane != instr->immediates.items[0])))
      return "its mask is out of range";
  return NULL;
}

static const char *verify_member(const Function *function, const Instr *instr) {
  bool inserts = instr->op->form == FORM_INSERT_MEMBER;
  if (instr->operands.count != 1U + inserts || instr->results.count != 1)
    return "it has the wrong number of operands or results";
  const Type *composite = operand_type(function, instr, 0);
  const Type *result = result_type(function, instr, 0);
  const Type *member = type_at_path(composite, instr->immediates.items, instr->immediates.count);
  if (!member)
    return "an index is out of range";
  bool agree = inserts ? member == operand_type(function, instr, 1) && result == composite
                       : member == result;
  return agree ? NULL : "the member has another type";
}

// A vector may be built from shorter vectors.
static const char *verify_construct(const Function *function, const Instr *instr) {
  if (instr->results.count != 1 || !type_is_composite(result_type(function, instr, 0)))
    return "its result is no composite";
  const Type *composite = result_type(function, instr, 0);
  uint64_t members = 0;
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const Type *type = operand_type(function, instr, i);
    if (composite->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR &&
        type->element == composite->element)
      members += type->count;
    else if (members < composite->count && type == type_member(composite, members))
      members++;
    else
      return "a member has another type";
  }
  return members == composite->count ? NULL : "it has the wrong number of members";
}

static const char *verify_successors(const Function *function, const Instr *instr, uint32_t count) {
  if (instr->successors.count != count)
    return "it has the wrong number of successors";
  LIST_EACH (successor, instr->successors) {
    if (successor->block == 0 || successor->block >= function->blocks.count)
      return "it branches to the entry, or to no block";
    const ValueIds *parameters = &function->blocks.items[successor->block].parameters;
    if (parameters->count != successor->arguments.count)
      return "it passes the wrong number of arguments";
    for (uint32_t i = 0; i < parameters->count; i++)
      if (value_type(function, parameters->items[i]) !=
          value_type(function, successor->arguments.items[i]))
        return "it passes an argument of another type";
  }
  return NULL;
}

static const char *verify_switch(const Function *function, const Instr *instr) {
  for (uint32_t i = 1; i < instr->operands.count; i++) {
    const Constant *label = operand_constant(function, instr, i);
    if (!label || label->kind != CONSTANT_BITS || label->type != operand_type(function, instr, 0))
      return "a case is no constant of the value's type";
    for (uint32_t earlier = 1; earlier < i; earlier++)
      if (bits_equal(label->bits, operand_constant(function, instr, earlier)->bits))
        return "two cases are equal";
  }
  return verify_successors(function, instr, instr->operands.count);
}

static const char *verify_form(const Function *function, const Instr *instr) {
  switch (instr->op->form) {
  case FORM_SHUFFLE:
    return verify_shuffle(function, instr);
  case FORM_EXTRACT_MEMBER:
  case FORM_INSERT_MEMBER:
    return verify_member(function, instr);
  case FORM_CONSTRUCT:
    return verify_construct(function, instr);
  case FORM_BRANCH:
    return verify_successors(function, instr, 1);
  case FORM_CONDITIONAL:
    if (instr->operands.count != 1 || operand_type(function, instr, 0)->width != 1)
      return "its condition is no boolean";
    return verify_successors(function, instr, 2);
  case FORM_SWITCH:
    return verify_switch(function, instr);
  default:
    return NULL;
  }
}

const char *instr_verify(const Function *function, const Instr *instr) {
  const OpInfo *op = instr->op;
  if (instr->flags & ~op->flags)
    return "it carries a flag that it cannot have";
  if (op->predicates && instr->predicate >= op->predicates->count)
    return "its predicate is out of range";
  LIST_EACH (operand, instr->operands) {
    const Constant *constant = value_of(function, *operand)->constant;
    if (constant && constant->type->kind == TYPE_TENSOR && constant->kind != CONSTANT_POISON)
      return "a tensor that is a constant must come from an operation";
  }
  const char *fault = op->signature ? verify_signature(function, instr) : NULL;
  if (!fault)
    fault = verify_form(function, instr);
  return fault || !op->verify ? fault : op->verify(function, instr);
}

// Lets `to` be reached from `from`, and says whether that took any dominator from it.
static bool follow_edge(Arena *arena, bool **dominators, uint32_t count, BlockId from, BlockId to) {
  if (!dominators[to]) {
    dominators[to] = ARENA_COPY(arena, dominators[from], count);
    dominators[to][to] = true;
    return true;
  }
  bool changed = false;
  for (BlockId block = 0; block < count; block++)
    if (block != to && dominators[to][block] && !dominators[from][block]) {
      dominators[to][block] = false;
      changed = true;
    }
  return changed;
}

bool **function_dominators(Arena *arena, const Function *function) {
  uint32_t count = function->blocks.count;
  bool **dominators = ARENA_ARRAY(arena, bool *, count);
  dominators[0] = ARENA_ARRAY(arena, bool, count);
  dominators[0][0] = true;
  for (bool changed = true; changed;) {
    changed = false;
    for (BlockId from = 0; from < count; from++) {
      if (!dominators[from])
        continue;
      LIST_EACH (instr, function->blocks.items[from].instrs) {
        LIST_EACH (successor, (*instr)->successors)
          changed |= follow_edge(arena, dominators, count, from, successor->block);
        LIST_EACH (region, (*instr)->regions)
          changed |= follow_edge(arena, dominators, count, from, *region);
      }
    }
  }
  return dominators;
}

typedef struct {
  BlockId block;
  uint32_t position; // 1 for a parameter, then 2 for the first instruction; 0 if never defined
} Definition;

static Definition *find_definitions(Arena *arena, const Function *function) {
  Definition *definitions = ARENA_ARRAY(arena, Definition, function->values.count);
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    LIST_EACH (parameter, block->parameters)
      definitions[*parameter] = (Definition){id, 1};
    for (uint32_t i = 0; i < block->instrs.count; i++)
      LIST_EACH (result, block->instrs.items[i]->results)
        definitions[*result] = (Definition){id, i + 2};
  }
  return definitions;
}

typedef struct {
  BlockId entry;
  Definition owner;
} Nesting;
typedef LIST(Nesting) Nestings;

static Nestings find_nestings(Arena *arena, const Function *function) {
  Nestings nestings = {0};
  for (BlockId id = 0; id < function->blocks.count; id++)
    for (uint32_t i = 0; i < function->blocks.items[id].instrs.count; i++)
      LIST_EACH (region, function->blocks.items[id].instrs.items[i]->regions)
        LIST_PUSH(arena, nestings, (Nesting){*region, {id, i + 2}});
  return nestings;
}

// Whether the definition comes no sooner than an operation whose region holds the use.
static bool follows_region(Nestings nestings, const bool *dominators_of_use, Definition at) {
  LIST_EACH (nesting, nestings)
    if (nesting->owner.block == at.block && nesting->owner.position <= at.position &&
        dominators_of_use[nesting->entry])
      return true;
  return false;
}

static const char *verify_uses(Arena *arena, const Function *function) {
  const Definition *definitions = find_definitions(arena, function);
  Nestings nestings = find_nestings(arena, function);
  bool **dominators = function_dominators(arena, function);
  for (BlockId id = 0; id < function->blocks.count; id++)
    for (uint32_t i = 0; i < function->blocks.items[id].instrs.count; i++) {
      const Instr *instr = function->blocks.items[id].instrs.items[i];
      for (uint32_t use = 0, uses = instr_use_count(instr); use < uses; use++) {
        Definition at = definitions[*instr_use(instr, use)];
        if (value_of(function, *instr_use(instr, use))->constant)
          continue;
        if (!at.position)
          return arena_format(arena, "%s uses a value that nothing defines", instr->op->name);
        if (dominators[id] && (at.block == id ? at.position >= i + 2
                                              : !dominators[id][at.block] ||
                                                    follows_region(nestings, dominators[id], at)))
          return arena_format(arena, "%s uses a value before its definition", instr->op->name);
      }
    }
  return NULL;
}

// The terminators of regions answer to their operation, not to the function.
static bool returns_results(const Function *function, const Instr *instr) {
  if (instr->op->form != FORM_RETURN || op_dialect(instr->op) != function->dialect)
    return true;
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (i >= function->results.count ||
        operand_type(function, instr, i) != function->results.items[i])
      return false;
  return instr->operands.count == function->results.count;
}

const char *function_verify(Arena *arena, const Function *function) {
  if (function->unsupported || function_is_declaration(function))
    return NULL;
  LIST_EACH (block, function->blocks) {
    if (!block->instrs.count)
      return "a block is empty";
    LIST_EACH (instr, block->instrs) {
      const char *fault = instr_verify(function, *instr);
      if (op_is_terminator((*instr)->op) != (*instr == LIST_LAST(block->instrs)))
        fault = "a block must end with its only terminator";
      else if (!returns_results(function, *instr))
        fault = "it does not return the function's result types";
      if (fault)
        return arena_format(arena, "%s: %s", (*instr)->op->name, fault);
    }
  }
  const char *fault = verify_uses(arena, function);
  return fault || function->dialect->family != FAMILY_LLVM ? fault
                                                           : function_verify_llvm(arena, function);
}

static bool is_defined(const Module *module, const char *name) {
  const Global *global = name ? module_global(module, name) : NULL;
  const Function *function = name ? module_function(module, name) : NULL;
  return global ? global->initialiser || global->unsupported
                : function && !function_is_declaration(function);
}

const char *module_verify(Arena *arena, const Module *module) {
  LIST_EACH (function, module->functions) {
    const char *fault = function_verify(arena, *function);
    if (fault)
      return arena_format(arena, "in @%s, %s", (*function)->name, fault);
  }
  LIST_EACH (alias, module->aliases)
    if ((*alias)->initialiser && !is_defined(module, (*alias)->initialiser->symbol))
      return arena_format(arena, "the alias @%s names no definition", (*alias)->name);
  return NULL;
}
