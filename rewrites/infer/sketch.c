#include "rewrites/infer/sketch.h"

#include "oracle/print/print.h"
#include "oracle/support/text.h"
#include "rewrites/infer/explain.h"
#include "rewrites/rules/facts.h"

#include <math.h>

enum { MOST_LANES = 64, LETTERS = 6 };

typedef struct {
  Arena *arena;
  SketchPlan plan;
  const Function *functions[2], *function; // the source and the target, and the one being read
  bool in_target;
  Map names;  // by instruction
  Map opened; // the name of each input
  LIST(const Type *) types;
  bool names_types, fixes_floats;
  uint32_t lane_count, input_count;
  Explanations constants;
  const char *definitions;
  Sketch sketch;
} Sketcher;

static const char *refuse(Sketcher *sketcher, const char *what) {
  if (!sketcher->sketch.refusal)
    sketcher->sketch.refusal = what;
  return "0";
}

static const char *lettered(Arena *arena, const char *letters, uint32_t number) {
  return number < LETTERS ? arena_format(arena, "%c", letters[number])
                          : arena_format(arena, "%c%u", *letters, number);
}

static const char *type_text(Arena *arena, const Type *type) {
  Text text;
  print_mlir_type(text_begin(&text), type->kind == TYPE_INT ? type_int(type->width) : type);
  return text_finish(&text, arena);
}

// Types that are one in the functions stay one in the rule.
static const char *with_type(Sketcher *sketcher, const char *text, const Type *type) {
  type = type_scalar(type);
  if (type == type_pointer(0))
    return arena_format(sketcher->arena, "%s: ptr", text);
  if (type->kind != TYPE_INT && type->kind != TYPE_INDEX && type->kind != TYPE_FLOAT)
    return text;
  if (sketcher->plan.fixes_widths || type->kind == TYPE_INDEX || type->width == 1 ||
      (type->kind == TYPE_FLOAT && sketcher->fixes_floats))
    return arena_format(sketcher->arena, "%s: %s", text, type_text(sketcher->arena, type));
  uint32_t number = 0;
  while (number < sketcher->types.count && sketcher->types.items[number] != type)
    number++;
  if (number == sketcher->types.count)
    LIST_PUSH(sketcher->arena, sketcher->types, type);
  return sketcher->names_types ? arena_format(sketcher->arena, "%s: %s", text,
                                              lettered(sketcher->arena, "TUVWRS", number))
                               : text;
}

static const char *literal(Sketcher *sketcher, const Type *type, Bits bits) {
  if (type->kind != TYPE_FLOAT)
    return type->width == 1 ? bits.word ? "true" : "false"
                            : bits_decimal(sketcher->arena, bits, true);
  double value = float_to_double(type->format, bits.word);
  if (isnan(value))
    return bits.word == float_default_nan(type->format) ? "nan()"
                                                        : refuse(sketcher, "a NaN with a payload");
  return float_literal(sketcher->arena, type->format, bits.word);
}

// NULL unless every lane is a number of at most 64 bits.
static const uint64_t *lanes_of(const Sketcher *sketcher, const Constant *constant) {
  uint64_t *lanes = ARENA_ARRAY(sketcher->arena, uint64_t, sketcher->lane_count);
  for (uint32_t i = 0; i < sketcher->lane_count; i++) {
    const Constant *lane = constant_lane(sketcher->arena, constant, i);
    if (!lane || lane->kind != CONSTANT_BITS || lane->bits.width > 64)
      return NULL;
    lanes[i] = lane->bits.word;
  }
  return lanes;
}

// The text of a constant that the plan keeps as it is, or NULL.
static const char *kept_text(Sketcher *sketcher, const Type *type, Bits bits) {
  if (type->width == 1)
    return literal(sketcher, type, bits);
  if (sketcher->plan.kept == KEEP_NONE)
    return NULL;
  if (type->kind == TYPE_FLOAT)
    return bits.word & ~float_sign_bit(type->format) ? NULL : literal(sketcher, type, bits);
  if (bits_length(bits) <= 1 || bits_is_ones(bits))
    return literal(sketcher, type, bits);
  if (sketcher->plan.kept != KEEP_WIDTHS || bits_length(bits) > 64)
    return NULL;
  uint64_t word = bits_low_word(bits), most = width_mask(type->width - 1);
  return word == type->width       ? "width"
         : word == type->width - 1 ? "(width - 1)"
         : word == most            ? "intmax"
         : word == most + 1        ? "intmin"
                                   : NULL;
}

static const char *source_constant(Sketcher *sketcher, Explained constant) {
  Arena *arena = sketcher->arena;
  LIST_EACH (known, sketcher->constants)
    if (known->type == constant.type &&
        memcmp(known->lanes, constant.lanes, sketcher->lane_count * sizeof(uint64_t)) == 0)
      return known->text;
  constant.text = lettered(arena, "ABCDEF", sketcher->constants.count);
  LIST_PUSH(arena, sketcher->constants, constant);
  const char *value = "";
  for (uint32_t i = 0; i < sketcher->lane_count; i++)
    value = arena_format(arena, "%s%s%s", value, i ? ", " : "",
                         literal(sketcher, constant.type,
                                 bits_from_word(arena, constant.type->width, constant.lanes[i])));
  const char *earlier = sketcher->sketch.constants;
  bool is_vector = sketcher->lane_count > 1;
  sketcher->sketch.constants =
      arena_format(arena, "%s%s%s = %s%s%s", earlier, *earlier ? ", " : "", constant.text,
                   is_vector ? "[" : "", value, is_vector ? "]" : "");
  return sketcher->plan.fixes_widths ? with_type(sketcher, constant.text, constant.type)
                                     : constant.text;
}

static const char *constant_text(Sketcher *sketcher, const Constant *constant, bool is_immediate) {
  const Type *type = type_scalar(constant->type);
  const Constant *splat = constant_splat_value(sketcher->arena, constant);
  if (splat && (splat->kind == CONSTANT_POISON || splat->kind == CONSTANT_UNDEF))
    return splat->kind == CONSTANT_POISON ? "poison" : "undef";
  bool is_number = splat && splat->kind == CONSTANT_BITS;
  Explained wanted = {NULL, type, is_immediate ? NULL : lanes_of(sketcher, constant)};
  const char *kept = is_number && !is_immediate ? kept_text(sketcher, type, splat->bits) : NULL;
  if (kept)
    return kept;
  if (type->kind == TYPE_POINTER)
    return refuse(sketcher, "a constant pointer");
  if (wanted.lanes && !sketcher->in_target)
    return source_constant(sketcher, wanted);
  Strings guesses = wanted.lanes ? explain_constant(sketcher->arena, sketcher->constants, wanted,
                                                    sketcher->lane_count)
                                 : (Strings){0};
  if (sketcher->plan.guess < guesses.count || (guesses.count && !is_number))
    return guesses.items[MIN(sketcher->plan.guess, guesses.count - 1)];
  return is_number ? literal(sketcher, type, splat->bits)
                   : refuse(sketcher, "a constant whose lanes have no one expression");
}

static const char *value_text(Sketcher *sketcher, ValueId id, bool is_immediate);

static const char *new_input(Sketcher *sketcher, const char *key, const Type *type) {
  const char *name = map_get_name(&sketcher->opened, key);
  if (name)
    return name;
  if (sketcher->in_target)
    return refuse(sketcher, "an input that only the target reads");
  name = lettered(sketcher->arena, "xyzuvw", sketcher->input_count++);
  map_put_name(sketcher->arena, &sketcher->opened, key, name);
  return with_type(sketcher, name, type);
}

static const char *instr_text(Sketcher *sketcher, const Instr *instr) {
  Arena *arena = sketcher->arena;
  const OpInfo *op = instr->op;
  const char *inside = flag_list(arena, instr->flags, ", "), *operands = "";
  if (op->predicates)
    inside = arena_format(arena, "%s %s", inside, op->predicates->names[instr->predicate]);
  if (op_is_element_pointer(op)) {
    if (instr->operands.count != 2 || !element_fits_rules(instr->type))
      return refuse(sketcher, "a getelementptr with several indexes, or over what is no number");
    inside = arena_format(arena, "%s %s", inside, type_text(arena, instr->type));
  }
  if (op->form == FORM_EXTRACT_MEMBER && instr->immediates.count == 1)
    inside = arena_format(arena, "%lld", (long long)instr->immediates.items[0]);
  else if (op->form != FORM_CONSTRUCT && !op_fits_rules(op))
    return refuse(sketcher, arena_format(arena, "%s, which cannot stand in a rule", op->name));
  for (uint32_t i = 0; i < instr->operands.count; i++)
    operands =
        arena_format(arena, "%s%s%s", operands, i ? ", " : "",
                     value_text(sketcher, instr->operands.items[i],
                                op->form == FORM_PLAIN && strchr("kK", rule_signature(op)[i])));
  if (op->relation == RELATION_SAME_SIZE &&
      type_bool_like(operand_type(sketcher->function, instr, 0)) !=
          type_bool_like(result_type(sketcher->function, instr, 0)))
    return refuse(sketcher, "a cast that changes the number of lanes");
  const char *text = arena_format(arena, "%s%s%s%s(%s)", op->name, *inside ? "<" : "", inside,
                                  *inside ? ">" : "", operands);
  bool converts = op->form == FORM_PLAIN && strcmp(strchr(rule_signature(op), '>'), ">U") == 0;
  return converts ? with_type(sketcher, text, result_type(sketcher->function, instr, 0)) : text;
}

static uint32_t parameter_position(const Function *function, ValueId id) {
  uint32_t position = 0;
  while (function_parameters(function)->items[position] != id)
    position++;
  return position;
}

// Whether two values are computed alike. Sharing can make the walk long, so it counts its steps.
static bool values_alike(const Function *f, ValueId a, const Function *g, ValueId b,
                         uint32_t *steps) {
  const Value *x = value_of(f, a), *y = value_of(g, b);
  if (x->type != y->type || ++*steps > LIMIT_RULE_NODES)
    return false;
  if (x->constant || y->constant)
    return x->constant && y->constant &&
           constant_equal(function_arena(f), x->constant, y->constant);
  if (!x->instr || !y->instr)
    return !x->instr && !y->instr && parameter_position(f, a) == parameter_position(g, b);
  const Instr *i = x->instr, *j = y->instr;
  bool alike = i->op == j->op && i->type == j->type && i->flags == j->flags &&
               i->predicate == j->predicate && i->results.count == 1 && !i->immediates.count &&
               i->operands.count == j->operands.count;
  for (uint32_t k = 0; alike && k < i->operands.count; k++)
    alike = values_alike(f, i->operands.items[k], g, j->operands.items[k], steps);
  return alike;
}

static const char *defined(Sketcher *sketcher, const Instr *instr) {
  const char *name = map_get(&sketcher->names, &instr, sizeof instr);
  if (name)
    return name;
  const char *text = instr_text(sketcher, instr);
  name = arena_format(sketcher->arena, "t%u", sketcher->names.count + 1);
  map_put(sketcher->arena, &sketcher->names, &instr, sizeof instr, name);
  sketcher->definitions =
      arena_format(sketcher->arena, "%s%s = %s\n", sketcher->definitions, name, text);
  return name;
}

// A value of the other function that is computed alike, or NO_VALUE.
static ValueId twin_of(const Sketcher *sketcher, ValueId id) {
  const Function *other = sketcher->functions[!sketcher->in_target];
  LIST_EACH (instr, other->blocks.items[0].instrs)
    if ((*instr)->results.count == 1 &&
        values_alike(sketcher->function, id, other, instr_result(*instr), &(uint32_t){0}))
      return instr_result(*instr);
  return NO_VALUE;
}

static const char *value_text(Sketcher *sketcher, ValueId id, bool is_immediate) {
  Arena *arena = sketcher->arena;
  const Value *value = value_of(sketcher->function, id);
  if (value->constant)
    return constant_text(sketcher, value->constant, is_immediate);
  if (!value->instr)
    return new_input(sketcher,
                     arena_format(arena, "%u", parameter_position(sketcher->function, id)),
                     value->type);
  ValueId twin = twin_of(sketcher, id);
  if (twin != NO_VALUE && sketcher->plan.opens_shared)
    return new_input(sketcher, arena_format(arena, "v%u", sketcher->in_target ? twin : id),
                     value->type);
  const Instr *instr = value->instr;
  if (twin != NO_VALUE && sketcher->in_target) {
    const Instr *original = value_of(sketcher->functions[0], twin)->instr;
    if (map_get(&sketcher->names, &original, sizeof original))
      return defined(sketcher, original);
  }
  uint32_t position = 0;
  while (instr->results.items[position] != id)
    position++;
  return instr->results.count == 1
             ? defined(sketcher, instr)
             : arena_format(arena, "%s[%u]", defined(sketcher, instr), position);
}

// The instruction whose results, or the members of whose struct, the function returns in order.
static const Instr *whole_returned(const Function *function, const ValueIds *returned) {
  const Instr *whole = NULL;
  for (uint32_t i = 0; i < returned->count; i++) {
    const Instr *instr = value_of(function, returned->items[i])->instr;
    if (!instr)
      return NULL;
    bool extracts = instr->op->form == FORM_EXTRACT_MEMBER;
    if (extracts ? instr->immediates.items[0] != i
                 : instr->results.count != returned->count ||
                       instr->results.items[i] != returned->items[i])
      return NULL;
    instr = extracts ? value_of(function, instr->operands.items[0])->instr : instr;
    if (i && instr != whole)
      return NULL;
    whole = instr;
  }
  return whole;
}

static void survey_types(Sketcher *sketcher, const Function *function) {
  LIST_EACH (instr, function->blocks.items[0].instrs) {
    const OpInfo *op = (*instr)->op;
    sketcher->names_types |=
        !op_is_element_pointer(op) && rule_signature(op) && strchr(rule_signature(op), 'U');
    sketcher->fixes_floats |= op->other & TYPES_FLOAT && op->other & TYPES_INT;
    LIST_EACH (operand, (*instr)->operands) {
      const Type *type = value_type(function, *operand);
      uint64_t lanes =
          type->kind == TYPE_VECTOR && !type_is_scalable(type) ? type_lane_count(type, 1) : 1;
      if (lanes > MOST_LANES ||
          (lanes > 1 && sketcher->lane_count > 1 && lanes != sketcher->lane_count))
        refuse(sketcher, "vectors that are long, or of several lengths");
      else
        sketcher->lane_count = MAX(sketcher->lane_count, (uint32_t)lanes);
    }
  }
}

Sketch sketch_rule(Arena *arena, const Function *source, const Function *target, SketchPlan plan) {
  Sketcher sketcher = {arena,
                       plan,
                       {source, target},
                       source,
                       .lane_count = 1,
                       .definitions = "",
                       .sketch.constants = ""};
  survey_types(&sketcher, source);
  survey_types(&sketcher, target);
  if (sketcher.sketch.refusal)
    return sketcher.sketch;
  const ValueIds *returned = &LIST_LAST(source->blocks.items[0].instrs)->operands;
  const Instr *whole = returned->count > 1 ? whole_returned(source, returned) : NULL;
  if (returned->count != 1 && !whole)
    return (Sketch){.refusal = "results that are not those of one operation"};
  const char *root =
      whole ? defined(&sketcher, whole) : value_text(&sketcher, returned->items[0], false);
  sketcher.in_target = true;
  sketcher.function = target;
  const char *results = "";
  LIST_EACH (value, LIST_LAST(target->blocks.items[0].instrs)->operands)
    results = arena_format(arena, "%s%s%s", results, *results ? ", " : "",
                           value_text(&sketcher, *value, false));
  if (!sketcher.sketch.refusal)
    sketcher.sketch.text = arena_format(arena, "%s%s => %s", sketcher.definitions, root, results);
  return sketcher.sketch;
}
