// The programs on which unshuffle-constant is proved (unshuffle.h).
#include "oracle/dialects/dialects.h"
#include "rewrites/shuffle/unshuffle.h"

enum { MOST_LANES = 4, MOST_LANES_FOR_ALL = 2, DIVISION_WIDTH = 3 };

typedef struct {
  const OpInfo *op;
  uint32_t flags;
  bool constant_on_right, scalable;
  uint32_t source_count, result_count;
  int64_t mask[MOST_LANES];
  uint32_t poison_lanes; // of the constant, a bit each
  bool lanes_differ;     // even those that pick the same source lane
  int64_t divisor;       // the constant of an integer division, which the rewrite looks into
} Shape;

typedef struct {
  ShapeVisitor visit;
  void *context;
  Arena arena;
  bool stopped;
} Walk;

static bool divides_integers(const OpInfo *op) {
  return op->traits & TRAIT_DIVIDES && op->types & TYPES_INT;
}

static const Constant *constant_lane(Arena *arena, const Shape *shape, const Type *scalar,
                                     uint32_t lane) {
  if (shape->poison_lanes >> lane & 1)
    return constant_poison(arena, scalar);
  if (divides_integers(shape->op))
    return constant_int(arena, scalar, shape->divisor + (shape->lanes_differ ? lane : 0));
  return constant_unknown(
      arena, scalar,
      arena_format(arena, "C%d", shape->lanes_differ ? (int)lane : (int)shape->mask[lane] + 1));
}

static void visit_shape(Walk *walk, const Shape *shape) {
  if (walk->stopped)
    return;
  Arena *arena = &walk->arena;
  arena_reset(arena);
  const Type *scalar = shape->op->types & TYPES_FLOAT
                           ? type_float(FLOAT_HALF)
                           : type_int(divides_integers(shape->op) ? DIVISION_WIDTH : 8);
  const Type *source = type_vector(scalar, shape->source_count, shape->scalable);
  const Type *result = type_vector(scalar, shape->result_count, shape->scalable);
  const Constant *lanes[MOST_LANES];
  for (uint32_t i = 0; i < shape->result_count; i++)
    lanes[i] = constant_lane(arena, shape, scalar, i);

  Module *module = module_new(arena, LANGUAGE_LLVM);
  Function *function = module_add_function(module, "f", &llvm_dialect);
  LIST_PUSH(arena, function->results, result);
  ValueId x = function_add_parameter(function, 0, source, "x");
  Cursor cursor = cursor_at_end(function, 0);
  Instr *shuffle = EMIT(&cursor, "llvm.shufflevector", result, x,
                        function_add_constant(function, constant_poison(arena, source)));
  for (uint32_t i = 0; i < shape->result_count; i++)
    LIST_PUSH(arena, shuffle->immediates, shape->mask[i]);
  ValueId operands[2];
  operands[!shape->constant_on_right] = instr_result(shuffle);
  operands[shape->constant_on_right] =
      function_add_constant(function, shape->scalable ? constant_splat(arena, result, lanes[0])
                                                      : constant_composite(arena, result, lanes));
  Instr *operation = cursor_emit(&cursor, shape->op->name, result, operands, 2);
  operation->flags = shape->flags;
  EMIT(&cursor, "llvm.return", NULL, instr_result(operation));
  walk->stopped = !walk->visit(walk->context, module);
}

static void each_constant(Walk *walk, Shape shape) {
  int64_t divisors = divides_integers(shape.op) ? 1 << DIVISION_WIDTH : 1;
  for (shape.divisor = 0; shape.divisor < divisors; shape.divisor++) {
    for (shape.poison_lanes = 0;
         shape.poison_lanes < (shape.scalable ? 2 : 1U << shape.result_count); shape.poison_lanes++)
      visit_shape(walk, &shape);
    Shape differing = shape;
    differing.poison_lanes = 0;
    differing.lanes_differ = true;
    visit_shape(walk, &differing);
  }
}

// Lanes run from -1, no lane, to the first lane of the poison operand, which stands for them all.
static void each_mask(Walk *walk, Shape shape, uint32_t lane) {
  if (lane == shape.result_count) {
    each_constant(walk, shape);
    return;
  }
  int64_t first = shape.scalable && lane ? shape.mask[0] : -1;
  int64_t last = shape.scalable ? (lane ? first : 0) : shape.source_count;
  for (shape.mask[lane] = first; shape.mask[lane] <= last && !walk->stopped; shape.mask[lane]++)
    each_mask(walk, shape, lane + 1);
}

static void each_length(Walk *walk, Shape shape, uint32_t least, uint32_t most) {
  for (shape.result_count = least; shape.result_count <= most; shape.result_count++)
    for (shape.source_count = 1; shape.source_count <= most; shape.source_count++)
      each_mask(walk, shape, 0);
}

// No flag, each flag alone, and all together.
static void each_flag(Walk *walk, Shape shape) {
  uint32_t all = shape.op->flags;
  for (uint32_t position = 0; position < FLAG_COUNT + 2; position++) {
    shape.flags = position < FLAG_COUNT ? all & 1U << position : position == FLAG_COUNT ? all : 0;
    if (shape.flags || position > FLAG_COUNT)
      each_length(walk, shape, 1, MOST_LANES_FOR_ALL);
  }
}

void each_unshuffle_shape(const Rewrite *rewrite, ShapeVisitor visit, void *context) {
  (void)rewrite;
  Walk walk = {.visit = visit, .context = context};
  for (const char *const *name = llvm_binary_operators; *name; name++)
    for (int form = 0; form < 4; form++)
      each_flag(
          &walk,
          (Shape){.op = op_named(*name), .constant_on_right = form & 1, .scalable = form & 2});
  each_length(&walk, (Shape){.op = op_named("llvm.sub"), .flags = FLAGS_WRAP},
              MOST_LANES_FOR_ALL + 1, MOST_LANES);
  each_length(&walk,
              (Shape){.op = op_named("llvm.udiv"), .flags = FLAG_EXACT, .constant_on_right = true},
              MOST_LANES_FOR_ALL + 1, MOST_LANES);
  arena_free(&walk.arena);
}
