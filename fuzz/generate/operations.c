// Builds an operation from its signature.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"
#include "oracle/dialects/llvm/syntax.h"
#include "oracle/ir/signature.h"

enum { TYPE_ATTEMPTS = 8, IMMEDIATE_ATTEMPTS = 8, IMMEDIATE_BITS = 10 };

// A type of as many bits in all as `known`.
static const Type *decide_same_size(const Builder *builder, const Type *known, const Type *lane) {
  uint64_t bits = type_scalar(known)->width * type_lane_count(known, 1);
  if (known->kind == TYPE_VECTOR && known->element->kind == TYPE_VECTOR) {
    const Type *row = decide_same_size(builder, known->element, lane);
    return row ? type_vector(row, known->count, false) : NULL;
  }
  if (bits % lane->width || bits / lane->width > 16) {
    if (!builder_may(builder, FEATURE_ODD_WIDTHS) || bits > 128)
      return NULL;
    lane = type_int((uint32_t)bits);
  }
  bool scalable = type_is_scalable(known);
  if (bits == lane->width && !scalable)
    return lane;
  return builder_may(builder, FEATURE_VECTORS) ? type_vector(lane, bits / lane->width, scalable)
                                               : NULL;
}

// The same lanes in a shape that is one step away: a dimension more or fewer, longer or shorter.
static const Type *decide_other_shape(const Builder *builder, const Type *known) {
  const Type *lane = type_scalar(known);
  if (known->kind != TYPE_VECTOR)
    return decide_vector_type(builder, lane);
  if (!builder_may(builder, FEATURE_ROWS))
    return builder_decides(builder, CHANCE_PARTNER_IS_SCALAR)
               ? lane
               : type_vector(lane, 1U << builder_below(builder, 3), known->scalable);
  uint64_t lanes = type_lane_count(known, 1);
  uint64_t rows = 1 + builder_below(builder, 4);
  const Type *shapes[] = {
      lane,
      known->element,
      decide_rows(builder, known),
      type_vector(lane, lanes, false),
      type_vector(known->element, 1, false),
      lanes % rows ? NULL : type_vector(type_vector(lane, lanes / rows, false), rows, false)};
  return DECIDE_PICK(builder->decisions, shapes);
}

// A guess at T given U, or at U given T.
static const Type *decide_partner(const Builder *builder, const OpInfo *op, const Type *known,
                                  uint32_t type_class) {
  if (!known || !type_scalar(known)->width)
    return NULL;
  type_class &= ~(uint32_t)TYPES_POINTER;
  if (op->relation == RELATION_NONE)
    return builder_decides(builder, CHANCE_PARTNER_OF_NEAR_SHAPE)
               ? decide_other_shape(builder, known)
               : decide_type(builder, type_class);
  if (type_class & TYPES_INDEX && type_scalar(known) != type_index() &&
      builder_decides(builder, CHANCE_PARTNER_IS_INDEX))
    return type_like(known, type_index());
  // The known lane type is passed over, so that the style's other one is the likeliest.
  const Type *lane = decide_visible_lane(builder, type_class, type_scalar(known));
  lane = lane && builder_decides(builder, CHANCE_PARTNER_OF_VISIBLE_TYPE)
             ? lane
             : decide_lane_type(builder, type_class);
  if (lane == type_scalar(known) && (op->relation != RELATION_SAME_SHAPE || op->verify)) {
    Builder other = *builder;
    other.style.lanes[other.style.lanes[0] != lane] = NULL;
    lane = decide_lane_type(&other, type_class);
  }
  if (!lane)
    return NULL;
  if (op->relation != RELATION_SAME_SIZE)
    return type_like(known, lane);
  // A cast to the same type only folds away.
  const Type *same_size = decide_same_size(builder, known, lane);
  uint32_t half = type_scalar(known)->width / 2;
  if (same_size == known && half && (half >= 8 || builder_may(builder, FEATURE_ODD_WIDTHS)))
    same_size = decide_same_size(builder, known, type_int(half));
  return same_size != known || builder_decides(builder, CHANCE_CAST_TO_SAME_TYPE) ? same_size
                                                                                  : NULL;
}

// A guess at T for which the letter of a result stands for `wanted`.
static const Type *decide_main_type(const Builder *builder, const OpInfo *op, char letter,
                                    const Type *wanted) {
  switch (letter) {
  case 'T':
    return wanted;
  case 'U':
    return type_in_class(wanted, op->other) ? decide_partner(builder, op, wanted, op->types) : NULL;
  case 'B': {
    if (type_scalar(wanted) != type_int(1))
      return NULL;
    const Type *lane = decide_visible_lane(builder, op->types, type_int(1));
    lane = lane && builder_decides(builder, CHANCE_COMPARISON_OF_VISIBLE_TYPE)
               ? lane
               : decide_lane_type(builder, op->types);
    return lane ? type_like(wanted, lane) : NULL;
  }
  case 'E':
    return decide_vector_type(builder, wanted);
  case '{':
    return wanted->count ? type_member(wanted, 0) : NULL;
  default:
    return decide_type(builder, op->types);
  }
}

// The letter of the result, or of the member of a struct result, that is to give `wanted`.
static char decide_letter(const Builder *builder, const OpInfo *op, const Type *wanted) {
  const char *letters = strchr(op->signature, '>') + 1;
  if (!wanted || !*letters)
    return '\0';
  if (*letters == '{' && wanted->kind == TYPE_STRUCT)
    return '{';
  letters += *letters == '{';
  return letters[builder_below(builder, (uint32_t)strcspn(letters, "}"))];
}

// A result, or a member of one.
typedef struct {
  uint32_t result;
  int member; // -1 for the whole
} Outlet;

static bool find_outlet(const Builder *builder, const OpTypes *types, const Type *wanted,
                        Outlet *outlet) {
  uint32_t found = 0;
  for (uint32_t result = 0; result < types->result_count; result++) {
    const Type *type = types->results[result];
    bool opens =
        type->kind == TYPE_STRUCT && vocabulary_form(builder->vocabulary, FORM_EXTRACT_MEMBER);
    for (int member = -1; member < (opens ? (int)type->count : 0); member++)
      if ((!wanted || wanted == (member < 0 ? type : type->members[member])) &&
          builder_below(builder, ++found) == 0)
        *outlet = (Outlet){result, member};
  }
  return found || !types->result_count;
}

// Asks the row about the types before any operand is built, with stand-ins that it drops.
static bool row_takes_types(const Builder *builder, const OpInfo *op, const OpTypes *types) {
  if (!op->verify || strpbrk(op->signature, "kKA"))
    return true;
  Function *function = builder_function(builder);
  uint32_t value_count = function->values.count;
  ValueId operands[SIGNATURE_MOST_TYPES];
  for (uint32_t i = 0; i < types->operand_count; i++)
    operands[i] = function_add_constant(
        function, constant_int(builder_arena(builder), types->operands[i], 0));
  Instr *instr = instr_new(function, op, operands, types->operand_count);
  for (uint32_t i = 0; i < types->result_count; i++)
    instr_add_result(function, instr, types->results[i], NULL);
  bool takes = !op->verify(function, instr);
  function->values.count = value_count;
  return takes;
}

static bool decide_signature(const Builder *builder, const OpInfo *op, const Type *wanted,
                             OpTypes *types, Outlet *outlet) {
  static const uint32_t position_widths[] = {32, 32, 64, 64, 8};
  if (strchr(op->signature, '{') && !builder_may(builder, FEATURE_STRUCTS))
    return false;
  for (uint32_t attempt = 0; attempt < TYPE_ATTEMPTS; attempt++) {
    char letter = decide_letter(builder, op, wanted);
    if (letter == 'T' && !type_in_class(wanted, op->types))
      return false;
    TypeChoice choice = {decide_main_type(builder, op, letter, wanted)};
    if (op->types && !choice.t)
      continue;
    if (op->other)
      choice.u = letter == 'U' ? wanted : decide_partner(builder, op, choice.t, op->other);
    if (strchr(op->signature, 'N'))
      choice.n = type_int(DECIDE_PICK(builder->decisions, position_widths));
    choice.single_condition =
        strchr(op->signature, 'C') && builder_decides(builder, CHANCE_SINGLE_CONDITION);
    if (signature_instantiate(op, choice, types) && find_outlet(builder, types, wanted, outlet) &&
        row_takes_types(builder, op, types))
      return true;
  }
  return false;
}

static ValueId build_immediate(Builder *builder, char letter, const Type *type) {
  Arena *arena = builder_arena(builder);
  if (letter == 'k')
    return build_number(builder, type, builder_below(builder, 2));
  if (letter == 'K')
    return build_number(builder, type,
                        (int64_t)decide_integer(arena, builder->decisions, IMMEDIATE_BITS).word);
  Builder defined = *builder;
  defined.style.poison = 0;
  return build_constant(&defined, type);
}

static bool are_constants(const Builder *builder, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!value_of(builder_function(builder), values[i])->constant)
      return false;
  return true;
}

static ValueId build_lettered_operand(Builder *builder, const Word *word, const OpTypes *types,
                                      const ValueId *earlier, uint32_t index, uint32_t depth) {
  const Type *type = types->operands[index];
  char letter = signature_operand(word->op, index);
  Domain domain = operand_domain(word->op, index, types->operands[0]);
  if (strchr("kKA", letter))
    return build_immediate(builder, letter, type);
  if (letter == 'N' && builder_decides(builder, CHANCE_CONSTANT_COUNT))
    return build_constant_in(builder, type, domain);
  // Many folds are of two like operations under a third, and most of all under a comparison.
  ValueId value =
      index == 1 && type == types->operands[0] && !op_chooses(builder, word->op) &&
              builder_chance(builder, builder->style.twins / 3 + (word->op->predicates ? 12 : 0))
          ? build_twin_of(builder, earlier[0])
          : NO_VALUE;
  if (value == NO_VALUE)
    value = build_operand(builder, word, index, type, domain, depth);
  if (letter == 'C' || (index + 1 == types->operand_count && *word->op->signature != 'C' &&
                        are_constants(builder, earlier, index)))
    value = build_varying(builder, value);
  // An operation on a value and itself mostly folds away, and hides the folds around it.
  if (index == 0 || earlier[index - 1] == NO_VALUE ||
      !values_are_equal(builder_function(builder), value, earlier[index - 1]) ||
      builder_chance(builder, builder->style.question ? 0 : 15))
    return value;
  return builder_decides(builder, CHANCE_CONSTANT_FOR_REPEAT)
             ? build_constant_in(builder, type, domain)
             : build_other_variable(builder, type);
}

// A condition may come after the arms, and then compares what they are made of.
static void build_operands(Builder *builder, const Word *word, const OpTypes *types,
                           ValueId *operands, uint32_t depth) {
  Style style = builder->style;
  bool chooses = op_chooses(builder, word->op);
  operands[0] = chooses && builder_decides(builder, CHANCE_SELECT_ON_QUESTION)
                    ? build_question(builder, types->operands[1],
                                     types->operands[0]->kind == TYPE_VECTOR, depth)
                    : NO_VALUE;
  bool is_asked = operands[0] != NO_VALUE;
  bool condition_last = chooses && !is_asked && builder->budget > 1 &&
                        builder_decides(builder, CHANCE_CONDITION_LAST);
  builder->budget -= condition_last;
  for (uint32_t i = condition_last || is_asked; i < types->operand_count; i++) {
    if (chooses && !is_asked && i == 1)
      decide_choice_style(builder);
    // Conditions that are joined mostly ask the same of two values, or two things of one.
    if (i == 1 && type_scalar(types->operands[1]) == type_int(1) && style.lanes[0] != type_int(1))
      builder->style.twins = MAX(style.twins, 50);
    operands[i] = build_lettered_operand(builder, word, types, operands, i, depth);
  }
  builder->budget += condition_last;
  if (condition_last)
    operands[0] = build_lettered_operand(builder, word, types, operands, 0, depth);
  builder->style = style;
}

// Some flags suit only some types, and a row may refuse some immediates.
static bool insert_somehow(Builder *builder, Instr *instr) {
  for (uint32_t attempt = 0; attempt < IMMEDIATE_ATTEMPTS; attempt++) {
    if (builder_insert(builder, instr))
      return true;
    instr->flags = 0;
    for (uint32_t i = 0; i < instr->operands.count; i++)
      if (strchr("kKA", signature_operand(instr->op, i)))
        instr->operands.items[i] =
            build_immediate(builder, signature_operand(instr->op, i),
                            operand_type(builder_function(builder), instr, i));
  }
  return false;
}

static void add_result_attributes(const Builder *builder, Instr *instr) {
  if (builder->vocabulary->language == LANGUAGE_LLVM && instr->results.count == 1 &&
      op_is_intrinsic(instr->op) && builder_chance(builder, builder->style.attributes))
    decide_result_attributes(builder, instr, result_type(builder_function(builder), instr, 0));
}

static ValueId build_plain(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Function *function = builder_function(builder);
  OpTypes types;
  Outlet outlet = {0};
  if (!decide_signature(builder, word->op, wanted, &types, &outlet) ||
      (types.operand_count && word->refused_shapes & shape_of(types.operands[0])))
    return NO_VALUE;
  ValueId operands[SIGNATURE_MOST_TYPES];
  build_operands(builder, word, &types, operands, depth);
  Instr *instr = instr_new(function, word->op, operands, types.operand_count);
  for (uint32_t i = 0; i < types.result_count; i++)
    instr_add_result(function, instr, types.results[i], NULL);
  if (word->op->predicates)
    instr->predicate = builder_below(builder, word->op->predicates->count);
  add_result_attributes(builder, instr);
  instr->flags = decide_flags(builder, word);
  if (!insert_somehow(builder, instr))
    return NO_VALUE;
  // An operation with no result, such as an assumption, bears on what is built next.
  if (!types.result_count)
    return build_value(builder, wanted ? wanted : builder->style.shape, depth ? depth - 1 : 0);
  ValueId result = instr->results.items[outlet.result];
  return outlet.member < 0 ? result : build_member(builder, result, (uint32_t)outlet.member);
}

static bool is_on_numbers(const OpInfo *op) {
  const uint32_t numbers = TYPES_INT | TYPES_INDEX | TYPES_FLOAT;
  return op->signature && !strchr(op->signature, 'P') && (!op->types || op->types & numbers) &&
         (!op->other || op->other & numbers);
}

Build *op_build(const OpInfo *op) {
  static Build *const by_form[FORM_CUSTOM] = {[FORM_SHUFFLE] = build_shuffle,
                                              [FORM_EXTRACT_MEMBER] = build_extract,
                                              [FORM_INSERT_MEMBER] = build_insert,
                                              [FORM_CONSTRUCT] = build_construct,
                                              [FORM_CALL] = build_call,
                                              [FORM_CONDITIONAL] = build_branches,
                                              [FORM_SWITCH] = build_branches};
  static const struct {
    const char *name;
    Build *build;
  } custom[] = {
      {"llvm.getelementptr", build_element_pointer},
      {"llvm.load", build_load},
      {"llvm.ptrtoint", build_address_arithmetic},
      {"llvm.inttoptr", build_address_arithmetic},
      {"llvm.intr.ptrmask", build_address_arithmetic},
      {"affine.apply", build_map},
      {"affine.min", build_map},
      {"affine.max", build_map},
      {"affine.linearize_index", build_linearize},
      {"affine.delinearize_index", build_delinearize},
      {"scf.if", build_if},
      {"scf.index_switch", build_index_switch},
      {"scf.execute_region", build_execute_region},
      {"scf.for", build_for},
      {"scf.while", build_while},
      {"vector.extract", build_extract_at},
      {"vector.insert", build_insert_at},
      {"vector.reduction", build_reduction},
      {"vector.multi_reduction", build_multi_reduction},
      {"vector.outerproduct", build_outer_product},
      {"vector.mask", build_mask},
      {"vector.transpose", build_transpose},
      {"vector.extract_strided_slice", build_extract_slice},
      {"vector.insert_strided_slice", build_insert_slice},
      {"vector.to_elements", build_to_elements},
      {"vector.create_mask", build_lane_mask},
      {"vector.constant_mask", build_lane_mask},
  };
  if (op == op_named("llvm.invoke"))
    return NULL;
  if (op->form == FORM_PLAIN && is_on_numbers(op))
    return build_plain;
  if (op->form != FORM_PLAIN && op->form != FORM_CUSTOM)
    return by_form[op->form];
  for (uint32_t i = 0; i < COUNT_OF(custom); i++)
    if (strcmp(op->name, custom[i].name) == 0)
      return custom[i].build;
  return NULL;
}

ValueId build_operation(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Build *build = op_build(word->op);
  if (!build || !builder->budget)
    return NO_VALUE;
  uint32_t values_before = builder_function(builder)->values.count;
  builder->budget--;
  ValueId value = build(builder, word, wanted, depth);
  // An attempt that built nothing costs nothing.
  builder->budget += value == NO_VALUE && builder_function(builder)->values.count == values_before;
  return value;
}
