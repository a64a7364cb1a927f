#include "fuzz/generate/memref.h"

#include "oracle/dialects/dialects.h"

enum { MOST_RANK = 6, MOST_MEMREFS = 2, MOST_ACCESSES = 3 };

typedef struct {
  Decisions *decisions;
  Cursor at;
  uint32_t index_width;
  bool has_far_elements; // strides and offsets may be near the limits of an index
  ValueIds indexes, values;
} Plan;

static int64_t decide_number(Plan *plan) {
  Decisions *decisions = plan->decisions;
  int64_t number = decide_between(decisions, 1, 24);
  if (plan->has_far_elements && decide(decisions, CHANCE_FAR_EXTENT))
    number = ((INT64_C(1) << (plan->index_width - decide_between(decisions, 2, 3))) - 1) * 2 -
             number / 8;
  return decide_chance(decisions, plan->has_far_elements ? 50 : 15) ? -number : number;
}

// `usual` is the value that a lowering can leave out.
static int64_t decide_layout_entry(Plan *plan, int64_t usual) {
  uint32_t kind = decide_below(plan->decisions, 10);
  return kind < 2 ? usual : kind < (plan->has_far_elements ? 9 : 7) ? decide_number(plan) : DYNAMIC;
}

static const Type *decide_element(Decisions *decisions) {
  const Type *const elements[] = {type_int(32),
                                  type_int(8),
                                  type_int(16),
                                  type_int(64),
                                  type_index(),
                                  type_float(FLOAT_SINGLE),
                                  type_vector(type_int(16), 2, false)};
  return DECIDE_PICK(decisions, elements);
}

static const Type *decide_memref(Plan *plan, const Type *element) {
  Decisions *decisions = plan->decisions;
  int64_t sizes[MOST_RANK];
  int64_t strides[MOST_RANK];
  uint32_t rank = decide_below(decisions, 4);
  rank += decide(decisions, CHANCE_HIGH_RANK) ? decide_below(decisions, MOST_RANK - 2) : 0;
  for (uint32_t i = 0; i < rank; i++) {
    sizes[i] = decide(decisions, CHANCE_DYNAMIC_SIZE) ? DYNAMIC
               : plan->has_far_elements               ? 2
                                                      : (int64_t)decide_between(decisions, 1, 6);
    strides[i] = decide_layout_entry(plan, 1);
  }
  bool is_strided = decide(decisions, CHANCE_STRIDED_LAYOUT);
  return type_intern((Type){.kind = TYPE_MEMREF,
                            .element = element,
                            .count = rank,
                            .sizes = sizes,
                            .strides = is_strided ? strides : NULL,
                            .offset = is_strided ? decide_layout_entry(plan, 0) : 0});
}

static ValueId add_parameter(Plan *plan, const Type *type, ValueIds *pool) {
  Function *function = plan->at.function;
  ValueId parameter = function_add_parameter(function, 0, type, NULL);
  LIST_PUSH(function_arena(function), *pool, parameter);
  return parameter;
}

// Constants are the more common, since random indexes are seldom all in bounds.
static ValueId decide_index(Plan *plan, int64_t size) {
  Function *function = plan->at.function;
  if (decide(plan->decisions, CHANCE_CONSTANT_SUBSCRIPT)) {
    uint32_t last = size == DYNAMIC ? 2 : (uint32_t)size - 1;
    uint32_t index = decide(plan->decisions, CHANCE_LAST_SUBSCRIPT)
                         ? last
                         : decide_between(plan->decisions, 0, last);
    return function_add_constant(function,
                                 constant_int(function_arena(function), type_index(), index));
  }
  if (plan->indexes.count && decide(plan->decisions, CHANCE_SUBSCRIPT_AGAIN))
    return DECIDE_ITEM(plan->decisions, plan->indexes);
  return add_parameter(plan, type_index(), &plan->indexes);
}

static void add_access(Plan *plan, ValueId memref, ValueIds *loaded) {
  Function *function = plan->at.function;
  Arena *arena = function_arena(function);
  const Type *type = value_type(function, memref);
  bool stores = decide(plan->decisions, CHANCE_MEMREF_STORE);
  ValueIds operands = {0};
  if (stores)
    LIST_PUSH(arena, operands,
              plan->values.count && decide(plan->decisions, CHANCE_MEMREF_VALUE_AGAIN)
                  ? DECIDE_ITEM(plan->decisions, plan->values)
                  : add_parameter(plan, type->element, &plan->values));
  LIST_PUSH(arena, operands, memref);
  for (uint32_t i = 0; i < type->count; i++)
    LIST_PUSH(arena, operands, decide_index(plan, type->sizes[i]));
  const Instr *access = cursor_emit(&plan->at, stores ? "memref.store" : "memref.load",
                                    stores ? NULL : type->element, operands.items, operands.count);
  if (!stores) {
    LIST_PUSH(arena, plan->values, instr_result(access));
    LIST_PUSH(arena, *loaded, instr_result(access));
    LIST_PUSH(arena, function->results, type->element);
  }
}

void generate_memref(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  (void)vocabulary;
  Function *function = module_add_function(module, "f", &func_dialect);
  Plan plan = {decisions, cursor_at_end(function, 0), 64};
  // Only with a narrow index can a real object reach to the limits of one.
  if (decide(decisions, CHANCE_NARROW_MEMREF_INDEX)) {
    plan.index_width = module->index_width = 32;
    plan.has_far_elements = decide(decisions, CHANCE_FAR_ELEMENTS);
  }
  const Type *element = decide_element(decisions);
  if (module->index_width && element == type_index())
    element = type_int(32);
  ValueIds memrefs = {0};
  for (uint32_t count = decide_between(decisions, 1, MOST_MEMREFS); count > 0; count--)
    add_parameter(&plan, decide_memref(&plan, element), &memrefs);
  ValueIds loaded = {0};
  for (uint32_t count = decide_between(decisions, 1, MOST_ACCESSES); count > 0; count--)
    add_access(&plan, DECIDE_ITEM(decisions, memrefs), &loaded);
  cursor_emit(&plan.at, "func.return", NULL, loaded.items, loaded.count);
}
