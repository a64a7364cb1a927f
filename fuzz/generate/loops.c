// Loops and nests over arrays, with inductions, reductions and recurrences; and the same bodies
// written out for a few elements, as the SLP vectoriser wants them. Most counts are constants, so
// that the checker follows a loop to its end, and through a vectorised body.
#include "fuzz/generate/memory.h"

#include "fuzz/generate/memory_parts.h"
#include "oracle/ir/signature.h"

enum { ROW_LENGTH = 8, ROWS = 16, MOST_CARRIED = 2, MOST_ARRAYS = 3 };

typedef struct {
  MemoryPlan plan;
  ValueIds arrays;
  ValueIds counters; // of the loops around the cursor, outermost first
  ValueIds latest;   // values of the element type that the next statement should be about
} Nest;

static ValueId emit_flagged(Nest *nest, const char *name, const Type *type, uint32_t flags,
                            ValueId left, ValueId right) {
  Builder *builder = &nest->plan.builder;
  Instr *instr = EMIT(&builder->at, name, type, left, right);
  const Word *word = vocabulary_word(builder->vocabulary, instr->op);
  instr->flags = word ? flags & word->flags : 0;
  return instr_result(instr);
}

static ValueId emit_comparison(Nest *nest, IntPredicate predicate, ValueId left, ValueId right) {
  Instr *compare = EMIT(&nest->plan.builder.at, "llvm.icmp", type_int(1), left, right);
  compare->predicate = predicate;
  return instr_result(compare);
}

static ValueId converted(Nest *nest, ValueId value, const Type *to) {
  Builder *builder = &nest->plan.builder;
  const Type *from = value_type(builder_function(builder), value);
  if (from == to)
    return value;
  const char *name = to->kind == TYPE_FLOAT                                   ? "llvm.sitofp"
                     : to->width < from->width                                ? "llvm.trunc"
                     : builder_decides(builder, CHANCE_COUNTER_ZERO_EXTENDED) ? "llvm.zext"
                                                                              : "llvm.sext";
  return instr_result(EMIT(&builder->at, name, to, value));
}

static ValueId add_array(Nest *nest) {
  MemoryPlan *plan = &nest->plan;
  Builder *builder = &plan->builder;
  Arena *arena = builder_arena(builder);
  Function *function = builder_function(builder);
  if (builder_decides(builder, CHANCE_GLOBAL_ARRAY)) {
    const Type *row = type_array(FAMILY_LLVM, plan->element, ROW_LENGTH);
    const char *name = arena_format(arena, "array%u", nest->arrays.count);
    module_add_global(function->module, name, type_array(FAMILY_LLVM, row, ROWS))->align = 16;
    return plan_address(plan, name);
  }
  ValueId array = function_add_parameter(function, 0, type_pointer(0), NULL);
  LIST_INSERT(arena, builder->visible, 0, array);
  if (builder_decides(builder, CHANCE_NOALIAS_ARRAY))
    attributes_edit_parameter(arena, &function->attributes,
                              function_parameters(function)->count - 1)
        ->flags = VALUE_NOALIAS;
  return array;
}

// A counter, now and then scaled or a few steps off; or a constant, which is the same on each trip.
static ValueId build_subscript(Nest *nest, uint32_t level) {
  Builder *builder = &nest->plan.builder;
  if (level >= nest->counters.count || builder_decides(builder, CHANCE_FIXED_SUBSCRIPT))
    return plan_integer(&nest->plan, 64, builder_below(builder, 3));
  ValueId index = nest->counters.items[level];
  if (builder_decides(builder, CHANCE_WIDE_SUBSCRIPT))
    index = converted(nest, index, type_int(64));
  const Type *type = value_type(builder_function(builder), index);
  if (builder_decides(builder, CHANCE_SCALED_SUBSCRIPT))
    index = emit_flagged(nest, "llvm.mul", type, FLAG_NSW, index,
                         build_number(builder, type, 2 + builder_below(builder, 2)));
  if (builder_decides(builder, CHANCE_OFFSET_SUBSCRIPT))
    index = emit_flagged(nest, "llvm.add", type, FLAG_NSW, index,
                         build_number(builder, type, 1 + builder_below(builder, 4)));
  return index;
}

static ValueId build_element_address(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  if (!nest->arrays.count ||
      (nest->arrays.count < MOST_ARRAYS && builder_decides(builder, CHANCE_ANOTHER_ARRAY)))
    LIST_PUSH(builder_arena(builder), nest->arrays, add_array(nest));
  ValueId operands[3] = {DECIDE_ITEM(builder->decisions, nest->arrays)};
  uint32_t levels = MAX(nest->counters.count, 1);
  bool is_transposed = levels == 2 && builder_decides(builder, CHANCE_TRANSPOSED_ACCESS);
  for (uint32_t i = 0; i < levels; i++)
    operands[1 + i] = build_subscript(nest, i ^ is_transposed);
  Instr *address =
      cursor_emit(&builder->at, "llvm.getelementptr", type_pointer(0), operands, 1 + levels);
  address->type =
      levels == 2 ? type_array(FAMILY_LLVM, nest->plan.element, ROW_LENGTH) : nest->plan.element;
  address->flags = builder_decides(builder, CHANCE_ELEMENT_INBOUNDS) ? FLAG_INBOUNDS : 0;
  return instr_result(address);
}

static ValueId noted(Nest *nest, ValueId value) {
  LIST_PUSH(builder_arena(&nest->plan.builder), nest->latest, value);
  LIST_PUSH(builder_arena(&nest->plan.builder), nest->plan.builder.visible, value);
  return value;
}

static ValueId build_term(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  const Type *element = nest->plan.element;
  uint32_t kind = builder_below(builder, 20);
  if (kind < 5 && nest->latest.count)
    return DECIDE_ITEM(builder->decisions, nest->latest);
  if (kind < 12)
    return noted(
        nest, instr_result(EMIT(&builder->at, "llvm.load", element, build_element_address(nest))));
  if (kind < 15 && nest->counters.count)
    return noted(nest, converted(nest, DECIDE_ITEM(builder->decisions, nest->counters), element));
  builder->budget = builder_below(builder, 3);
  return build_value(builder, element, 2);
}

static bool combines(const Builder *builder, const OpInfo *op) {
  return op->signature && strcmp(op->signature, "TT>T") == 0 &&
         type_in_class(builder->style.shape, op->types) &&
         (!(op->traits & (TRAIT_DIVIDES | TRAIT_SHIFTS)) ||
          builder_decides(builder, CHANCE_UPDATE_DIVIDES_OR_SHIFTS));
}

static ValueId apply_word(Nest *nest, const Word *word, const Type *type, ValueId left,
                          ValueId right) {
  Builder *builder = &nest->plan.builder;
  if (!word)
    return NO_VALUE;
  Instr *instr = instr_new(builder_function(builder), word->op, (ValueId[]){left, right}, 2);
  instr->flags = decide_flags(builder, word);
  if (word->op->predicates)
    instr->predicate = builder_below(builder, word->op->predicates->count);
  return builder_finish(builder, instr, type);
}

static ValueId build_test(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  ValueId left = build_term(nest);
  ValueId right = builder_decides(builder, CHANCE_TEST_WITH_CONSTANT)
                      ? build_constant(builder, nest->plan.element)
                      : build_term(nest);
  ValueId test =
      builder_decides(builder, CHANCE_TEST_COMPARES)
          ? apply_word(nest, decide_word_that(builder, op_compares), type_int(1), left, right)
          : NO_VALUE;
  return test != NO_VALUE ? test : build_variable(builder, type_int(1));
}

// An operation on the value and a term, or a choice between the two.
static ValueId build_update(Nest *nest, ValueId value) {
  Builder *builder = &nest->plan.builder;
  const Type *element = nest->plan.element;
  ValueId operands[] = {value, build_term(nest)};
  bool is_swapped = builder_decides(builder, CHANCE_UPDATE_SWAPPED);
  ValueId left = operands[is_swapped];
  ValueId right = operands[!is_swapped];
  ValueId updated =
      builder_decides(builder, CHANCE_UPDATE_SELECTS)
          ? instr_result(EMIT(&builder->at, "llvm.select", element, build_test(nest), left, right))
          : apply_word(nest, decide_word_that(builder, combines), element, left, right);
  if (updated == NO_VALUE)
    return operands[1];
  noted(nest, updated);
  return builder_decides(builder, CHANCE_UPDATE_AGAIN) ? build_update(nest, updated) : updated;
}

static void add_element_store(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  ValueId value = build_term(nest);
  if (builder_decides(builder, CHANCE_STORED_VALUE_UPDATED))
    value = build_update(nest, value);
  EMIT(&builder->at, "llvm.store", NULL, value, build_element_address(nest));
}

// Such accesses overlap those of other trips without starting where they do.
static void add_vector_move(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  const Type *lanes = type_vector(nest->plan.element, 2U << builder_below(builder, 2), false);
  Instr *load = EMIT(&builder->at, "llvm.load", lanes, build_element_address(nest));
  Instr *store =
      EMIT(&builder->at, "llvm.store", NULL, instr_result(load), build_element_address(nest));
  load->align = store->align = layout_align(nest->plan.layout, nest->plan.element);
}

static Instr *emit_jump(Nest *nest) {
  return cursor_emit(&nest->plan.builder.at, "llvm.br", NULL, NULL, 0);
}

static void add_guarded_store(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  Function *function = builder_function(builder);
  Instr *fork = EMIT(&builder->at, "llvm.cond_br", NULL, build_test(nest));
  uint32_t scope = builder_scope(builder);
  uint32_t latest = nest->latest.count;
  instr_add_successor(function, fork, enter_new_block(builder), NULL, 0);
  add_element_store(nest);
  Instr *jump = emit_jump(nest);
  builder_leave_scope(builder, scope);
  nest->latest.count = latest;
  BlockId join = enter_new_block(builder);
  instr_add_successor(function, fork, join, NULL, 0);
  instr_add_successor(function, jump, join, NULL, 0);
}

typedef struct {
  const Type *type;
  ValueId start, end;
  int64_t step;
  uint32_t flags;
  IntPredicate goes_on;
} Count;

static Count decide_count(Nest *nest, uint32_t most_trips) {
  static const uint32_t widths[] = {64, 64, 64, 32, 32, 16, 8};
  static const int64_t steps[] = {1, 1, 1, 1, 1, 1, 2, 3, -1, -1};
  static const uint32_t trips[] = {2, 3, 4, 4, 4, 5, 8, 8, 9, 16, 17};
  static const uint32_t flags[] = {0, FLAG_NSW, FLAG_NSW, FLAGS_WRAP};
  static const IntPredicate upwards[] = {ICMP_NE, ICMP_SLT, ICMP_ULT};
  Builder *builder = &nest->plan.builder;
  Count count = {type_int(DECIDE_PICK(builder->decisions, widths))};
  count.step = DECIDE_PICK(builder->decisions, steps);
  count.flags = DECIDE_PICK(builder->decisions, flags) & (count.step < 0 ? FLAG_NSW : FLAGS_WRAP);
  count.goes_on = count.step < 0 ? ICMP_SGT : DECIDE_PICK(builder->decisions, upwards);
  uint32_t wanted = DECIDE_PICK(builder->decisions, trips);
  int64_t low = builder_decides(builder, CHANCE_COUNT_FROM_ONE);
  int64_t high = low + MIN(wanted, most_trips) * (count.step < 0 ? 1 : count.step);
  ValueId far = builder_decides(builder, CHANCE_VARIABLE_COUNT)
                    ? build_other_variable(builder, count.type)
                    : build_number(builder, count.type, high);
  count.start = count.step < 0 ? far : build_number(builder, count.type, low);
  count.end = count.step < 0 ? build_number(builder, count.type, low) : far;
  return count;
}

// Goes on to a new block if the condition holds, and else leaves with the values.
static Instr *emit_way_out(Nest *nest, ValueId goes_on, ValueIds values) {
  Builder *builder = &nest->plan.builder;
  Instr *fork = EMIT(&builder->at, "llvm.cond_br", NULL, goes_on);
  instr_add_successor(builder_function(builder), fork, enter_new_block(builder), NULL, 0);
  instr_add_successor(builder_function(builder), fork, 0, values.items, values.count);
  return fork;
}

static void add_loop(Nest *nest, Count count, bool has_inner);

// `carried` is the counter and then the other values, and is given those for the next trip.
static void add_body(Nest *nest, ValueIds carried, bool has_inner) {
  Builder *builder = &nest->plan.builder;
  if (has_inner)
    add_loop(nest, decide_count(nest, 4), false);
  uint32_t stores = builder_below(builder, 2) + (carried.count == 1 && !has_inner);
  for (uint32_t i = 0; i < stores; i++)
    if (builder_decides(builder, CHANCE_GUARDED_STORE))
      add_guarded_store(nest);
    else if (builder_decides(builder, CHANCE_VECTOR_MOVE))
      add_vector_move(nest);
    else
      add_element_store(nest);
  if (builder_decides(builder, CHANCE_STATEMENT_IN_LOOP))
    add_memory_statement(&nest->plan, false);
  // A value that does not depend on its own last one is a recurrence, and no reduction.
  for (uint32_t i = 1; i < carried.count; i++)
    carried.items[i] =
        has_inner && builder_decides(builder, CHANCE_INNER_RESULT_CARRIED) ? LIST_LAST(nest->latest)
        : builder_decides(builder, CHANCE_RECURRENCE) ? build_term(nest)
                                                      : build_update(nest, carried.items[i]);
}

static void add_loop(Nest *nest, Count count, bool has_inner) {
  Builder *builder = &nest->plan.builder;
  Arena *arena = builder_arena(builder);
  Function *function = builder_function(builder);
  const Type *element = nest->plan.element;
  ValueIds carried = {0};
  LIST_PUSH(arena, carried, count.start);
  for (uint32_t i = builder_below(builder, MOST_CARRIED + 1); i > 0; i--)
    LIST_PUSH(arena, carried,
              nest->latest.count && builder_decides(builder, CHANCE_START_FROM_LATEST)
                  ? LIST_LAST(nest->latest)
                  : build_value(builder, element, 0));
  Nest outer = *nest;
  uint32_t scope = builder_scope(builder);
  Instr *entry = emit_jump(nest);
  BlockId header = enter_new_block(builder);
  instr_add_successor(function, entry, header, carried.items, carried.count);
  ValueId counter = carried.items[0] = add_visible_parameter(builder, count.type);
  for (uint32_t i = 1; i < carried.count; i++)
    carried.items[i] = noted(nest, function_add_parameter(function, header, element, NULL));
  LIST_PUSH(arena, nest->counters, counter);
  Instr *ways_out[3] = {0};
  if (builder_decides(builder, CHANCE_TEST_BEFORE_BODY))
    ways_out[0] =
        emit_way_out(nest, emit_comparison(nest, count.goes_on, counter, count.end), carried);
  if (builder_decides(builder, CHANCE_EARLY_EXIT))
    ways_out[1] = emit_way_out(nest, build_test(nest), carried);
  add_body(nest, carried, has_inner);
  carried.items[0] = emit_flagged(nest, "llvm.add", count.type, count.flags, counter,
                                  build_number(builder, count.type, count.step));
  Instr *latch = ways_out[0]
                     ? emit_jump(nest)
                     : EMIT(&builder->at, "llvm.cond_br", NULL,
                            emit_comparison(nest, count.goes_on, carried.items[0], count.end));
  instr_add_successor(function, latch, header, carried.items, carried.count);
  if (!ways_out[0])
    instr_add_successor(function, ways_out[2] = latch, 0, carried.items, carried.count);
  builder_leave_scope(builder, scope);
  nest->counters.count = outer.counters.count;
  nest->latest.count = outer.latest.count;
  nest->plan.pointers.count = outer.plan.pointers.count;
  BlockId exit = enter_new_block(builder);
  for (size_t i = 0; i < COUNT_OF(ways_out); i++)
    if (ways_out[i])
      ways_out[i]->successors.items[1].block = exit;
  ValueId last_count = add_visible_parameter(builder, count.type);
  if (builder_decides(builder, CHANCE_LAST_COUNT_USED))
    noted(nest, converted(nest, last_count, element));
  for (uint32_t i = 1; i < carried.count; i++)
    noted(nest, function_add_parameter(function, exit, element, NULL));
}

// Each copy makes the same decisions about another element, but for a change now and then.
static void add_unrolled_stores(Nest *nest) {
  Builder *builder = &nest->plan.builder;
  Function *function = builder_function(builder);
  LIST_PUSH(builder_arena(builder), nest->counters, plan_integer(&nest->plan, 64, 0));
  ValueId first_index = nest->counters.items[0];
  uint32_t first = builder->at.position;
  add_element_store(nest);
  uint32_t end = builder->at.position;
  for (uint32_t lane = 1, lanes = 2U << builder_below(builder, 2); lane < lanes; lane++) {
    uint32_t known = function->values.count;
    ValueId *copies = ARENA_ARRAY(builder_arena(builder), ValueId, known);
    copies[first_index] = 1 + plan_integer(&nest->plan, 64, lane);
    for (uint32_t i = first; i < end; i++) {
      const Instr *original = function->blocks.items[0].instrs.items[i];
      Instr *copy = build_copy(builder, original, original->operands.items);
      copy->symbol = original->symbol;
      LIST_EACH (operand, copy->operands)
        *operand = copies[*operand] ? copies[*operand] - 1 : *operand;
      LIST_EACH (result, original->results)
        copies[*result] = 1 + instr_add_result(function, copy, value_type(function, *result), NULL);
      if (copy->results.count == 1 && result_type(function, copy, 0) == nest->plan.element &&
          copy->op->form == FORM_PLAIN && builder_decides(builder, CHANCE_LANE_VARIED))
        vary_instr(builder, copy);
      cursor_insert(&builder->at, copy);
    }
  }
  nest->counters.count = 0;
}

void generate_loops(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t widths[] = {8, 8, 16, 32, 32, 32, 64};
  if (decide(decisions, CHANCE_LOOP_HAS_TARGET))
    module_aim_at(module, TARGET_X86_64);
  Nest nest = {memory_plan_begin(module, vocabulary, decisions)};
  Builder *builder = &nest.plan.builder;
  nest.plan.locals = 0;
  nest.plan.element =
      builder_may(builder, FEATURE_FLOATS) && decide(decisions, CHANCE_LOOP_ON_FLOATS)
          ? type_float(FLOAT_SINGLE)
          : type_int(DECIDE_PICK(decisions, widths));
  builder->style.shape = builder->style.lanes[0] = nest.plan.element;
  builder->style.constants = MIN(builder->style.constants, 70);
  builder->style.source = NULL;
  uint32_t kind = decide_below(decisions, 20);
  if (kind < 2) {
    add_unrolled_stores(&nest);
  } else {
    bool is_nest = kind < 7;
    Count count = decide_count(&nest, is_nest ? 4 : UINT32_MAX);
    add_loop(&nest, count, is_nest);
    if (kind >= 17)
      add_loop(&nest, count, false);
  }
  ValueId result = kind >= 2 && nest.latest.count ? LIST_LAST(nest.latest) : NO_VALUE;
  if (result != NO_VALUE && nest.latest.count > 1 && decide(decisions, CHANCE_LOOP_RESULT_UPDATED))
    result = build_update(&nest, result);
  memory_plan_finish(&nest.plan, result);
}
