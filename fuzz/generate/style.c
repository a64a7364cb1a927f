// Picks the operations and types that one program is made of.
#include "fuzz/generate/parts.h"
#include "oracle/ir/signature.h"

enum {
  LANE_CLASSES = TYPES_INT | TYPES_INDEX | TYPES_FLOAT,
  ATTEMPTS = 16,
};

const Word *decide_word_by_weight(const Builder *builder) {
  uint32_t ticket = builder_below(builder, builder->vocabulary->weight);
  LIST_EACH (word, builder->vocabulary->words) {
    if (ticket < word->weight)
      return word;
    ticket -= word->weight;
  }
  return NULL;
}

const Word *decide_word_that(const Builder *builder,
                             bool (*suits)(const Builder *, const OpInfo *)) {
  const Word *picked = NULL;
  uint32_t weight = 0;
  LIST_EACH (word, builder->vocabulary->words) {
    if (!word->weight || !suits(builder, word->op))
      continue;
    weight += word->weight;
    if (builder_below(builder, weight) < word->weight)
      picked = word;
  }
  return picked;
}

// Narrow types are the likeliest: all their values can be tried, and their edges are near.
static const Type *lane_of_class(const Builder *builder, TypeClass lane_class) {
  static const uint32_t standard[] = {8, 8, 8, 8, 16, 32, 32, 64};
  static const uint32_t odd[] = {2, 3, 4, 4, 5, 6, 7, 9, 12, 24, 33, 48, 65, 128};
  static const FloatFormat formats[] = {FLOAT_HALF, FLOAT_HALF, FLOAT_SINGLE, FLOAT_DOUBLE};
  switch (lane_class) {
  case TYPES_BOOL:
    return type_int(1);
  case TYPES_ODD:
    return type_int(DECIDE_PICK(builder->decisions, odd));
  case TYPES_INDEX:
    return type_index();
  case TYPES_FLOAT:
    return type_float(DECIDE_PICK(builder->decisions, formats));
  default: {
    Type lane = *type_int(DECIDE_PICK(builder->decisions, standard));
    if (builder_decides(builder, CHANCE_TYPE_HAS_SIGN))
      lane.sign = builder_decides(builder, CHANCE_SIGNED_NOT_UNSIGNED) ? SIGNED : UNSIGNED;
    return type_intern(lane);
  }
  }
}

static const Type *new_lane_type(const Builder *builder, uint32_t type_class) {
  static const TypeClass classes[] = {
      TYPES_STANDARD, TYPES_STANDARD, TYPES_STANDARD, TYPES_STANDARD, TYPES_STANDARD,
      TYPES_STANDARD, TYPES_STANDARD, TYPES_STANDARD, TYPES_STANDARD, TYPES_ODD,
      TYPES_ODD,      TYPES_BOOL,     TYPES_INDEX,    TYPES_FLOAT};
  if (!builder_may(builder, FEATURE_FLOATS))
    type_class &= ~(uint32_t)TYPES_FLOAT;
  if (!builder_may(builder, FEATURE_ODD_WIDTHS))
    type_class &= ~(uint32_t)TYPES_ODD;
  TypeClass allowed[COUNT_OF(classes)];
  uint32_t count = 0;
  for (uint32_t i = 0; i < COUNT_OF(classes); i++)
    if (classes[i] & type_class)
      allowed[count++] = classes[i];
  for (uint32_t attempt = 0; count && attempt < ATTEMPTS; attempt++) {
    const Type *lane = lane_of_class(builder, allowed[builder_below(builder, count)]);
    if (vocabulary_takes(builder->vocabulary, lane))
      return lane;
  }
  return NULL;
}

const Type *decide_lane_type(const Builder *builder, uint32_t type_class) {
  for (uint32_t i = 0; i < COUNT_OF(builder->style.lanes); i++) {
    const Type *lane = builder->style.lanes[i];
    if (lane && type_in_class(lane, type_class | TYPES_SCALAR) &&
        builder_decides(builder, CHANCE_USUAL_LANE))
      return lane;
  }
  return new_lane_type(builder, type_class);
}

const Type *decide_visible_lane(const Builder *builder, uint32_t type_class, const Type *except) {
  const Type *picked = NULL;
  uint32_t found = 0;
  LIST_EACH (value, builder->visible) {
    const Type *lane = type_scalar(value_type(builder_function(builder), *value));
    if (lane != except && !type_is_composite(lane) &&
        type_in_class(lane, (type_class & ~(uint32_t)TYPES_AGGREGATE) | TYPES_SCALAR) &&
        builder_below(builder, ++found) == 0)
      picked = lane;
  }
  return picked;
}

uint32_t decide_lane_count(const Builder *builder) {
  static const uint32_t counts[] = {2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 1, 5, 6, 8};
  return DECIDE_PICK(builder->decisions, counts);
}

const Type *decide_rows(const Builder *builder, const Type *row) {
  if (!builder_may(builder, FEATURE_ROWS) || row->element->kind == TYPE_VECTOR)
    return NULL;
  const Type *shape = builder->style.shape;
  if (shape && shape->element == row && builder_decides(builder, CHANCE_USUAL_ROWS))
    return shape;
  return type_vector(row, decide_between(builder->decisions, 1, 3), false);
}

const Type *decide_vector_type(const Builder *builder, const Type *lane) {
  if (!builder_may(builder, FEATURE_VECTORS) || type_is_composite(lane))
    return NULL;
  const Type *shape = builder->style.shape;
  if (shape && shape->kind == TYPE_VECTOR && builder_decides(builder, CHANCE_USUAL_SHAPE))
    return type_like(shape, lane);
  for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    bool scalable =
        builder_may(builder, FEATURE_SCALABLE) && builder_decides(builder, CHANCE_SCALABLE);
    uint32_t count = scalable ? 1U << builder_below(builder, 3) : decide_lane_count(builder);
    const Type *vector = type_vector(lane, count, scalable);
    if (!vocabulary_takes(builder->vocabulary, vector))
      continue;
    return builder_may(builder, FEATURE_ROWS) && count <= 4 &&
                   builder_decides(builder, CHANCE_TWO_DIMENSIONS)
               ? decide_rows(builder, vector)
               : vector;
  }
  return NULL;
}

const Type *decide_type(const Builder *builder, uint32_t type_class) {
  const Type *lane = decide_lane_type(builder, type_class);
  if (!lane)
    return NULL;
  const Type *shape = builder->style.shape;
  bool likes_vectors =
      shape ? shape->kind == TYPE_VECTOR : builder_decides(builder, CHANCE_VECTORS);
  if (type_class & TYPES_SCALAR && !(likes_vectors && type_class & TYPES_VECTOR))
    return lane;
  const Type *vector = decide_vector_type(builder, lane);
  return vector || !(type_class & TYPES_SCALAR) ? vector : lane;
}

// The types that an operation works on; one whose row names no lanes takes any.
static uint32_t class_of(const OpInfo *op) {
  if (op->types & (LANE_CLASSES | TYPES_POINTER))
    return op->types;
  if (op_build(op) == build_element_pointer)
    return TYPES_POINTER | TYPES_SCALAR;
  if (op->form == FORM_CONDITIONAL || op->form == FORM_SWITCH)
    return TYPES_ANY;
  return LANE_CLASSES |
         (op->form == FORM_SHUFFLE ? TYPES_VECTOR | TYPES_SCALABLE : TYPES_ALL_SHAPES);
}

static void decide_types(Builder *builder, const OpInfo *first) {
  Style *style = &builder->style;
  if (first)
    style->shape =
        class_of(first) & LANE_CLASSES ? decide_type(builder, class_of(first)) : type_pointer(0);
  if (!style->shape)
    style->shape = type_int(32);
  const Type *main = type_scalar(style->shape);
  uint32_t like_main = main->kind != TYPE_FLOAT                                ? TYPES_INT
                       : builder_decides(builder, CHANCE_SECOND_LANE_IS_FLOAT) ? TYPES_FLOAT
                                                                               : TYPES_STANDARD;
  style->lanes[1] = new_lane_type(builder, first && first->other ? first->other : like_main);
  style->lanes[0] = main;
}

// It should work on what the others take or give.
static bool suits_style(const Builder *builder, const OpInfo *op) {
  const Style *style = &builder->style;
  return type_in_class(style->shape, class_of(op)) || type_in_class(style->shape, op->other) ||
         (op->signature && strchr(op->signature, 'E') &&
          type_in_class(style->lanes[0], class_of(op) | TYPES_SCALAR)) ||
         builder_chance(builder,
                        style->lanes[1] && type_in_class(style->lanes[1], class_of(op)) ? 30 : 5);
}

static void add_favourite(Builder *builder) {
  for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    const Word *word = decide_word_by_weight(builder);
    if (suits_style(builder, word->op)) {
      LIST_PUSH(builder_arena(builder), builder->style.favourites, *word);
      return;
    }
  }
}

static bool moves_lanes(const Builder *builder, const OpInfo *op) {
  (void)builder;
  return op->form == FORM_SHUFFLE || op_picks_lane(op);
}

// Whether it makes a value of the main type out of one of another.
static bool is_source(const Builder *builder, const OpInfo *op) {
  const Type *shape = builder->style.shape;
  const char *result = op->signature ? strchr(op->signature, '>') + 1 : "";
  if (*result == 'U')
    return type_in_class(shape, op->other);
  if (shape->kind == TYPE_VECTOR)
    return moves_lanes(builder, op) && *result != 'E';
  return op_build(op) == build_load || (*result == 'E' && moves_lanes(builder, op));
}

static void favour_some(Builder *builder, uint32_t percent,
                        bool (*suits)(const Builder *, const OpInfo *)) {
  const Word *word = builder_chance(builder, percent) ? decide_word_that(builder, suits) : NULL;
  if (word)
    LIST_PUSH(builder_arena(builder), builder->style.favourites, *word);
}

void decide_style(Builder *builder) {
  static const uint32_t others[] = {0, 1, 1, 1, 2, 2, 2, 3, 3, 4};
  static const uint32_t flags[] = {0, 0, 15, 30, 50, 80};
  static const uint32_t constants[] = {0, 15, 30, 30, 50, 50, 50, 70, 70, 90, 90, 100};
  static const uint32_t reuse[] = {30, 60, 75, 90};
  static const uint32_t sometimes[] = {0, 0, 15, 40};
  static const uint32_t twins[] = {0, 0, 15, 40, 80};
  static const uint32_t seldom[] = {0, 0, 0, 0, 20, 50};
  static const uint32_t attributes[] = {0, 0, 0, 0, 30, 70};
  Decisions *decisions = builder->decisions;
  Style *style = &builder->style;
  *style = (Style){0};
  const Word *first = decide_word_by_weight(builder);
  decide_types(builder, first ? first->op : NULL);
  if (first)
    LIST_PUSH(builder_arena(builder), style->favourites, *first);
  for (uint32_t more = first ? DECIDE_PICK(decisions, others) : 0; more > 0; more--)
    add_favourite(builder);
  // Most folds on vectors that are not those of scalars are about moving lanes, and nearly every
  // operation has folds through a choice.
  favour_some(builder, style->shape->kind == TYPE_VECTOR ? 50 : 0, moves_lanes);
  favour_some(builder, 20, op_chooses);
  style->source =
      builder_decides(builder, CHANCE_HAS_SOURCE) ? decide_word_that(builder, is_source) : NULL;
  style->variables = decide_below(decisions, 3);
  style->flags = DECIDE_PICK(decisions, flags);
  style->constants = DECIDE_PICK(decisions, constants);
  style->reuse = DECIDE_PICK(decisions, reuse);
  style->echoes = DECIDE_PICK(decisions, sometimes);
  style->chains = DECIDE_PICK(decisions, sometimes);
  style->twins = DECIDE_PICK(decisions, twins);
  style->poison = DECIDE_PICK(decisions, seldom);
  style->attributes = DECIDE_PICK(decisions, attributes);
  style->ladder = decide(decisions, CHANCE_LADDER);
  if (style->ladder) {
    style->constants = 90;
    style->chains += 15;
    style->twins = style->echoes = 0;
  }
}
