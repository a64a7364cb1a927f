// Mutations that add instructions, from the vocabulary or from a donor.
#include "fuzz/generate/idioms.h"
#include "fuzz/generate/memory_parts.h"
#include "fuzz/mutate/mutations.h"
#include "oracle/dialects/dialects.h"
#include "oracle/ir/edit.h"

enum { WRAP_ATTEMPTS = 4, MOST_RESULTS = 4, SPLICE_DEPTH = 4 };

// Replaces an operand with a new expression.
bool mutate_regrow(const Site *site) {
  ValueId *use = pick_use(site);
  if (!use)
    return false;
  Builder builder = builder_before(site, site->instr);
  *use = build_value(&builder, value_type(site->function, *use), builder.budget);
  return true;
}

bool mutate_idiom(const Site *site) {
  ValueId *use = pick_use(site);
  Builder builder = builder_before(site, site->instr);
  if (!use || !builder_may(&builder, FEATURE_IDIOMS))
    return false;
  const Type *type = value_type(site->function, *use);
  if (type_scalar(type)->width > 1)
    builder.style.shape = type;
  builder.style.branches = false;
  *use = build_idiom(&builder);
  return *use != NO_VALUE && value_type(site->function, *use) == type;
}

// A store, a copy or a call on the pointers that the function has, or a load that replaces a use.
bool mutate_statement(const Site *site) {
  Function *function = site->function;
  MemoryPlan plan = {builder_before(site, site->instr), layout_of(function->module->data_layout)};
  plan.builder.style.branches = false;
  plan.element = type_scalar(plan.builder.style.shape);
  LIST_EACH (value, plan.builder.visible)
    if (value_type(function, *value) == type_pointer(0))
      note_foreign_pointer(&plan, *value);
  if (function->module->language != LANGUAGE_LLVM || !plan.pointers.count ||
      !builder_may(&plan.builder, FEATURE_MEMORY))
    return false;
  ValueId oldest = function->values.count;
  add_memory_statement(&plan, false);
  ValueId latest = LIST_LAST(plan.builder.visible);
  ValueId *use = pick_use(site);
  if (use && latest >= oldest && value_type(function, latest) == value_type(function, *use))
    *use = latest;
  return true;
}

bool mutate_aliasing(const Site *site) {
  MemoryPlan plan = {builder_before(site, site->instr)};
  if (site->function->module->language != LANGUAGE_LLVM ||
      !builder_may(&plan.builder, FEATURE_MEMORY) ||
      !(site->instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY)))
    return false;
  add_alias_metadata(&plan);
  return true;
}

// Makes `value` an operand of an instruction, which gives `result`, or of one that feeds it and was
// built since `oldest`. Leaves alone operands that are `spared`.
static bool feed(const Builder *builder, ValueId result, ValueId oldest, ValueId value,
                 ValueId spared) {
  const Function *function = builder_function(builder);
  const Instr *instr = result >= oldest ? value_of(function, result)->instr : NULL;
  if (!instr)
    return false;
  uint32_t count = instr->operands.count;
  uint32_t first =
      builder_decides(builder, CHANCE_FED_TO_FIRST_OPERAND) ? 0 : builder_below(builder, count);
  for (uint32_t i = 0; i < count; i++) {
    ValueId *operand = &instr->operands.items[(first + i) % count];
    if (*operand != spared && value_type(function, *operand) == value_type(function, value)) {
      *operand = value;
      return true;
    }
    if (feed(builder, *operand, oldest, value, spared))
      return true;
  }
  return false;
}

// A new operation on `value`, and also on `other` if that is not NO_VALUE.
static ValueId build_user(Builder *builder, const Type *type, ValueId value, ValueId other) {
  builder->style.branches = false;
  for (uint32_t attempt = 0; attempt < WRAP_ATTEMPTS && builder->style.favourites.count;
       attempt++) {
    const Word *word =
        builder_decides(builder, CHANCE_USER_OF_ANY_OPERATION) && builder->vocabulary->weight
            ? decide_word_by_weight(builder)
            : &DECIDE_ITEM(builder->decisions, builder->style.favourites);
    ValueId oldest = builder_function(builder)->values.count;
    builder->budget = decide_between(builder->decisions, 1, 2);
    ValueId result = build_operation(builder, word, type, builder->budget);
    if (result != NO_VALUE && feed(builder, result, oldest, value, NO_VALUE) &&
        (other == NO_VALUE || feed(builder, result, oldest, other, value)))
      return result;
  }
  return NO_VALUE;
}

// Puts an operation between a value and one use of it. A lone return takes any type.
bool mutate_wrap(const Site *site) {
  Function *function = site->function;
  ValueId *use = pick_use(site);
  if (!use)
    return false;
  Builder builder = builder_before(site, site->instr);
  const Type *type = value_type(function, *use);
  bool any_type = site->instr->op->form == FORM_RETURN && function->blocks.count == 1 &&
                  builder_decides(&builder, CHANCE_RESULT_OF_ANY_TYPE);
  *use = build_user(&builder, any_type ? NULL : type, *use, NO_VALUE);
  if (any_type && *use != NO_VALUE) {
    function->results.items[use - site->instr->operands.items] = value_type(function, *use);
    function->attributes.result = (ValueAttributes){0};
  }
  return *use != NO_VALUE;
}

// Replaces an operand with an operation on it and on a near copy of it.
bool mutate_twin(const Site *site) {
  Function *function = site->function;
  ValueId *use = pick_use(site);
  const Instr *original = use ? value_of(function, *use)->instr : NULL;
  if (!original || original->results.count != 1 || original->symbol || original->regions.count)
    return false;
  const Type *type = value_type(function, *use);
  Builder builder = builder_before(site, site->instr);
  Instr *twin = build_copy(&builder, original, original->operands.items);
  instr_add_result(function, twin, type, NULL);
  vary_instr(&builder, twin);
  if (!builder_insert(&builder, twin))
    return false;
  *use = build_user(&builder, type, *use, instr_result(twin));
  return *use != NO_VALUE;
}

// A builder before the return, if the function has just one and may give more results.
static bool builder_at_exit(const Site *site, Builder *builder, Instr **exit) {
  const Function *function = site->function;
  *exit = LIST_LAST(function->blocks.items[0].instrs);
  if (function->dialect != &func_dialect || (*exit)->op->form != FORM_RETURN ||
      function->results.count >= MOST_RESULTS)
    return false;
  *builder = builder_before(site, *exit);
  return true;
}

static void add_result(Function *function, Instr *exit, ValueId value) {
  LIST_PUSH(function_arena(function), function->results, value_type(function, value));
  LIST_PUSH(function_arena(function), exit->operands, value);
}

bool add_use(const Site *site, ValueId value) {
  Builder builder;
  if (site->function->module->language == LANGUAGE_LLVM) {
    builder = builder_before(site, site->instr);
    return build_use(&builder, value);
  }
  Instr *exit;
  if (!builder_at_exit(site, &builder, &exit))
    return false;
  add_result(site->function, exit, value);
  return true;
}

// Folds that ask for one use must also meet values with more.
bool mutate_add_use(const Site *site) {
  const ValueId *use = pick_use(site);
  return use && value_of(site->function, *use)->instr && add_use(site, *use);
}

typedef struct {
  Builder builder;
  const Function *donor;
  ValueId *copies; // by the donor's ValueId, plus one
} Graft;

static bool stands_alone(const Instr *instr) {
  return instr && !instr->symbol && !instr->regions.count && !(instr->op->traits & TRAIT_EFFECTS);
}

static ValueId graft_value(Graft *graft, ValueId id, uint32_t depth);

static bool graft_instr(Graft *graft, const Instr *original, uint32_t depth) {
  Function *function = builder_function(&graft->builder);
  Instr *copy = build_copy(&graft->builder, original, original->operands.items);
  LIST_EACH (operand, copy->operands)
    *operand = graft_value(graft, *operand, depth - 1);
  LIST_EACH (result, original->results)
    instr_add_result(function, copy, value_type(graft->donor, *result), NULL);
  if (!builder_insert(&graft->builder, copy))
    return false;
  for (uint32_t i = 0; i < copy->results.count; i++)
    graft->copies[original->results.items[i]] = copy->results.items[i] + 1;
  return true;
}

// What cannot be copied becomes a variable of the receiver.
static ValueId graft_value(Graft *graft, ValueId id, uint32_t depth) {
  Function *function = builder_function(&graft->builder);
  const Value *value = value_of(graft->donor, id);
  if (graft->copies[id] ||
      (depth && stands_alone(value->instr) && graft_instr(graft, value->instr, depth)))
    return graft->copies[id] - 1;
  ValueId copy = value->constant && !constant_contains(value->constant, CONSTANT_ADDRESS)
                     ? function_add_constant(
                           function, constant_copy(function_arena(function), value->constant))
                     : build_variable(&graft->builder, value->type);
  graft->copies[id] = copy + 1;
  return copy;
}

// Crossover: an expression of the donor replaces an operand, or else becomes a further result.
bool mutate_splice(const Site *site) {
  if (!site->donor)
    return false;
  Arena *arena = function_arena(site->function);
  Function *donor = module_copy_function(module_copy_header(arena, site->donor->module),
                                         site->donor, site->donor->name);
  const Instr *root = pick_instr(donor, site->decisions);
  ValueId *use = pick_use(site);
  if (!use || !stands_alone(root) || !root->results.count)
    return false;
  ValueId value = DECIDE_ITEM(site->decisions, root->results);
  const Type *type = value_type(site->function, *use);
  if (!retype_lanes(donor, type_scalar(value_type(donor, value)), type_scalar(type)))
    return false;
  Graft graft = {.donor = donor, .copies = ARENA_ARRAY(arena, ValueId, donor->values.count)};
  Instr *exit;
  if (value_type(donor, value) == type) {
    graft.builder = builder_before(site, site->instr);
    *use = graft_value(&graft, value, SPLICE_DEPTH);
  } else if (builder_at_exit(site, &graft.builder, &exit)) {
    add_result(site->function, exit, graft_value(&graft, value, SPLICE_DEPTH));
  } else {
    return false;
  }
  return true;
}
