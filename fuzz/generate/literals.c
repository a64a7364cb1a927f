// Constant operands of any type.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"
#include "oracle/ir/signature.h"
#include "oracle/term/reference.h"

// Folds forget the constants for which an operation is undefined, so a few must be.
enum { PERCENT_OUT_OF_DOMAIN = 8 };

Domain operand_domain(const OpInfo *op, uint32_t index, const Type *first_operand) {
  if (index == 1 && op->traits & TRAIT_DIVIDES)
    return (Domain){.nonzero = true};
  uint32_t width = type_scalar(first_operand)->width;
  if (index == 1 && op->traits & TRAIT_SHIFTS)
    return (Domain){.bound = width};
  if (index == 1 && op->predicates)
    return (Domain){.idioms = 25};
  if (index == 0 && op->signature && strncmp(op->signature, "TT>T", 4) == 0 &&
      !(op->traits & TRAIT_COMMUTATIVE))
    return (Domain){.idioms = 50};
  if (!op->signature || signature_operand(op, index) != 'N')
    return (Domain){0};
  // Such an operand counts lanes if the operation takes only vectors, and otherwise bits.
  return (Domain){.bound = op->types & TYPES_SCALAR ? width / 2 + 1 : first_operand->count};
}

static const Constant *decide_undefined(const Builder *builder, const Type *type) {
  bool poison = builder_may(builder, FEATURE_POISON);
  if (builder_may(builder, FEATURE_UNDEF) &&
      (!poison || builder_decides(builder, CHANCE_UNDEF_NOT_POISON)))
    return constant_undef(builder_arena(builder), type);
  return poison ? constant_poison(builder_arena(builder), type) : NULL;
}

static Bits decide_related_float(Builder *builder, FloatFormat format, const Constant *other) {
  uint64_t same = float_from_double(format, float_to_double(other->type->format, other->bits.word));
  uint64_t relatives[] = {same, same, same ^ float_sign_bit(format),
                          same + (UINT64_C(1) << float_fraction_width(format))};
  return bits_from_word(builder_arena(builder), float_width(format),
                        DECIDE_PICK(builder->decisions, relatives));
}

static const Constant *decide_idiom(Builder *builder, const Type *type) {
  static const int64_t integers[] = {0, 0, 1, -1};
  static const double floats[] = {0.0, 0.0, -0.0, 1};
  Arena *arena = builder_arena(builder);
  if (type->kind != TYPE_FLOAT)
    return constant_int(arena, type, DECIDE_PICK(builder->decisions, integers));
  uint64_t word = float_from_double(type->format, DECIDE_PICK(builder->decisions, floats));
  return constant_bits(arena, type, bits_from_word(arena, type->width, word));
}

static const Constant *decide_scalar(Builder *builder, const Type *type, Domain domain,
                                     const Constant *relative) {
  Arena *arena = builder_arena(builder);
  bool related = relative && relative->kind == CONSTANT_BITS;
  if (type->kind != TYPE_INT && type->kind != TYPE_INDEX && type->kind != TYPE_FLOAT)
    return constant_zero(arena, type);
  // A constant folder has no idioms, only edges.
  if (domain.idioms && builder->style.constants < 100 && builder_chance(builder, domain.idioms))
    return decide_idiom(builder, type);
  if (type->kind == TYPE_FLOAT)
    return constant_bits(arena, type,
                         related && relative->type->kind == TYPE_FLOAT
                             ? decide_related_float(builder, type->format, relative)
                             : decide_float(arena, builder->decisions, type->format));
  Bits bits;
  if (!related || relative->type->kind == TYPE_FLOAT)
    bits = decide_integer(arena, builder->decisions, type->width);
  else if (relative->type != type && builder_decides(builder, CHANCE_RELATIVE_RESIZED))
    bits = bits_resize(arena, relative->bits, type->width,
                       builder_decides(builder, CHANCE_RESIZED_BY_SIGN));
  else if (domain.nonzero && builder_decides(builder, CHANCE_COMMENSURATE_DIVISOR))
    bits = decide_commensurate(arena, builder->decisions,
                               bits_resize(arena, relative->bits, type->width, false));
  else
    bits = decide_related_integer(arena, builder->decisions, type->width, relative->bits);
  if (domain.bound)
    bits = bits_from_word(arena, type->width, bits_low_word(bits) % domain.bound);
  if (domain.nonzero && bits_is_zero(bits))
    bits = bits_from_word(arena, type->width, type->width < 4 ? 1 : 1 + builder_below(builder, 8));
  return constant_bits(arena, type, bits);
}

static const Constant *lane_of(Arena *arena, const Constant *constant, uint64_t lane) {
  while (constant && type_is_composite(constant->type) && constant->type->count)
    constant = constant_member(arena, constant, lane % constant->type->count);
  return constant;
}

// Every lane stands in one relation to the relative's lane, for each makes the same decisions.
static void relate_lanes(Builder *builder, const Type *type, Domain domain,
                         const Constant *relative, const Constant **lanes) {
  Decisions start = *builder->decisions;
  for (uint64_t i = 0; i < type->count; i++) {
    *builder->decisions = start;
    lanes[i] = decide_constant(builder, type->element, domain,
                               lane_of(builder_arena(builder), relative, i));
  }
}

static const Constant *decide_vector(Builder *builder, const Type *type, Domain domain,
                                     const Constant *relative) {
  Arena *arena = builder_arena(builder);
  if (type->scalable || type->element->kind == TYPE_VECTOR)
    return constant_splat(
        arena, type,
        decide_scalar(builder, type_scalar(type), domain, lane_of(arena, relative, 0)));
  const Constant **lanes = ARENA_ARRAY(arena, const Constant *, type->count);
  uint32_t poison = builder->style.poison;
  builder->style.poison = 0;
  relate_lanes(builder, type, domain, relative, lanes);
  builder->style.poison = poison;
  uint32_t count = (uint32_t)type->count;
  uint32_t odd_lanes[] = {0, 0, 0, 1, 1, 1, count, 2 * count};
  domain.idioms = domain.nonzero ? 0 : 30;
  for (uint32_t odd = DECIDE_PICK(builder->decisions, odd_lanes); odd > 0; odd--) {
    uint32_t lane = builder_below(builder, count);
    lanes[lane] =
        decide_scalar(builder, type->element, domain,
                      builder_decides(builder, CHANCE_ODD_LANE_RELATED) ? lanes[lane] : NULL);
  }
  if (builder_may(builder, FEATURE_POISON_LANES) && !domain.nonzero &&
      builder_chance(builder, poison + 3)) {
    const Constant *undefined = decide_undefined(builder, type->element);
    if (undefined)
      lanes[builder_below(builder, count)] = undefined;
  }
  return constant_composite(arena, type, lanes);
}

const Constant *decide_constant(Builder *builder, const Type *type, Domain domain,
                                const Constant *relative) {
  Arena *arena = builder_arena(builder);
  if (!domain.nonzero && builder_chance(builder, builder->style.poison / 5)) {
    const Constant *undefined = decide_undefined(builder, type);
    if (undefined)
      return undefined;
  }
  if (type->kind == TYPE_VECTOR)
    return decide_vector(builder, type, domain, relative);
  if (!type_is_composite(type))
    return decide_scalar(builder, type, domain, lane_of(arena, relative, 0));
  if (type_is_scalable(type) || type_lane_count(type, 1) > 64)
    return constant_zero(arena, type);
  const Constant **members = ARENA_ARRAY(arena, const Constant *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    members[i] = decide_constant(builder, type_member(type, i), domain, relative);
  return constant_composite(arena, type, members);
}

// The latest constant is the likeliest: it belongs to an operand of the instruction being built.
static const Constant *pick_relative(const Builder *builder) {
  const Function *function = builder_function(builder);
  const Constant *relative = NULL;
  for (ValueId value = function->values.count; value-- > 0;) {
    if (!value_of(function, value)->constant)
      continue;
    relative = value_of(function, value)->constant;
    if (builder_decides(builder, CHANCE_RELATIVE_IS_LATEST))
      break;
  }
  return relative;
}

ValueId build_constant_in(Builder *builder, const Type *type, Domain domain) {
  if (type->kind == TYPE_MEMREF || type->kind == TYPE_TENSOR)
    return build_variable(builder, type);
  if (builder_chance(builder, PERCENT_OUT_OF_DOMAIN))
    domain = (Domain){0};
  const Constant *relative =
      builder_chance(builder, builder->style.ladder ? 75 : 50) ? pick_relative(builder) : NULL;
  return function_add_constant(builder_function(builder),
                               decide_constant(builder, type, domain, relative));
}

ValueId build_number(Builder *builder, const Type *type, int64_t number) {
  return function_add_constant(builder_function(builder),
                               constant_int(builder_arena(builder), type, number));
}

ValueId build_constant(Builder *builder, const Type *type) {
  return build_constant_in(builder, type, (Domain){0});
}
