// Edits that make constants, or make them plainer.
#include "fuzz/reduce/edits.h"
#include "oracle/check/check.h"
#include "oracle/check/spelling.h"
#include "oracle/ir/edit.h"

enum { MOST_MEMBERS = 16 };

// Any value will do where the result does not depend on it, but a divisor must not be zero.
static const Constant *any_constant(Arena *arena, const Type *type) {
  return type_scalar(type)->width ? constant_int(arena, type, 1) : constant_zero(arena, type);
}

// Runs the instruction alone. Returns NULL if that gives no constant.
static const Constant *folded(const Function *function, const Instr *instr) {
  Arena *arena = function_arena(function);
  Function *alone = module_add_function(module_copy_header(arena, function->module), "folded",
                                        dialect_named("func"));
  Instr *copy = ARENA_COPY(arena, instr, 1);
  copy->operands = copy->results = (ValueIds){0};
  LIST_EACH (operand, instr->operands) {
    const Value *value = value_of(function, *operand);
    const Constant *constant = value->constant ? value->constant : any_constant(arena, value->type);
    if (value->type->kind == TYPE_MEMREF || value->type->kind == TYPE_TENSOR ||
        constant_contains(constant, CONSTANT_ADDRESS))
      return NULL;
    LIST_PUSH(arena, copy->operands, function_add_constant(alone, constant));
  }
  const Type *type = result_type(function, instr, 0);
  LIST_EACH (result, instr->results) {
    LIST_PUSH(arena, alone->results, value_type(function, *result));
    instr_add_result(alone, copy, value_type(function, *result), NULL);
  }
  Cursor at = cursor_at_end(alone, 0);
  cursor_insert(&at, copy);
  cursor_emit(&at, "func.return", NULL, copy->results.items, copy->results.count);
  RunResult run = run_function(arena, alone, NULL, 0, &(CheckOptions){0});
  return run.status == RUN_DONE && !run.trace.ub
             ? parse_value(arena, run.trace.results.items[0], type, 1)
             : NULL;
}

// An instruction gives way to the constant that a compiler may see in it.
void fold_instructions(Sites *sites) {
  Function *function = sites->function;
  Instrs instrs = function_instrs(sites->arena, function);
  LIST_EACH (instr, instrs) {
    if ((*instr)->results.count != 1 || (*instr)->regions.count ||
        (*instr)->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) || !site_is_chosen(sites))
      continue;
    const Type *type = result_type(function, *instr, 0);
    const Constant *constant = folded(function, *instr);
    // SPIR-V has no constant structs, and a scalable constant can only be a splat.
    if (constant && type->scalable)
      constant = constant_splat(sites->arena, type, constant_member(sites->arena, constant, 0));
    if (!constant || type->kind == TYPE_STRUCT ||
        (function->module->language != LANGUAGE_LLVM &&
         (constant_contains(constant, CONSTANT_POISON) ||
          constant_contains(constant, CONSTANT_UNDEF))))
      continue;
    ValueId value = function_add_constant(function, constant);
    function_replace_uses(function, instr_result(*instr), value);
    function_erase(function, *instr);
  }
}

// Each of these counts a site for every plainer constant, and returns the chosen one or NULL.

static const Constant *plainer_scalar(Sites *sites, const Constant *scalar) {
  static const int64_t small[] = {2, 3, 4, 0, 1, -1, 8, 16};
  Arena *arena = sites->arena;
  const Type *type = scalar->type;
  if (!type->width)
    return site_is_chosen(sites) ? constant_zero(arena, type) : NULL;
  for (size_t i = 0; i < COUNT_OF(small); i++)
    if (site_is_chosen(sites))
      return constant_int(arena, type,
                          type->kind == TYPE_FLOAT
                              ? (int64_t)float_from_double(type->format, (double)small[i])
                              : small[i]);
  if (scalar->kind == CONSTANT_UNDEF && site_is_chosen(sites))
    return constant_poison(arena, type);
  if (scalar->kind != CONSTANT_BITS || type->width > 64)
    return NULL;
  int64_t value = bits_to_int(scalar->bits);
  uint64_t word = scalar->bits.word;
  const uint64_t relatives[] = {(uint64_t)(value / 16), (uint64_t)(value / 2), word & (word - 1),
                                word & width_mask(MAX(bits_length(scalar->bits), 1) - 1)};
  for (size_t i = 0; i < COUNT_OF(relatives); i++)
    if (site_is_chosen(sites))
      return constant_int(arena, type, (int64_t)relatives[i]);
  return NULL;
}

static const Constant *plainer_constant(Sites *sites, const Constant *constant) {
  Arena *arena = sites->arena;
  const Type *type = constant->type;
  const Constant *splat = constant_splat_value(arena, constant);
  if (splat && !type_is_composite(splat->type)) {
    const Constant *plainer = plainer_scalar(sites, splat);
    return plainer ? constant_splat(arena, type, plainer) : NULL;
  }
  if (site_is_chosen(sites))
    return constant_zero(arena, type);
  for (uint32_t i = 0; constant->members && i < MIN(constant->count, MOST_MEMBERS); i++) {
    const Constant *lane = constant_splat_value(arena, constant->members[i]);
    if (type->kind == TYPE_VECTOR && lane && site_is_chosen(sites))
      return constant_splat(arena, type, lane);
    const Constant *plainer = plainer_constant(sites, constant->members[i]);
    if (plainer) {
      const Constant **members = ARENA_COPY(arena, constant->members, constant->count);
      members[i] = plainer;
      Constant *copy = ARENA_COPY(arena, constant, 1);
      copy->members = members;
      return copy;
    }
  }
  return NULL;
}

static bool simplify(Sites *sites, const Constant **constant) {
  const Constant *plainer = *constant ? plainer_constant(sites, *constant) : NULL;
  *constant = plainer ? plainer : *constant;
  return plainer;
}

void simplify_constants(Sites *sites) {
  LIST_EACH (value, sites->function->values)
    if (simplify(sites, &value->constant))
      return;
  LIST_EACH (global, sites->function->module->globals)
    if (simplify(sites, &(*global)->initialiser))
      return;
}
